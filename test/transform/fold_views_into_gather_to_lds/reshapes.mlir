// RUN: transform-opt %s %apply(all) --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.

// CHECK-LABEL: func @static_collapse(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 floordiv 8)>(%[[I]])
// CHECK-NEXT: %[[C:.+]] = affine.apply affine_map<(d0) -> (d0 mod 8)>(%[[I]])
// CHECK-NEXT: amdgpu.gather_to_lds %[[G]][%[[R]], %[[C]]]
func.func @static_collapse(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.collapse_shape %G [[0, 1]] : memref<8x8xi32> into memref<64xi32>
  amdgpu.gather_to_lds %s[%i], %L[%c0] : i32, memref<64xi32>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @root_of_rank_zero(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%[[I]], %c0], %[[L]][]
func.func @root_of_rank_zero(%G: memref<8x8xi32>, %L: memref<i32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %d = memref.expand_shape %L [] output_shape [1] : memref<i32, 3> into memref<1xi32, 3>
  amdgpu.gather_to_lds %G[%i, %c0], %d[%c0] : i32, memref<8x8xi32>, memref<1xi32, 3>
  return
}

// CHECK-LABEL: func @dynamic_reshapes(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]: {{.*}}%[[N:arg3]]:
// CHECK: %[[SIZE:.+]] = memref.dim %[[G]], %c1
// CHECK: %[[DIVISOR:.+]] = arith.maxsi %[[SIZE]], %c1
// CHECK: %[[R:.+]] = arith.divsi %c11, %[[DIVISOR]]
// CHECK: %[[WHOLE:.+]] = arith.muli %[[R]], %[[SIZE]]
// CHECK: %[[C:.+]] = arith.subi %c11, %[[WHOLE]]
// CHECK: %[[ROWS:.+]] = arith.muli %[[I]], %[[N]]
// CHECK: %[[TO:.+]] = affine.apply affine_map<(d0) -> (d0 + 2)>(%[[ROWS]])
// CHECK: gather_to_lds %[[G]][%[[R]], %[[C]]], %[[L]][%[[TO]]]
func.func @dynamic_reshapes(%G: memref<?x?xi32>, %L: memref<?xi32, 3>, %i: index, %n: index) {
  %c2 = arith.constant 2 : index
  %c11 = arith.constant 11 : index
  %s = memref.collapse_shape %G [[0, 1]] : memref<?x?xi32> into memref<?xi32>
  %d = memref.expand_shape %L [[0, 1]] output_shape [%n, %n] : memref<?xi32, 3> into memref<?x?xi32, 3>
  amdgpu.gather_to_lds %s[%c11], %d[%i, %c2] : i32, memref<?xi32>, memref<?x?xi32, 3>
  return
}

// CHECK-LABEL: func @chains_on_both_sides(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK: %[[TO:.+]] = affine.apply affine_map<(d0) -> (d0 * 4)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%[[R]], %c4], %[[L]][%[[TO]]]
func.func @chains_on_both_sides(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %a = memref.subview %G[%i, 0] [4, 8] [1, 1] : memref<8x8xi32> to memref<4x8xi32, strided<[8, 1], offset: ?>>
  %b = memref.collapse_shape %a [[0, 1]] : memref<4x8xi32, strided<[8, 1], offset: ?>> into memref<32xi32, strided<[1], offset: ?>>
  %s = memref.subview %b[4] [16] [1] : memref<32xi32, strided<[1], offset: ?>> to memref<16xi32, strided<[1], offset: ?>>
  %e = memref.expand_shape %L [[0, 1]] output_shape [4, 4] : memref<16xi32, 3> into memref<4x4xi32, 3>
  %d = memref.subview %e[%i, 0] [1, 4] [1, 1] : memref<4x4xi32, 3> to memref<4xi32, strided<[1], offset: ?>, 3>
  amdgpu.gather_to_lds %s[%c8], %d[%c0] : vector<4xi32>, memref<16xi32, strided<[1], offset: ?>>, memref<4xi32, strided<[1], offset: ?>, 3>
  return
}

// CHECK-LABEL: func @transpose(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[J]], %[[I]]]
func.func @transpose(%G: memref<4x8xi32>, %L: memref<i32, 3>, %i: index, %j: index) {
  %s = memref.transpose %G (a, b) -> (b, a) : memref<4x8xi32> to memref<8x4xi32, strided<[1, 8]>>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<8x4xi32, strided<[1, 8]>>, memref<i32, 3>
  return
}

// The op would reject the memref in the middle, but not the one under it.
// CHECK-LABEL: func @past_a_column_major_destination(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK-NEXT: gather_to_lds %[[G]][], %[[L]][%[[I]], %[[J]]]
func.func @past_a_column_major_destination(%G: memref<i32>, %L: memref<4x8xi32, 3>, %i: index, %j: index) {
  %t = memref.transpose %L (a, b) -> (b, a) : memref<4x8xi32, 3> to memref<8x4xi32, strided<[1, 8]>, 3>
  %d = memref.transpose %t (a, b) -> (b, a) : memref<8x4xi32, strided<[1, 8]>, 3> to memref<4x8xi32, strided<[8, 1]>, 3>
  amdgpu.gather_to_lds %G[], %d[%i, %j] : i32, memref<i32>, memref<4x8xi32, strided<[8, 1]>, 3>
  return
}

// In a loop, the remainder of an index of unknown sign is a difference, which
// LLVM cancels against the quotient.
// CHECK-LABEL: func @collapse_in_a_loop(
// CHECK: affine.for %[[K:.+]] = %arg2
// CHECK-NEXT: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 floordiv 48)>(%[[K]])
// CHECK-NEXT: %[[WHOLE:.+]] = arith.muli %[[R]], %c48
// CHECK-NEXT: %[[C:.+]] = arith.subi %[[K]], %[[WHOLE]]
// CHECK-NEXT: gather_to_lds %arg0[%[[R]], %[[C]]]
func.func @collapse_in_a_loop(%G: memref<8x48xi32>, %L: memref<i32, 3>, %first: index) {
  %s = memref.collapse_shape %G [[0, 1]] : memref<8x48xi32> into memref<384xi32>
  affine.for %k = %first to 384 {
    amdgpu.gather_to_lds %s[%k], %L[] : i32, memref<384xi32>, memref<i32, 3>
  }
  return
}

// RUN: transform-opt %s %apply(all) --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.

// CHECK-LABEL: func @negative_stride(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (-d0 + 63)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%[[R]]]
func.func @negative_stride(%G: memref<64xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[63] [8] [-1] : memref<64xi32> to memref<8xi32, strided<[-1], offset: 63>>
  amdgpu.gather_to_lds %s[%i], %L[%c0] : i32, memref<8xi32, strided<[-1], offset: 63>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @strided_rank_reducing(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[C:.+]] = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%c3, %[[I]], %[[C]]]
func.func @strided_rank_reducing(%G: memref<4x4x4xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = memref.subview %G[1, %i, 1] [2, 1, 2] [2, 1, 2] : memref<4x4x4xi32> to memref<2x2xi32, strided<[32, 2], offset: ?>>
  amdgpu.gather_to_lds %s[%c1, %i], %L[%c0] : i32, memref<2x2xi32, strided<[32, 2], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @sub_byte_elements(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%[[R]], %c40]
func.func @sub_byte_elements(%G: memref<8x64xi4>, %L: memref<512xi4, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %s = memref.subview %G[%i, 32] [4, 32] [1, 1] : memref<8x64xi4> to memref<4x32xi4, strided<[64, 1], offset: ?>>
  amdgpu.gather_to_lds %s[%c1, %c8], %L[%c0] : vector<8xi4>, memref<4x32xi4, strided<[64, 1], offset: ?>>, memref<512xi4, 3>
  return
}

// CHECK-LABEL: func @source_of_rank_zero(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%[[I]], %c3]
func.func @source_of_rank_zero(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[%i, 3] [1, 1] [1, 1] : memref<8x8xi32> to memref<i32, strided<[], offset: ?>>
  amdgpu.gather_to_lds %s[], %L[%c0] : i32, memref<i32, strided<[], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @strided_unit_dimension(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%c0, %[[I]], %c0]
func.func @strided_unit_dimension(%G: memref<4x4x4xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[0, 0, 0] [1, 2, 1] [2, 1, 1] : memref<4x4x4xi32> to memref<1x2xi32, strided<[32, 4]>>
  amdgpu.gather_to_lds %s[%c0, %i], %L[%c0] : i32, memref<1x2xi32, strided<[32, 4]>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @sizes_tell_the_dropped_dimension(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%c0, %[[I]], %c0, %c0]
func.func @sizes_tell_the_dropped_dimension(%G: memref<?x?x?x?xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[0, 0, 0, 0] [1, 2, 1, 4] [1, 1, 1, 1] : memref<?x?x?x?xi32> to memref<1x2x4xi32, strided<[?, ?, 1]>>
  amdgpu.gather_to_lds %s[%c0, %i, %c0], %L[%c0] : vector<4xi32>, memref<1x2x4xi32, strided<[?, ?, 1]>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @strides_tell_the_dropped_dimension(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%c1, %[[I]], %c0]
func.func @strides_tell_the_dropped_dimension(%G: memref<4x4x4xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[1, 0, 0] [1, 1, 4] [1, 1, 1] : memref<4x4x4xi32> to memref<1x4xi32, strided<[4, 1], offset: 16>>
  amdgpu.gather_to_lds %s[%i, %c0], %L[%c0] : i32, memref<1x4xi32, strided<[4, 1], offset: 16>>, memref<16xi32, 3>
  return
}

// A product of two loop variables is not affine.
// CHECK-LABEL: func @stride_is_a_loop_variable(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]:
// CHECK: affine.for %[[STEP:[a-z0-9_]+]] =
// CHECK: affine.for %[[K:[a-z0-9_]+]] =
// CHECK: %[[R:.+]] = arith.muli %[[K]], %[[STEP]]
// CHECK: gather_to_lds %[[G]][%[[R]]], %[[L]][%[[K]]]
func.func @stride_is_a_loop_variable(%G: memref<64xi32>, %L: memref<16xi32, 3>) {
  affine.for %step = 1 to 3 {
    %s = memref.subview %G[0] [4] [%step] : memref<64xi32> to memref<4xi32, strided<[?]>>
    affine.for %k = 0 to 4 {
      amdgpu.gather_to_lds %s[%k], %L[%k] : i32, memref<4xi32, strided<[?]>>, memref<16xi32, 3>
    }
  }
  return
}

// CHECK-LABEL: func @attributes_survive(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%[[I]], %c0], %[[L]][%c0] {pipeline.stage = 0 : i64}
func.func @attributes_survive(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[%i, 0] [1, 8] [1, 1] : memref<8x8xi32> to memref<8xi32, strided<[1], offset: ?>>
  amdgpu.gather_to_lds %s[%c0], %L[%c0] {pipeline.stage = 0} : i32, memref<8xi32, strided<[1], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @no_view(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%[[I]], %c0], %[[L]][%c0] {pipeline.stage = 0 : i64}
func.func @no_view(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  amdgpu.gather_to_lds %G[%i, %c0], %L[%c0] {pipeline.stage = 0} : i32, memref<8x8xi32>, memref<16xi32, 3>
  return
}

// An affine map cannot hold the least 64-bit number.
// CHECK-LABEL: func @least_offset(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[MIN:.+]] = arith.constant -9223372036854775808
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[I]], %[[MIN]])
// CHECK: gather_to_lds %[[G]][%[[R]]]
func.func @least_offset(%G: memref<?xi32>, %L: memref<i32, 3>, %i: index) {
  %min = arith.constant -9223372036854775808 : index
  %s = memref.subview %G[%min] [8] [1] : memref<?xi32> to memref<8xi32, strided<[1], offset: ?>>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32, strided<[1], offset: ?>>, memref<i32, 3>
  return
}

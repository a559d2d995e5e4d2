// A delinearization and its linearization leave no arithmetic.

// RUN: transform-opt %s %apply(all) --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.

// CHECK-LABEL: func @expand_of_collapse(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[I]], %[[J]]]
func.func @expand_of_collapse(%G: memref<4x8xi32>, %L: memref<i32, 3>, %i: index, %j: index) {
  %flat = memref.collapse_shape %G [[0, 1]] : memref<4x8xi32> into memref<32xi32>
  %s = memref.expand_shape %flat [[0, 1]] output_shape [4, 8] : memref<32xi32> into memref<4x8xi32>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<4x8xi32>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @collapse_of_expand(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[P:arg2]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[P]]]
func.func @collapse_of_expand(%G: memref<?xi32>, %L: memref<i32, 3>, %p: index, %l: index, %m: index, %n: index) {
  %e = memref.expand_shape %G [[0, 1, 2]] output_shape [%l, %m, %n] : memref<?xi32> into memref<?x?x?xi32>
  %s = memref.collapse_shape %e [[0, 1, 2]] : memref<?x?x?xi32> into memref<?xi32>
  amdgpu.gather_to_lds %s[%p], %L[] : i32, memref<?xi32>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @dynamic_expand_of_collapse(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[I]], %[[J]]]
func.func @dynamic_expand_of_collapse(%G: memref<?x?xi32>, %L: memref<i32, 3>, %i: index, %j: index, %m: index) {
  %c1 = arith.constant 1 : index
  %n = memref.dim %G, %c1 : memref<?x?xi32>
  %flat = memref.collapse_shape %G [[0, 1]] : memref<?x?xi32> into memref<?xi32>
  %s = memref.expand_shape %flat [[0, 1]] output_shape [%m, %n] : memref<?xi32> into memref<?x?xi32>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<?x?xi32>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @disjoint_linearize(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[I]], %[[J]]]
func.func @disjoint_linearize(%G: memref<4x8xi32>, %L: memref<i32, 3>, %i: index, %j: index) {
  %p = affine.linearize_index disjoint [%i, %j] by (4, 8) : index
  %s = memref.collapse_shape %G [[0, 1]] : memref<4x8xi32> into memref<32xi32>
  amdgpu.gather_to_lds %s[%p], %L[] : i32, memref<32xi32>, memref<i32, 3>
  return
}

// Without `disjoint`, %j may be 8 or more.
// CHECK-LABEL: func @plain_linearize(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 floordiv 8)>(%[[I]], %[[J]])
// CHECK: %[[C:.+]] = affine.apply affine_map<(d0) -> (d0 mod 8)>(%[[J]])
// CHECK: gather_to_lds %[[G]][%[[R]], %[[C]]]
func.func @plain_linearize(%G: memref<4x8xi32>, %L: memref<i32, 3>, %i: index, %j: index) {
  %p = affine.linearize_index [%i, %j] by (4, 8) : index
  %s = memref.collapse_shape %G [[0, 1]] : memref<4x8xi32> into memref<32xi32>
  amdgpu.gather_to_lds %s[%p], %L[] : i32, memref<32xi32>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @delinearize(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[P:arg2]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[P]]]
func.func @delinearize(%G: memref<32xi32>, %L: memref<i32, 3>, %p: index) {
  %i, %j = affine.delinearize_index %p into (4, 8) : index, index
  %s = memref.expand_shape %G [[0, 1]] output_shape [4, 8] : memref<32xi32> into memref<4x8xi32>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<4x8xi32>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @quotient_and_remainder(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[P:arg2]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[P]]]
func.func @quotient_and_remainder(%G: memref<32xi32>, %L: memref<i32, 3>, %p: index) {
  %c8 = arith.constant 8 : index
  %i = arith.divui %p, %c8 : index
  %j = arith.remui %p, %c8 : index
  %s = memref.expand_shape %G [[0, 1]] output_shape [4, 8] : memref<32xi32> into memref<4x8xi32>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<4x8xi32>, memref<i32, 3>
  return
}

// The two roundings differ for a negative %p.
// CHECK-LABEL: func @mixed_roundings(
// CHECK-SAME: %[[G:arg0]]:
// CHECK: %[[I:.+]] = arith.divsi
// CHECK: %[[J:.+]] = arith.remui
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1)>(%[[I]], %[[J]])
// CHECK: gather_to_lds %[[G]][%[[R]]]
func.func @mixed_roundings(%G: memref<32xi32>, %L: memref<i32, 3>, %p: index) {
  %c8 = arith.constant 8 : index
  %i = arith.divsi %p, %c8 : index
  %j = arith.remui %p, %c8 : index
  %s = memref.expand_shape %G [[0, 1]] output_shape [4, 8] : memref<32xi32> into memref<4x8xi32>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<4x8xi32>, memref<i32, 3>
  return
}

// The product may wrap, so the division does not undo it.
// CHECK-LABEL: func @wrapping_dividend(
// CHECK-SAME: %[[G:arg0]]:
// CHECK: %[[HASH:.+]] = arith.muli
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 floordiv 1024 + 4)>(%[[HASH]])
// CHECK: gather_to_lds %[[G]][%[[R]]]
func.func @wrapping_dividend(%G: memref<32xi32>, %L: memref<i32, 3>, %x: index) {
  %c1024 = arith.constant 1024 : index
  %hash = arith.muli %x, %c1024 : index
  %i = affine.apply affine_map<(h) -> (h floordiv 1024)>(%hash)
  %s = memref.subview %G[4] [8] [1] : memref<32xi32> to memref<8xi32, strided<[1], offset: 4>>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32, strided<[1], offset: 4>>, memref<i32, 3>
  return
}

// A thread's number is less than the size of its block.
// CHECK-LABEL: func @thread_is_a_digit(
// CHECK: gpu.launch {{.*}}threads(%[[X:[a-z0-9]+]],
// CHECK-NEXT: gather_to_lds %arg0[%arg2, %[[X]]]
func.func @thread_is_a_digit(%G: memref<4x8xi32>, %L: memref<i32, 3>, %i: index, %ready: !gpu.async.token) {
  %c8 = arith.constant 8 : index
  %s = memref.collapse_shape %G [[0, 1]] : memref<4x8xi32> into memref<32xi32>
  %done = gpu.launch async [%ready] blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i)
      threads(%x, %y, %z) in (%sx = %c8, %sy = %i, %sz = %i) {
    %row = arith.muli %i, %c8 : index
    %p = arith.addi %row, %x : index
    amdgpu.gather_to_lds %s[%p], %L[] : i32, memref<32xi32>, memref<i32, 3>
    gpu.terminator
  }
  return
}

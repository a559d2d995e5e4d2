// RUN: transform-opt %s %apply(all) --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.

// CHECK-LABEL: func @one_expression_a_level(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[BASE:arg2]]: {{.*}}%[[LANE:arg3]]:
// CHECK: %[[FIXED:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[LANE]], %[[BASE]])
// CHECK-NEXT: affine.for %[[I:[a-z0-9_]+]] =
// CHECK-NEXT: %[[OUTER:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 * 2)>(%[[FIXED]], %[[I]])
// CHECK-NEXT: affine.for %[[J:[a-z0-9_]+]] =
// CHECK-NEXT: %[[R:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 1)>(%[[OUTER]], %[[J]])
// CHECK-NEXT: gather_to_lds %[[G]][%[[R]], %[[LANE]]]
func.func @one_expression_a_level(%G: memref<64x64xi32>, %L: memref<i32, 3>, %base: index, %lane: index, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %s = memref.subview %G[%base, 0] [8, 8] [1, 1] : memref<64x64xi32> to memref<8x8xi32, strided<[64, 1], offset: ?>>
      %r = affine.apply affine_map<(i, j)[lane] -> (j + 1 + i * 2 + lane)>(%i, %j)[%lane]
      amdgpu.gather_to_lds %s[%r, %lane], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
    }
  }
  return
}

// CHECK-LABEL: func @shared_between_views(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[BASE:arg2]]: {{.*}}%[[LANE:arg3]]: {{.*}}%[[N:arg4]]:
// CHECK-NEXT: %[[R:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[LANE]], %[[BASE]])
// CHECK-NEXT: gather_to_lds %[[G]][%[[R]], %[[LANE]]]
// CHECK-NEXT: scf.if
// CHECK-NEXT: gather_to_lds %[[G]][%[[R]], %[[N]]]
func.func @shared_between_views(%G: memref<64x64xi32>, %L: memref<i32, 3>, %base: index, %lane: index, %n: index, %flag: i1) {
  %s = memref.subview %G[%base, 0] [8, 8] [1, 1] : memref<64x64xi32> to memref<8x8xi32, strided<[64, 1], offset: ?>>
  amdgpu.gather_to_lds %s[%lane, %lane], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
  scf.if %flag {
    %t = memref.subview %G[%base, 0] [8, 8] [1, 1] : memref<64x64xi32> to memref<8x8xi32, strided<[64, 1], offset: ?>>
    amdgpu.gather_to_lds %t[%lane, %n], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
  }
  return
}

// CHECK-LABEL: func @not_shared_between_branches(
// CHECK-SAME: %[[G:arg0]]:
// CHECK: scf.if
// CHECK-NEXT: %[[FIRST:.+]] = affine.apply
// CHECK-NEXT: gather_to_lds %[[G]][%[[FIRST]],
// CHECK-NEXT: else
// CHECK-NEXT: %[[SECOND:.+]] = affine.apply
// CHECK-NEXT: gather_to_lds %[[G]][%[[SECOND]],
// CHECK: ^bb1:
// CHECK-NEXT: %[[THIRD:.+]] = affine.apply
// CHECK-NEXT: gather_to_lds %[[G]][%[[THIRD]],
func.func @not_shared_between_branches(%G: memref<64x64xi32>, %L: memref<i32, 3>, %base: index, %lane: index, %n: index, %flag: i1) {
  %s = memref.subview %G[%base, 0] [8, 8] [1, 1] : memref<64x64xi32> to memref<8x8xi32, strided<[64, 1], offset: ?>>
  scf.if %flag {
    amdgpu.gather_to_lds %s[%lane, %lane], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
  } else {
    amdgpu.gather_to_lds %s[%lane, %lane], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
  }
  cf.br ^next
^next:
  amdgpu.gather_to_lds %s[%lane, %lane], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @stays_in_the_kernel(
// CHECK-SAME: %[[G:arg0]]:
// CHECK-NEXT: affine.for
// CHECK-NEXT: gpu.launch
// CHECK-NEXT: %[[R:.+]] = affine.apply
// CHECK-NEXT: gather_to_lds %[[G]][%[[R]],
func.func @stays_in_the_kernel(%G: memref<64x64xi32>, %L: memref<i32, 3>, %base: index, %lane: index, %n: index) {
  %s = memref.subview %G[%base, 0] [8, 8] [1, 1] : memref<64x64xi32> to memref<8x8xi32, strided<[64, 1], offset: ?>>
  affine.for %i = 0 to %n {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      amdgpu.gather_to_lds %s[%lane, %lane], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
      gpu.terminator
    }
  }
  return
}

// Nothing is folded, moved or erased but what the fold made dead.
// CHECK-LABEL: func @unrelated_ir(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[N:arg4]]:
// CHECK-NEXT: %[[S:.+]] = memref.subview
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.constant 0
// CHECK-NEXT: arith.addi %[[N]], %c0
// CHECK-NEXT: %[[R:.+]] = affine.apply
// CHECK-NEXT: gather_to_lds %[[G]][%[[R]],
// CHECK: return %[[S]]
func.func @unrelated_ir(%G: memref<64x64xi32>, %L: memref<i32, 3>, %base: index, %lane: index, %n: index) -> memref<8x8xi32, strided<[64, 1], offset: ?>> {
  %s = memref.subview %G[%base, 0] [8, 8] [1, 1] : memref<64x64xi32> to memref<8x8xi32, strided<[64, 1], offset: ?>>
  affine.for %i = 0 to %n {
    %c0 = arith.constant 0 : index
    %dead = arith.addi %n, %c0 : index
    amdgpu.gather_to_lds %s[%i, %lane], %L[] : i32, memref<8x8xi32, strided<[64, 1], offset: ?>>, memref<i32, 3>
  }
  return %s : memref<8x8xi32, strided<[64, 1], offset: ?>>
}

// RUN: transform-opt %s %apply(patterns) --mlir-print-local-scope | FileCheck %s
// RUN: transform-opt %s %apply(patterns) --loop-invariant-code-motion | FileCheck %s --check-prefix=HOISTED

// The patterns leave the invariant part beside the op, ready to be hoisted.
// CHECK-LABEL: func @split_but_not_hoisted(
// CHECK-NEXT: affine.for %[[K:.+]] = 0
// CHECK-NEXT: %[[FIXED:.+]] = affine.apply affine_map<(d0) -> (d0 * 4)>
// CHECK-NEXT: %[[I:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 32)>(%[[FIXED]], %[[K]])
// CHECK-NEXT: gather_to_lds %arg0[%[[I]]]

// HOISTED: affine.apply
// HOISTED-NEXT: affine.for
!half = memref<32xi32, strided<[1], offset: 32>>
!rows = memref<8x4xi32, strided<[4, 1], offset: 32>>
func.func @split_but_not_hoisted(%G: memref<64xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.subview %G[32] [32] [1] : memref<64xi32> to !half
  %rows = memref.expand_shape %s [[0, 1]] output_shape [8, 4] : !half into !rows
  affine.for %k = 0 to 4 {
    amdgpu.gather_to_lds %rows[%i, %k], %L[] : i32, !rows, memref<i32, 3>
  }
  return
}

// CHECK-LABEL: func @other_op(
// CHECK-NEXT: amdgpu.transpose_load %arg0[%arg1]
func.func @other_op(%L: memref<64xf16, 3>, %i: index) -> vector<4xf16> {
  %l = memref.assume_alignment %L, 8 : memref<64xf16, 3>
  %v = amdgpu.transpose_load %l[%i] : memref<64xf16, 3> -> vector<4xf16>
  return %v : vector<4xf16>
}

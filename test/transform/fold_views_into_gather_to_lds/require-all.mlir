// RUN: not transform-opt %s %apply(require-all) 2>&1 | FileCheck %s --check-prefix=OP
// RUN: not transform-opt %s --ext-fold-views-into-gather-to-lds=require-all 2>&1 | FileCheck %s

// The failure is silenceable, and not even the first gather has changed.
// RUN: transform-opt %s -o %t
// RUN: transform-opt %s %apply(try-require-all) | diff - %t

!half = memref<32xi32, strided<[1], offset: 32>>

func.func @one_of_two_folds(%G: memref<64xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.subview %G[32] [32] [1] : memref<64xi32> to !half
  amdgpu.gather_to_lds %s[%i], %L[] : i32, !half, memref<i32, 3>
  // OP: Inputs/require-all.mlir:{{.*}} error: the destination has rank 0, but its index count is 1
  // OP: require-all.mlir:[[@LINE+2]]:3: note: left alone
  // CHECK: error: the destination has rank 0, but its index count is 1
  amdgpu.gather_to_lds %s[%i], %L[%i] : i32, !half, memref<i32, 3>
  return
}

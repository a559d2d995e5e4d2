// DEFINE: %{pipeline} = --pass-pipeline='builtin.module(symbol-dce, transform-interpreter{entry-point=fold}, cse)'
// RUN: transform-opt %s %{pipeline} | FileCheck %s
// RUN: %plugin-opt %s %{pipeline} | FileCheck %s

!half = memref<32xi32, strided<[1], offset: 32>>

// The index is invariant, but nothing is added outside the target.
// CHECK-LABEL: func @one_loop(
// CHECK-NEXT: %[[VIEW:.+]] = memref.subview
// CHECK-NEXT: affine.for
// CHECK-NEXT: %[[I:.+]] = affine.apply
// CHECK-NEXT: affine.for
// CHECK-NEXT: gather_to_lds %arg0[%[[I]]]
// CHECK: gather_to_lds %[[VIEW]]
func.func @one_loop(%G: memref<64xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.subview %G[32] [32] [1] : memref<64xi32> to !half
  affine.for %k = 0 to 4 {
    affine.for %l = 0 to 4 {
      amdgpu.gather_to_lds %s[%i], %L[] : i32, !half, memref<i32, 3>
    }
  } {target}
  amdgpu.gather_to_lds %s[%i], %L[] : i32, !half, memref<i32, 3>
  return
}

// CHECK-LABEL: func @one_access(
// CHECK-NEXT: affine.for
// CHECK-NEXT: %[[I:.+]] = affine.apply
// CHECK-NEXT: gather_to_lds %arg0[%[[I]]]
func.func @one_access(%G: memref<64xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.subview %G[32] [32] [1] : memref<64xi32> to !half
  affine.for %k = 0 to 4 {
    amdgpu.gather_to_lds %s[%i], %L[] {target} : i32, !half, memref<i32, 3>
  }
  return
}

// CHECK-LABEL: gpu.func @kernel(
// CHECK-NEXT: %[[I:.+]] = affine.apply
// CHECK-NEXT: affine.for
// CHECK-NEXT: gather_to_lds %arg0[%[[I]]]
gpu.module @kernels {
  gpu.func @kernel(%G: memref<64xi32>, %L: memref<i32, 3>, %i: index) kernel attributes {target} {
    %s = memref.subview %G[32] [32] [1] : memref<64xi32> to !half
    affine.for %k = 0 to 4 {
      amdgpu.gather_to_lds %s[%i], %L[] : i32, !half, memref<i32, 3>
    }
    gpu.return
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @fold(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %folded = transform.ext.fold_views_into_gather_to_lds %targets : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

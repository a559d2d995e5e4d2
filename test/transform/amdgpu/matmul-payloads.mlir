// The schedule takes matmuls as people write them, and leaves the host no work.
// RUN: transform-opt %s -o %t \
// RUN:   --transform-preload-library=transform-library-paths=%examples/amdgpu/matmul.schedule.mlir \
// RUN:   --transform-interpreter
// RUN: FileCheck %s --implicit-check-not=linalg. --implicit-check-not=memref.copy \
// RUN:   --implicit-check-not=gpu.launch < %t
// RUN: transform-sim %t --compare %s

!a = tensor<67x38xf16>
!b = tensor<38x21xf16>
!c = tensor<67x21xf32>

// CHECK-LABEL: @filled
// CHECK: gpu.launch
func.func @filled(%b: !b, %a: !a) -> !c {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : !c
  %c = linalg.fill ins(%one : f32) outs(%empty : !c) -> !c
  %sum = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  return %sum : !c
}

// CHECK-LABEL: @chained
// CHECK-COUNT-2: gpu.launch
func.func @chained(%c: !c, %a: !a, %b: !b) -> !c {
  %once = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  %twice = linalg.matmul ins(%a, %b : !a, !b) outs(%once : !c) -> !c
  return %twice : !c
}

// CHECK-LABEL: @transposed
// CHECK: gpu.launch
func.func @transposed(%a: tensor<38x67xf16>, %b: tensor<21x38xf16>, %c: !c) -> !c {
  %sum = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>,
                                        affine_map<(m, n, k) -> (n, k)>,
                                        affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<38x67xf16>, tensor<21x38xf16>) outs(%c : !c) -> !c
  return %sum : !c
}

// DEFINE: %{opt} = transform-opt %s --split-input-file --allow-unregistered-dialect
// RUN: not %{opt} %apply(marked) 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: %{opt} -o %t
// RUN: %{opt} %apply(suppressed) | diff %t -

// CHECK: marked.mlir:{{.*}} error: an unranked tensor cannot be allocated
// CHECK: note: left alone: an unranked tensor
// CHECK-NEXT: func.func @unranked
func.func @unranked(%t: tensor<*xi32>) -> index {
  %n = tensor.rank %t {promote = 0} : tensor<*xi32>
  return %n : index
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
// CHECK: error: a sparse tensor has no single buffer to promote
func.func @sparse(%a: tensor<4x4xf32, #csr>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.matvec {promote = 0} ins(%a, %x : tensor<4x4xf32, #csr>, tensor<4xf32>)
      outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: the tensor is defined inside vector.mask, which holds only one op; promote the result of the mask
func.func @inside_mask(%t: tensor<4xi32>, %v: vector<4xi32>, %m: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = "vector.mask"(%m) ({
    %w = vector.transfer_write %v, %t[%c0] : vector<4xi32>, tensor<4xi32>
    "vector.yield"(%w) {promote = 0} : (tensor<4xi32>) -> ()
  }) : (vector<4xi1>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// The tensor that comes first in the handle is not promoted either.
// CHECK: error: the value is not a tensor
func.func @tensor_then_index(%in: tensor<3xi32>, %i: index) -> i32 {
  %e = tensor.empty() : tensor<3xi32>
  %s = linalg.add {promote = 0} ins(%in, %in : tensor<3xi32>, tensor<3xi32>)
      outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %x = tensor.extract %s[%i] {promote = 1} : tensor<3xi32>
  return %x : i32
}

// -----

// CHECK: error: the tensor is defined by a branch, which no op can follow
func.func @result_of_a_branch() -> index {
  %t = "other.invoke"()[^next] : () -> tensor<4xi32>
^next:
  %n = tensor.rank %t {promote = 0} : tensor<4xi32>
  return %n : index
}

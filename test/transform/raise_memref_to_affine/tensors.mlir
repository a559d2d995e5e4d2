// One-Shot Bufferize takes the body of an affine loop to run once.

// RUN: transform-opt %s %apply(raise-loops) --remarks-filter-missed=transform-ext \
// RUN:   --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: transform-opt %t --one-shot-bufferize | %execute | FileCheck %s --check-prefix=OUT

// CHECK-LABEL: func @main
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %three = arith.constant 3 : i32
  %t = tensor.splat %three : tensor<2xi32>

  // CHECK: affine.for
  // OUT-COUNT-2: 3
  scf.for %i = %c0 to %c2 step %c1 {
    %x = tensor.extract %t[%i] : tensor<2xi32>
    vector.print %x : i32
  }

  // CHECK: scf.for
  // CHECK: affine.if
  // OUT-COUNT-2: 6
  // expected-remark @below {{the loop computes on tensors}}
  scf.for %i = %c0 to %c2 step %c1 {
    %always = arith.cmpi slt, %c0, %c1 : index
    scf.if %always {
      %sum = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
      %x = tensor.extract %sum[%i] : tensor<2xi32>
      vector.print %x : i32
    }
  }

  // CHECK: scf.for
  %u = tensor.splat %three : tensor<2xi32>
  // expected-remark @below {{an affine op that yields a tensor cannot be bufferized}}
  %same = scf.for %i = %c0 to %c2 step %c1 iter_args(%carried = %u) -> tensor<2xi32> {
    scf.yield %carried : tensor<2xi32>
  }
  return
}

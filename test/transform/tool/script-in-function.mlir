// The interpreter finds a script at any depth, so the checks must too.
//
// RUN: not transform-opt %s --transform-interpreter 2>&1 | FileCheck %s

// CHECK: 'arith.constant' is not a transform op
func.func @holder() {
  builtin.module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
      %zero = arith.constant 0 : index
      transform.yield
    }
  }
  return
}

// RUN: transform-opt %s --transform-interpreter --verify-diagnostics -o /dev/null
// RUN: transform-opt %s --transform-interpreter=entry-point=suppressed -o %t
// RUN: transform-opt %s | diff %t -
// RUN: not transform-opt %s --ext-raise-memref-to-affine="raise-loops require-all" 2>&1 \
// RUN:   | FileCheck %s

// CHECK: error: the index multiplies two values that both vary in the loops
func.func @partly_affine(%a: memref<?xf32>, %n: index, %by: i32) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %shift = arith.index_cast %by : i32 to index
    %x = memref.load %a[%shift] : memref<?xf32>
    %square = arith.muli %i, %i : index
    // expected-note @below {{left alone: the index multiplies two values}}
    memref.store %x, %a[%square] : memref<?xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{the index multiplies two values that both vary in the loops}}
    transform.ext.raise_memref_to_affine %root {raise_loops, require_all} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @suppressed(%root: !transform.any_op {transform.readonly}) {
    transform.include @__transform_main failures(suppress) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

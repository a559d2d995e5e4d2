// RUN: transform-opt %s --transform-interpreter --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null
// RUN: %plugin-opt %s --transform-interpreter --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

// A handle whose whole payload was erased is empty, and still usable.
func.func @emptied(%a: memref<8xf32>, %n: index) -> f32 {
  %i = arith.addi %n, %n : index
  %x = memref.load %a[%i] : memref<8xf32>
  return %x : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @raise(%root: !transform.any_op {transform.readonly}) {
    transform.ext.raise_memref_to_affine %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %sum = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
    %twice = transform.merge_handles %sum, %sum : !transform.any_value
    transform.include @raise failures(propagate) (%root) : (!transform.any_op) -> ()
    %ops = transform.num_associations %add : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{ops 0}}
    transform.debug.emit_param_as_remark %ops, "ops" : !transform.param<i64>
    %values = transform.num_associations %sum : (!transform.any_value) -> !transform.param<i64>
    // expected-remark @below {{values 0}}
    transform.debug.emit_param_as_remark %values, "values" : !transform.param<i64>
    %repeated = transform.num_associations %twice : (!transform.any_value) -> !transform.param<i64>
    // expected-remark @below {{repeated 0}}
    transform.debug.emit_param_as_remark %repeated, "repeated" : !transform.param<i64>
    transform.yield
  }
}

// -----

// Handles that are not used again are not updated. Consuming another handle
// makes the interpreter look at their ops all the same.
func.func @spent(%a: memref<8xf32>) {
  // expected-remark @below {{unrolled}}
  affine.for %i = 0 to 8 {
    %x = memref.load %a[%i] : memref<8xf32>
    memref.store %x, %a[%i] : memref<8xf32>
  } {outer}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %accesses = transform.structured.match ops{["memref.load", "memref.store"]} in %root : (!transform.any_op) -> !transform.any_op
    %raised = transform.ext.raise_memref_to_affine %accesses : (!transform.any_op) -> !transform.any_op
    %loop = transform.get_parent_op %raised {deduplicate} : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    %after = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %after, "unrolled" : !transform.any_op
    transform.yield
  }
}

// RUN: transform-opt %s --transform-interpreter --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s
// RUN: %plugin-opt %s --transform-interpreter --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @ops_follow
// CHECK: affine.for
// CHECK: affine.if
// CHECK: affine.load {{.*}} {followed}
// CHECK: } {followed}
// CHECK: affine.yield {followed}
// CHECK: } {followed}
func.func @ops_follow(%a: memref<8xf32>, %x: f32, %n: index) -> f32 {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%last = %x) -> f32 {
    %is_first = arith.cmpi eq, %i, %c1 : index
    scf.if %is_first {
      %y = memref.load %a[%i] : memref<8xf32>
    }
    scf.yield %last : f32
  }
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.for", "scf.if", "scf.yield", "memref.load"]} in %root : (!transform.any_op) -> !transform.any_op
    %raised = transform.ext.raise_memref_to_affine %ops {raise_loops} : (!transform.any_op) -> !transform.any_op
    transform.annotate %ops "followed" : !transform.any_op
    // The result is in payload order, although the targets were not.
    %for, %if, %load = transform.split_handle %raised : (!transform.any_op)
        -> (!transform.op<"affine.for">, !transform.op<"affine.if">, !transform.op<"affine.load">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @values_follow
// CHECK: affine.for
// CHECK: affine.load {{.*}} {defines}
// CHECK: } {defines, owns}
func.func @values_follow(%a: memref<8xf32>, %x: f32, %n: i32) -> f32 {
  %c1 = arith.constant 1 : i32
  // expected-remark @below {{variable}}
  // expected-note @below {{value handle points to a block argument #0}}
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%last = %x) -> f32 : i32 {
    %at = arith.index_cast %i : i32 to index
    %y = memref.load %a[%at] : memref<8xf32>
    scf.yield %y : f32
  }
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["scf.for", "memref.load"]} in %root : (!transform.any_op) -> !transform.any_op
    %results = transform.get_result %ops[0] : (!transform.any_op) -> !transform.any_value
    %cast = transform.structured.match ops{["arith.index_cast"]} in %root : (!transform.any_op) -> !transform.any_op
    %variable = transform.get_operand %cast[0] : (!transform.any_op) -> !transform.any_value
    %raised = transform.ext.raise_memref_to_affine %root {raise_loops} : (!transform.any_op) -> !transform.any_op
    %definitions = transform.get_defining_op %results : (!transform.any_value) -> !transform.any_op
    transform.annotate %definitions "defines" : !transform.any_op
    transform.debug.emit_remark_at %variable, "variable" : !transform.any_value
    %loop, %load = transform.split_handle %raised : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %loop "owns" : !transform.any_op
    transform.yield
  }
}

// -----

// Only the target is raised, and nothing else is folded or erased.
// CHECK-LABEL: func @one_access
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1
// CHECK-NEXT: arith.addi %[[C1]], %[[C1]]
// CHECK-NEXT: scf.for
// CHECK-NEXT: %[[NEXT:.*]] = arith.addi
// CHECK-NEXT: affine.load %{{.*}}[symbol(%{{.*}}) + 1]
// CHECK-NEXT: memref.store %{{.*}}[%[[NEXT]]]
func.func @one_access(%a: memref<8xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %unused = arith.addi %c1, %c1 : index
  scf.for %i = %c1 to %n step %c1 {
    %next = arith.addi %n, %c1 : index
    %x = memref.load %a[%next] : memref<8xf32>
    memref.store %x, %a[%next] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %load = transform.structured.match ops{["memref.load"]} in %root : (!transform.any_op) -> !transform.any_op
    %twice = transform.merge_handles %load, %load : !transform.any_op
    %raised = transform.ext.raise_memref_to_affine %twice {raise_loops} : (!transform.any_op) -> !transform.op<"affine.load">
    %again = transform.ext.raise_memref_to_affine %load {raise_loops, require_all} : (!transform.any_op) -> !transform.any_op
    %count = transform.num_associations %again : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}

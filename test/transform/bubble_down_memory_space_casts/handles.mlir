// RUN: transform-opt %s --transform-interpreter --verify-diagnostics | FileCheck %s

!Precise = memref<8xi32, 3>
!General = memref<8xi32>

// CHECK-LABEL: @kernel
func.func @kernel(%m: !Precise, %i: index) -> !General {
  // expected-remark @below {{cast}}
  %g = memref.memory_space_cast %m : !Precise to !General
  %erased = memref.memory_space_cast %m : !Precise to !General
  // expected-remark @below {{view's value}}
  // expected-note @below {{value handle points to an op result}}
  %view = memref.assume_alignment %g, 4 : !General
  %v = memref.load %erased[%i] : !General
  scf.for %k = %i to %i step %i {
    memref.store %v, %view[%k] : !General
  }
  // CHECK: memref.assume_alignment {{.*}} {first} : memref<8xi32, 3>
  // CHECK: memref.memory_space_cast {{.*}} {followed}
  // CHECK: memref.load {{.*}} {second} : memref<8xi32, 3>
  // CHECK: memref.store {{.*}} {still_held, third} : memref<8xi32, 3>
  return %view : !General
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %casts = transform.structured.match ops{["memref.memory_space_cast"]} in %root : (!transform.any_op) -> !transform.any_op
    %store = transform.structured.match ops{["memref.store"]} in %root : (!transform.any_op) -> !transform.any_op
    %view = transform.structured.match ops{["memref.assume_alignment"]} in %root : (!transform.any_op) -> !transform.any_op
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %value = transform.get_result %view[0] : (!transform.any_op) -> !transform.any_value
    %targets = transform.merge_handles %store, %function, %function : !transform.any_op
    %r = transform.ext.bubble_down_memory_space_casts %targets : (!transform.any_op) -> !transform.any_op

    %first, %second, %third = transform.split_handle %r
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.annotate %first "first" : !transform.any_op
    transform.annotate %second "second" : !transform.any_op
    transform.annotate %third "third" : !transform.any_op
    transform.annotate %store "still_held" : !transform.any_op
    transform.annotate %casts "followed" : !transform.any_op
    transform.debug.emit_remark_at %casts, "cast" : !transform.any_op
    transform.debug.emit_remark_at %value, "view's value" : !transform.any_value

    %again = transform.ext.bubble_down_memory_space_casts %function : (!transform.any_op) -> !transform.any_op
    %count = transform.num_associations %again : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}

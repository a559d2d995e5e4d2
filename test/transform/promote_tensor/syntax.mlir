// RUN: transform-opt %s --split-input-file --verify-diagnostics \
// RUN:   | transform-opt --split-input-file | FileCheck %s

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %v: !transform.any_value, %p: !transform.any_param):
  // CHECK: promote_tensor %arg1 : !transform.any_value{{$}}
  transform.ext.promote_tensor %v : !transform.any_value
  // CHECK: promote_tensor to 1 : i64 %arg1 : !transform.any_value{{$}}
  transform.ext.promote_tensor to 1 %v : !transform.any_value
  // CHECK: promote_tensor to "shared" %arg1 for %arg0 {linalg_copy, static_bound} : !transform.any_value, !transform.any_op{{$}}
  transform.ext.promote_tensor to "shared" %v for %op {linalg_copy, static_bound} : !transform.any_value, !transform.any_op
  // CHECK: promote_tensor to %arg2 %arg1 : !transform.any_value, !transform.any_param{{$}}
  transform.ext.promote_tensor to %p %v : !transform.any_value, !transform.any_param
  // CHECK: promote_tensor to %arg2 %arg1 for %arg0 : !transform.any_value, !transform.any_op, !transform.any_param{{$}}
  transform.ext.promote_tensor to %p %v for %op : !transform.any_value, !transform.any_op, !transform.any_param

  // Other ways to write the stock op.
  // CHECK: promote_tensor to 2 : i32 %arg1 :
  transform.ext.promote_tensor %v {memory_space = 2 : i32} : !transform.any_value
  // CHECK: promote_tensor to 3 : i64 %arg1 :
  "transform.ext.promote_tensor"(%v) <{memory_space = 3}> : (!transform.any_value) -> !transform.any_value
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %v: !transform.any_value, %p: !transform.any_param):
  // expected-error @below {{expected an op handle after 'for'}}
  transform.ext.promote_tensor %v for %p : !transform.any_value, !transform.any_param
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %v: !transform.any_value):
  // expected-error @below {{expected a param after 'to'}}
  transform.ext.promote_tensor to %op %v : !transform.any_value, !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %v: !transform.any_value, %p: !transform.any_param):
  // expected-error @below {{has both an attribute and a param as the memory space}}
  transform.ext.promote_tensor to %p %v {memory_space = 1} : !transform.any_value, !transform.any_param
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %v: !transform.any_value):
  // expected-error @below {{takes at most one handle of users and one param}}
  "transform.ext.promote_tensor"(%v, %op, %op)
      : (!transform.any_value, !transform.any_op, !transform.any_op) -> !transform.any_value
}

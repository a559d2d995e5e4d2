// RUN: transform-opt %s --split-input-file --transform-interpreter \
// RUN:   --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s --split-input-file --transform-interpreter \
// RUN:   --verify-diagnostics | diff %t -

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// A repeated value has a result each time, and a second run finds the first copy.
// CHECK-LABEL: func @repeated(
// CHECK-NEXT:  bufferization.alloc_tensor
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination {{.*}} {first, second}
// CHECK-NEXT:  linalg.add {user} ins(%[[IN]], %[[IN]] :
func.func @repeated(%t: !t, %out: !t) {
  %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0, 1] : (!op) -> !value
    %new = transform.ext.promote_tensor to 1 %t : !value
    %again = transform.ext.promote_tensor to 1 %t {require_all} : !value
    %count = transform.num_associations %new : (!value) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    %first = transform.get_defining_op %new : (!value) -> !op
    transform.annotate %first "first" : !op
    %second = transform.get_defining_op %again : (!value) -> !op
    transform.annotate %second "second" : !op
    transform.annotate %add "user" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value

// CHECK-LABEL: func @second_run_after_a_copy_back(
// CHECK:       bufferization.alloc_tensor
// CHECK-NOT:   bufferization.alloc_tensor
// CHECK:       linalg.copy
// CHECK-NEXT:  return
func.func @second_run_after_a_copy_back(%t: tensor<?xi32>, %k: i32) -> tensor<?xi32> {
  %r = linalg.fill ins(%k : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %t = transform.get_operand %fill[1] : (!op) -> !value
    transform.ext.promote_tensor to 1 %t {require_all} : !value
    transform.ext.promote_tensor to 1 %t {require_all} : !value
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// CHECK-LABEL: func @replaced_empty(
// CHECK-NEXT:  bufferization.alloc_tensor() {by_op, by_value, kept, memory_space = 1 : i64}
// CHECK-NEXT:  linalg.fill
func.func @replaced_empty(%k: i32) {
  %t = tensor.empty() {kept} : !t
  %r = linalg.fill ins(%k : i32) outs(%t : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!op) -> !op
    %t = transform.get_result %empty[0] : (!op) -> !value
    transform.ext.promote_tensor to 1 %t : !value
    transform.annotate %empty "by_op" : !op
    %by_value = transform.get_defining_op %t : (!value) -> !op
    transform.annotate %by_value "by_value" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// CHECK-LABEL: func @moved_fill(
// CHECK-NEXT:  %[[NEW:.*]] = bufferization.alloc_tensor
// CHECK-NEXT:  linalg.fill {by_op, kept, result} ins(%arg0 : i32) outs(%[[NEW]] :
func.func @moved_fill(%k: i32, %i: index) -> i32 {
  %e = tensor.empty() : !t
  %t = linalg.fill {kept} ins(%k : i32) outs(%e : !t) -> !t
  %x = tensor.extract %t[%i] : !t
  return %x : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %t = transform.get_result %fill[0] : (!op) -> !value
    %new = transform.ext.promote_tensor to 1 %t : !value
    transform.annotate %fill "by_op" : !op
    %result = transform.get_defining_op %new : (!value) -> !op
    transform.annotate %result "result" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// The empty tensor is dead afterwards, but the result holds it.
// CHECK-LABEL: func @dead_value_in_the_result(
// CHECK-NEXT:  tensor.empty() {result}
// CHECK-NEXT:  bufferization.alloc_tensor
// CHECK-NEXT:  linalg.fill {result}
func.func @dead_value_in_the_result(%k: i32, %i: index) -> i32 {
  %e = tensor.empty() : !t
  %t = linalg.fill ins(%k : i32) outs(%e : !t) -> !t
  %x = tensor.extract %t[%i] : !t
  return %x : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["tensor.empty", "linalg.fill"]} in %root : (!op) -> !op
    %read = transform.structured.match ops{["tensor.extract"]} in %root : (!op) -> !op
    %t = transform.get_result %ops[0] : (!op) -> !value
    %new = transform.ext.promote_tensor to 1 %t for %read : !value, !op
    %result = transform.get_defining_op %new : (!value) -> !op
    transform.annotate %result "result" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value

// CHECK-LABEL: func @empty_handle(
// CHECK-NEXT:  return
func.func @empty_handle() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    %new = transform.ext.promote_tensor to 1 %t {require_all} : !value
    %count = transform.num_associations %new : (!value) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}

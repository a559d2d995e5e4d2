// RUN: transform-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: transform-opt %t --canonicalize --one-shot-bufferize -o /dev/null

// The insertion folds to its source, so that must be in the buffer of its
// destination, which `for` leaves in the original.

!t = tensor<4xi32>

// CHECK-LABEL: func @destination_is_not_moved(
// CHECK:       iter_args(%[[ACC:.*]] = %{{.*}})
// CHECK:       %[[SUM:.*]] = linalg.add
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy ins(%[[SUM]] : {{.*}}) outs(%[[ACC]] :
// CHECK-NEXT:  tensor.insert_slice %[[BACK]] into %[[ACC]]
func.func @destination_is_not_moved(%t: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> !t {
    %sum = linalg.add ins(%acc, %acc : !t, !t) outs(%acc : !t) -> !t
    %next = tensor.insert_slice %sum into %acc[0] [4] [1] : !t into !t
    scf.yield %next : !t
  }
  return %r : !t
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %acc = transform.get_operand %add[2] : (!transform.any_op) -> !transform.any_value
    transform.ext.promote_tensor to 1 %acc for %add : !transform.any_value, !transform.any_op
    transform.yield
  }
}

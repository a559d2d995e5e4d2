// Promotes operand N of each op that has the attribute `promote = N`.
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @marked(%root: !op {transform.readonly}) -> !value {
    %op0 = transform.structured.match attributes {promote = 0} in %root : (!op) -> !op
    %op1 = transform.structured.match attributes {promote = 1} in %root : (!op) -> !op
    %op2 = transform.structured.match attributes {promote = 2} in %root : (!op) -> !op
    %op3 = transform.structured.match attributes {promote = 3} in %root : (!op) -> !op
    %0 = transform.get_operand %op0[0] : (!op) -> !value
    %1 = transform.get_operand %op1[1] : (!op) -> !value
    %2 = transform.get_operand %op2[2] : (!op) -> !value
    %3 = transform.get_operand %op3[3] : (!op) -> !value
    %all = transform.merge_handles %0, %1, %2, %3 : !value
    transform.yield %all : !value
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %values = transform.include @marked failures(propagate) (%root) : (!op) -> !value
    transform.ext.promote_tensor to 1 %values : !value
    transform.yield
  }
}

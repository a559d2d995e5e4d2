// Tries to promote the marked operands with `require_all`, and goes on.
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %op0 = transform.structured.match attributes {promote = 0} in %scope : (!op) -> !op
      %op1 = transform.structured.match attributes {promote = 1} in %scope : (!op) -> !op
      %0 = transform.get_operand %op0[0] : (!op) -> !value
      %1 = transform.get_operand %op1[1] : (!op) -> !value
      %all = transform.merge_handles %0, %1 : !value
      transform.ext.promote_tensor to 1 %all {require_all} : !value
    }
    transform.yield
  }
}

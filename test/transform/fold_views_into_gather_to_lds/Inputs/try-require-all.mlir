module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%target: !transform.any_op):
      %r = transform.ext.fold_views_into_gather_to_lds %target {require_all} : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

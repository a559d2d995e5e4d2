module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.ext.fold_views_into_gather_to_lds %root {require_all} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

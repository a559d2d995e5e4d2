module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %root {
      transform.apply_patterns.ext.fold_views_into_gather_to_lds
    } : !transform.any_op
    transform.yield
  }
}

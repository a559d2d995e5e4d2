module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.ext.place_lds %root chip = "gfx942"
        : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>)
    transform.yield
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.ext.lower_lds_copies %root chip = "gfx950"
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.ext.raise_memref_to_affine %root {raise_loops} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

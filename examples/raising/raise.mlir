// Raises every loop and access of the function @kernel, or says why it cannot.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %kernel = transform.structured.match attributes {sym_name = "kernel"} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.ext.raise_memref_to_affine %kernel {raise_loops, require_all}
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

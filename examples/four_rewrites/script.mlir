// Applies the four rewrites to payload.mlir. Each sequence also serves alone,
// as the interpreter's entry point.

module attributes {transform.with_named_sequence} {
  transform.named_sequence @promote_tensor(
      %root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %a = transform.get_operand %matmul[0]
        : (!transform.any_op) -> !transform.any_value
    %promoted = transform.ext.promote_tensor to #gpu.address_space<workgroup> %a
        : !transform.any_value
    transform.yield
  }

  transform.named_sequence @bubble_down_memory_space_casts(
      %root: !transform.any_op {transform.readonly}) {
    %users = transform.ext.bubble_down_memory_space_casts %root
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  transform.named_sequence @fold_views_into_gather_to_lds(
      %root: !transform.any_op {transform.readonly}) {
    %gathers = transform.ext.fold_views_into_gather_to_lds %root
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  transform.named_sequence @raise_memref_to_affine(
      %root: !transform.any_op {transform.readonly}) {
    %kernel = transform.structured.match
        attributes {sym_name = "pack_triangle"} in %root
        : (!transform.any_op) -> !transform.any_op
    %raised = transform.ext.raise_memref_to_affine %kernel
        {raise_loops, require_all} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  transform.named_sequence @__transform_main(
      %root: !transform.any_op {transform.readonly}) {
    transform.include @promote_tensor failures(propagate) (%root)
        : (!transform.any_op) -> ()
    transform.include @bubble_down_memory_space_casts failures(propagate) (%root)
        : (!transform.any_op) -> ()
    transform.include @fold_views_into_gather_to_lds failures(propagate) (%root)
        : (!transform.any_op) -> ()
    transform.include @raise_memref_to_affine failures(propagate) (%root)
        : (!transform.any_op) -> ()
    transform.yield
  }
}

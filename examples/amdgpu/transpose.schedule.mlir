// Takes a function with one two-dimensional linalg.transpose on tensors, of any
// static shape, to a kernel that turns each tile around in LDS. So neighbouring
// threads touch neighbouring addresses both as they read and as they write.

!op = !transform.any_op
!value = !transform.any_value
!int = !transform.param<i64>
!text = !transform.any_param

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %chip = transform.tune.knob<"chip"> = "gfx950" from options = ["gfx90a", "gfx942", "gfx950"] -> !text
    %rows = transform.tune.knob<"rows"> = 32 from options = [16, 32, 64] -> !int
    %copy = transform.tune.knob<"copy"> = "gather" from options = ["gather", "registers"] -> !text

    // A workgroup writes some rows of 64 columns, from a tile in LDS.
    %transpose = transform.structured.match ops{["linalg.transpose"]} in %root : (!op) -> !op
    %block, %grid = transform.structured.tile_using_forall %transpose tile_sizes [%rows, 64]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op, !int) -> (!op, !op)
    %input = transform.get_operand %block[0] : (!op) -> !value
    %tile = transform.ext.promote_tensor to #gpu.address_space<workgroup> %input for %block
        {linalg_copy, static_bound} : !value, !op

    // Each of 4 waves writes a quarter of the rows, with a lane for each column.
    %share, %threads = transform.structured.tile_using_forall %block num_threads [4, 64]
        (mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]) : (!op) -> (!op, !op)

    %module = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true} : (!op) -> !op
    %f = transform.structured.match ops{["func.func"]} in %module : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
    %kernel = transform.gpu.map_nested_forall_to_threads %launch block_dims = [256, 1, 1]
        sync_after_distribute = false warp_size = 64 : (!op) -> !op

    transform.ext.place_lds %kernel chip = %chip {require_all} : (!op, !text) -> (!op, !int)
    transform.ext.lower_lds_copies %kernel chip = %chip via = %copy {require_all} : (!op, !text, !text) -> !op
    transform.yield
  }
}

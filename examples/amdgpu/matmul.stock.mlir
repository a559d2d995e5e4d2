// The baseline of docs/amdgpu.md: as far as stock MLIR 22 ops take matmul.mlir.
// Its tiles reach LDS through registers, and must divide the matmul's shape.
// Without the two lines marked PROMOTE, it uses no LDS.

!op = !transform.any_op
!val = !transform.any_value
!i = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tidy(%f: !op {transform.readonly}) {
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !op
    transform.apply_cse to %f : !op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %bm = transform.tune.knob<"BM"> = 64 from options = [32, 64, 128, 256] -> !i
    %bn = transform.tune.knob<"BN"> = 64 from options = [32, 64, 128, 256] -> !i
    %bk = transform.tune.knob<"BK"> = 32 from options = [32, 64, 128, 256] -> !i
    %mm = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %wg, %grid = transform.structured.tile_using_forall %mm tile_sizes [%bm, %bn]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op, !i, !i) -> (!op, !op)
    %step, %kloop = transform.structured.tile_using_for %wg tile_sizes [0, 0, %bk] : (!op, !i) -> (!op, !op)
    %a = transform.get_operand %step[0] : (!op) -> !val
    %b = transform.get_operand %step[1] : (!op) -> !val
    %pa = transform.structured.promote_tensor to #gpu.address_space<workgroup> %a : !val // PROMOTE
    %pb = transform.structured.promote_tensor to #gpu.address_space<workgroup> %b : !val // PROMOTE
    %lane, %threads = transform.structured.tile_using_forall %step num_threads [16, 16]
        (mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]) : (!op) -> (!op, !op)
    %inner, %kk = transform.structured.tile_using_for %lane tile_sizes [0, 0, 8] : (!op) -> (!op, !op)
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.include @tidy failures(propagate) (%f0) : (!op) -> ()

    // promote_tensor's copy is not tileable, so bufferize first and find it again by name.
    %buf = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true, memcpy_op = "linalg.copy"} : (!op) -> !op
    %f = transform.structured.match ops{["func.func"]} in %buf : (!op) -> !op
    transform.include @tidy failures(propagate) (%f) : (!op) -> ()
    %copies = transform.structured.match ops{["linalg.copy"]} in %f : (!op) -> !op
    // 32 x 8 is tied to the tile shape and to block_dims.
    %piece, %copiers = transform.structured.tile_using_forall %copies num_threads [32, 8]
        (mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]) : (!op) -> (!op, !op)
    %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [256, 1, 1] warp_size = 64 : (!op) -> !op

    // An LDS memref.alloc would lower to malloc: go alloc -> alloca -> memref.global.
    // (apply_patterns.memref.alloc_to_alloca silently does nothing: there is no dealloc.)
    %g0 = transform.structured.match ops{["func.func"]} in %buf : (!op) -> !op
    %g = transform.apply_registered_pass "promote-buffers-to-stack"
        with options = {"max-alloc-size-in-bytes" = 1048576} to %g0 : (!op) -> !op
    %allocas = transform.structured.match ops{["memref.alloca"]} in %g : (!op) -> !transform.op<"memref.alloca">
    %get, %global = transform.memref.alloca_to_global %allocas : (!transform.op<"memref.alloca">) -> (!op, !op)

    %v = transform.structured.vectorize_children_and_apply_patterns %g : (!op) -> !op
    transform.apply_patterns to %v { transform.apply_patterns.memref.fold_memref_alias_ops } : !op
    %loops = transform.structured.match ops{["scf.for"]} in %v : (!op) -> !op
    transform.apply_licm to %loops : !op
    transform.include @tidy failures(propagate) (%v) : (!op) -> ()
    %h = transform.structured.hoist_redundant_vector_transfers %v : (!op) -> !op
    transform.apply_patterns to %h {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.vector.lower_transpose
      transform.apply_patterns.vector.lower_broadcast
    } : !op
    transform.apply_patterns to %h {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 1
      transform.apply_patterns.vector.unroll_from_elements
    } : !op
    transform.yield
  }
}

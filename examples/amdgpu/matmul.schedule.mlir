// Takes each linalg.matmul on tensors, of any static shape, to a kernel that
// loads its tiles straight into LDS. docs/amdgpu.md walks through it.

!op = !transform.any_op
!value = !transform.any_value
!int = !transform.param<i64>
!text = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Cleans up: accesses go to whole buffers, with their masks as
  // operands, and products of vectors become contractions.
  transform.named_sequence @tidy(%module: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.sink_ops
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.memref.fold_memref_alias_ops
    } {apply_cse} : !op
    transform.yield
  }

  // Leaves vectors of one dimension, which any lowering to ROCDL takes.
  transform.named_sequence @lower_vectors(%f: !op {transform.readonly}) {
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
    } {apply_cse} : !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.vector.lower_transpose
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_shape_cast
      transform.apply_patterns.vector.lower_create_mask
      transform.apply_patterns.vector.materialize_masks
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 1
      transform.apply_patterns.vector.unroll_from_elements
    } : !op
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %chip = transform.tune.knob<"chip"> = "gfx950" from options = ["gfx90a", "gfx942", "gfx950"] -> !text
    %bm = transform.tune.knob<"BM"> = 64 from options = [32, 64, 128] -> !int
    %bn = transform.tune.knob<"BN"> = 64 from options = [32, 64, 128] -> !int
    %bk = transform.tune.knob<"BK"> = 32 from options = [32, 64, 128] -> !int
    %copy = transform.tune.knob<"copy"> = "gather" from options = ["gather", "registers"] -> !text
    %double = transform.tune.knob<"double_buffer"> = 0 from options = [0, 1] -> !int
    %rows = transform.ext.divide_param %bm by 16 : !int
    %columns = transform.ext.divide_param %bn by 16 : !int

    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %count = transform.num_associations %matmuls : (!op) -> !int
    %zero = transform.param.constant 0 -> !int
    transform.match.param.cmpi gt %count, %zero : !int // The payload must have a linalg.matmul.

    transform.foreach %matmuls : !op {
    ^bb0(%matmul: !op):
      transform.match.structured %matmul : !op {
      ^bb0(%op: !op):
        %m = transform.match.structured.dim %op[0] : (!op) -> !int
        transform.match.param.cmpi ge %m, %zero : !int // M must be static.
        %n = transform.match.structured.dim %op[1] : (!op) -> !int
        transform.match.param.cmpi ge %n, %zero : !int // N must be static.
        %k = transform.match.structured.dim %op[2] : (!op) -> !int
        transform.match.param.cmpi gt %k, %zero : !int // K must be static, and not 0.
      }

      // A workgroup computes BM x BN of C, from BK columns of A and rows of B at a time.
      %block, %grid = transform.structured.tile_using_forall %matmul tile_sizes [%bm, %bn]
          (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op, !int, !int) -> (!op, !op)
      %step, %steps = transform.structured.tile_using_for %block tile_sizes [0, 0, %bk]
          : (!op, !int) -> (!op, !op)

      // Those tiles go to LDS, in buffers of the full size even at a ragged edge.
      %inputs = transform.get_operand %step[0, 1] : (!op) -> !value
      %tiles = transform.ext.promote_tensor to #gpu.address_space<workgroup> %inputs for %step
          {linalg_copy, static_bound} : !value, !op

      // Each of 16 x 16 threads adds outer products to its share, masked where it is ragged.
      %share, %threads = transform.structured.tile_using_forall %step num_threads [16, 16]
          (mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]) : (!op) -> (!op, !op)
      %product, %products = transform.structured.tile_using_for %share tile_sizes [0, 0, 4]
          : (!op) -> (!op, !op)
      transform.structured.vectorize %product vector_sizes [%rows, %columns, 4] : !op, !int, !int

      // If C comes from a linalg.fill, each thread fills its own share.
      transform.sequence %grid : !op failures(suppress) {
      ^bb0(%loop: !op):
        %init = transform.get_producer_of_operand %loop[0] : (!op) -> !op
        transform.foreach %init : !op {
        ^bb0(%whole: !op):
          transform.match.operation_name %whole ["linalg.fill"] : !op
          %fill, %same = transform.structured.fuse_into_containing_op %whole into %loop : (!op, !op) -> (!op, !op)
          %part, %parts = transform.structured.tile_using_forall %fill num_threads [16, 16]
              (mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]) : (!op) -> (!op, !op)
          transform.structured.vectorize %part vector_sizes [%rows, %columns] : !op, !int, !int
        }
      }
    }

    // The share of C stays in registers: here for one K step, and below for all of them.
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    %inner = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.apply_licm to %inner : !op
    transform.loop.hoist_loop_invariant_subsets %inner : !op
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()

    // The tensors become buffers, and the parallel loops kernels.
    %module = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true} : (!op) -> !op
    transform.include @tidy failures(propagate) (%module) : (!op) -> ()
    %grids = transform.structured.match attributes {mapping = [#gpu.block<y>, #gpu.block<x>]}
        in %module : (!op) -> !op
    %hosts = transform.get_parent_op %grids {op_name = "func.func", deduplicate} : (!op) -> !op
    transform.foreach %grids : !op {
    ^bb0(%grid: !op):
      %launch = transform.gpu.map_forall_to_blocks %grid generate_gpu_launch : (!op) -> !op
      transform.gpu.map_nested_forall_to_threads %launch block_dims = [256, 1, 1]
          sync_after_distribute = false warp_size = 64 : (!op) -> !op
    }
    transform.include @tidy failures(propagate) (%module) : (!op) -> ()
    %loops = transform.structured.match ops{["scf.for"]} in %module : (!op) -> !op
    transform.apply_licm to %loops : !op
    %f = transform.structured.hoist_redundant_vector_transfers %hosts : (!op) -> !op

    // If 4 does not divide K, only a last, peeled iteration is masked along K.
    transform.sequence %module : !op failures(suppress) {
    ^bb0(%all: !op):
      %sums = transform.structured.match ops{["vector.contract"]} in %all : (!op) -> !op
      %loop = transform.get_parent_op %sums {op_name = "scf.for"} : (!op) -> !transform.op<"scf.for">
      transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!op, !op)
    }
    transform.include @tidy failures(propagate) (%module) : (!op) -> ()
    transform.include @lower_vectors failures(propagate) (%f) : (!op) -> ()

    // The tiles become static LDS, which the threads fill together between barriers.
    transform.tune.alternatives<"double_buffer"> selected_region = %double : !int {
      transform.yield
    }, {
      transform.ext.double_buffer_lds %f chip = %chip {require_all} : (!op, !text) -> !op
    }
    transform.ext.place_lds %f chip = %chip {require_all} : (!op, !text) -> (!op, !int)
    transform.ext.lower_lds_copies %f chip = %chip via = %copy {require_all} : (!op, !text, !text) -> !op

    // The gathers and all other accesses go to the buffers themselves.
    transform.ext.fold_memref_casts %f : (!op) -> !op
    transform.ext.bubble_down_memory_space_casts %f : (!op) -> !op
    transform.ext.fold_views_into_gather_to_lds %f : (!op) -> !op
    transform.apply_cse to %f : !op
    transform.yield
  }
}

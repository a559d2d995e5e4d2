// For add.mlir. A tile of 128 is rejected, and "idle" changes nothing.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %chip = transform.tune.knob<"chip"> = "gfx950" from options = ["gfx942", "gfx950"] -> !transform.any_param
    %tile = transform.tune.knob<"tile"> = 8 from options = [8, 2, 4, 128] -> !int
    %idle = transform.tune.knob<"idle"> options = [false, true] -> !transform.any_param
    %limit = transform.param.constant 64 -> !int
    transform.match.param.cmpi lt %tile, %limit : !int
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %add = transform.structured.match ops{["linalg.add"]} in %f : (!op) -> !op
    %piece, %grid = transform.structured.tile_using_forall %add tile_sizes [%tile]
        (mapping = [#gpu.block<x>]) : (!op, !int) -> (!op, !op)
    transform.annotate %root "t.chip" = %chip : !op, !transform.any_param
    transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
    transform.yield
  }
}

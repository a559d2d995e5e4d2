!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %grid = transform.structured.tile_using_forall %matmul tile_sizes [2, 2] : (!op) -> (!op, !op)
    %step, %loop = transform.structured.tile_using_for %tile tile_sizes [0, 0, 4] : (!op) -> (!op, !op)
    %inputs = transform.get_operand %step[0, 1] : (!op) -> !value
    %promoted = transform.ext.promote_tensor to 3 %inputs for %step {linalg_copy, static_bound} : !value, !op
    %copies = transform.get_defining_op %promoted : (!value) -> !op
    transform.annotate %copies "tile_copy" : !op
    transform.yield
  }
}

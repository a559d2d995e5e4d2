// Writes the value of each kind of choice on the payload.
!op = !transform.any_op
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %size = transform.tune.knob<"size"> = 8 from options = [8, 16] -> !any
    %copy = transform.tune.knob<"copy"> = "gather" from options = ["gather", "wide loads"] -> !any
    %twice = transform.tune.knob<"twice"> = false from options = [false, true] -> !any
    %shape = transform.tune.knob<"shape"> = [1, 2] from options = [[1, 2], [2, 1]] -> !any
    %mixed = transform.tune.knob<"mixed"> = 1 from options = [1, "1"] -> !any
    %open = transform.tune.knob<"open"> = 3 from options = {max = 9} -> !any
    transform.annotate %root "t.size" = %size : !op, !any
    transform.annotate %root "t.copy" = %copy : !op, !any
    transform.annotate %root "t.twice" = %twice : !op, !any
    transform.annotate %root "t.shape" = %shape : !op, !any
    transform.annotate %root "t.mixed" = %mixed : !op, !any
    transform.annotate %root "t.open" = %open : !op, !any
    transform.tune.alternatives<"way"> selected_region = 0 {
      transform.annotate %root "t.way0" : !op
    }, {
      transform.annotate %root "t.way1" : !op
    }
    transform.yield
  }
}

// For kernels.mlir. Each region ends a candidate in another way.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // Erases every function but %f.
  transform.named_sequence @keep(%f: !op {transform.readonly}) {
    %public = transform.param.constant "public" -> !transform.any_param
    transform.annotate %f "sym_visibility" = %public : !op, !transform.any_param
    %module = transform.get_parent_op %f : (!op) -> !op
    transform.apply_registered_pass "symbol-dce" to %module : (!op) -> !op
    transform.yield
  }

  // Takes longer than any test, in little memory.
  transform.named_sequence @hang(%root: !op {transform.readonly}) {
    %ops = transform.structured.match in %root : (!op) -> !op
    %many = transform.replicate num(%ops) %ops : !op, !op
    transform.foreach %many : !op { ^bb0(%i: !op):
      transform.foreach %many : !op { ^bb0(%j: !op):
        transform.foreach %many : !op { ^bb0(%k: !op):
          transform.foreach %many : !op { ^bb0(%l: !op):
    } } } }
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.tune.alternatives<"fault"> {
      // A stock op crashes.
      %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
      transform.structured.gpu.map_copy_to_threads %copy total_num_threads = 64
          desired_bit_alignment = 32 : (!op) -> (!op, !op)
    }, {
      transform.include @hang failures(propagate) (%root) : (!op) -> ()
    }, {
      // A definite failure.
      transform.apply_registered_pass "no-such-pass" to %root : (!op) -> !op
    }, {
      %f = transform.structured.match attributes {sym_name = "plain"} in %root : (!op) -> !op
      %launch = transform.structured.match ops{["gpu.launch"]} in %f : (!op) -> !op
      transform.annotate %launch "gpu.container_module" : !op
    }, {
      %f = transform.structured.match attributes {sym_name = "unselectable"} in %root : (!op) -> !op
      transform.include @keep failures(propagate) (%f) : (!op) -> ()
    }, {
      %f = transform.structured.match attributes {sym_name = "allocates"} in %root : (!op) -> !op
      transform.include @keep failures(propagate) (%f) : (!op) -> ()
    }, {
      %f = transform.structured.match attributes {sym_name = "spills"} in %root : (!op) -> !op
      transform.include @keep failures(propagate) (%f) : (!op) -> ()
    }, {
      %f = transform.structured.match attributes {sym_name = "plain"} in %root : (!op) -> !op
      transform.include @keep failures(propagate) (%f) : (!op) -> ()
    }
    transform.yield
  }
}

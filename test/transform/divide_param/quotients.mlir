// RUN: transform-opt %s --split-input-file --transform-interpreter --verify-diagnostics
// RUN: %plugin-opt %s --split-input-file --transform-interpreter --verify-diagnostics

!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %exact = transform.param.constant 64 -> !int
    %ragged = transform.param.constant 65 -> !int
    %negative = transform.param.constant -17 -> !int
    %all = transform.merge_handles %exact, %ragged, %negative : !int
    %quotients = transform.ext.divide_param %all by 16 : !int
    // expected-remark @below {{4 : i64, 5 : i64, -1 : i64}}
    transform.debug.emit_param_as_remark %quotients : !int
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @by_zero(%size: !transform.param<i64> {transform.readonly}) {
    // expected-error @below {{attribute 'divisor' failed to satisfy constraint}}
    transform.ext.divide_param %size by 0 : !transform.param<i64>
    transform.yield
  }
}

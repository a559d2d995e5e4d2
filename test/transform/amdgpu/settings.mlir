// RUN: transform-opt %s --split-input-file --transform-interpreter --verify-diagnostics
// RUN: echo 'module {}' | not transform-opt --ext-place-lds 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: echo 'module {}' | not transform-opt --ext-lower-lds-copies='chip=gfx950 via=dma' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=KIND

// NONE: error: unknown chip ''; the supported chips are gfx90a, gfx942, gfx950
// KIND: error: unknown kind of copy 'dma'; the kinds are gather, registers

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{unknown chip 'gfx1100'; the supported chips are gfx90a, gfx942, gfx950}}
    transform.ext.double_buffer_lds %root chip = "gfx1100"
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %param = transform.param.constant "gfx1100" -> !transform.any_param
    // expected-error @below {{unknown chip 'gfx1100'; the supported chips are gfx90a, gfx942, gfx950}}
    transform.ext.lower_lds_copies %root chip = %param
        : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %param = transform.param.constant 950 -> !transform.any_param
    // expected-error @below {{the param for 'chip' must hold one string}}
    transform.ext.double_buffer_lds %root chip = %param
        : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{needs its chip as either an attribute or a param}}
    "transform.ext.double_buffer_lds"(%root)
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{unknown kind of copy 'dma'}}
    transform.ext.lower_lds_copies %root chip = "gfx950" via = "dma"
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %param = transform.param.constant "dma" -> !transform.any_param
    // expected-error @below {{unknown kind of copy 'dma'}}
    transform.ext.lower_lds_copies %root chip = "gfx950" via = %param
        : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %param = transform.param.constant "gather" -> !transform.any_param
    // expected-error @below {{has 'via' as both an attribute and a param}}
    transform.ext.lower_lds_copies %root chip = "gfx950" via = %param {via = "gather"}
        : (!transform.any_op, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}

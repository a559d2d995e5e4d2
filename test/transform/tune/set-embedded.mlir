// Ops that share a name take the same value.
// RUN: transform-opt %s --set n=2 \
// RUN:   --pass-pipeline='builtin.module(cse,transform-interpreter{entry-point=go},cse)' \
// RUN:   | FileCheck %s
// CHECK: module attributes {t.first = 2 : i64, t.second = 2 : i64,

// With no interpreter, the script is printed with the value filled in.
// RUN: transform-opt %s --set n=2 | FileCheck %s --check-prefix=FILLED
// FILLED-COUNT-2: transform.tune.knob<"n"> = 2 : i64 from

// A knob may belong to a library that is loaded after the first interpreter.
// RUN: transform-opt %s --set n=2 --set size=16 --transform-interpreter=entry-point=go \
// RUN:   %apply(kinds) | FileCheck %s --check-prefix=LATER
// LATER: t.first = 2 : i64, {{.*}} t.size = 16 : i64

// RUN: not transform-opt %s --set clash=1 2>&1 | FileCheck %s --check-prefix=CLASH
// CLASH: error: 'clash' has the options [1, 2] in one place and [1] in another

!op = !transform.any_op
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @go(%root: !op {transform.readonly}) {
    %first = transform.tune.knob<"n"> options = [1, 2] -> !any
    %second = transform.tune.knob<"n"> = 1 from options = [1, 2] -> !any
    transform.annotate %root "t.first" = %first : !op, !any
    transform.annotate %root "t.second" = %second : !op, !any
    transform.yield
  }
  transform.named_sequence @unused() {
    %first = transform.tune.knob<"clash"> options = [1, 2] -> !any
    %second = transform.tune.knob<"clash"> options = [1] -> !any
    transform.yield
  }
}

// Every name and value is listed on one line, in a form that `--set` takes.
// DEFINE: %{list} = transform-tune --script %s --list

// RUN: %{list} | FileCheck %s --match-full-lines
// CHECK:      a\3Db: say "hi", "one\0Atwo", "", "\1B[31m"
// CHECK-NEXT: 4 candidates
// CHECK-NEXT: a\3Db=say "hi"
// CHECK-NEXT: a\3Db="one\0Atwo"
// CHECK-NEXT: a\3Db=""
// CHECK-NEXT: a\3Db="\1B[31m"

// RUN: %{list} --set 'a\3Db="one\0Atwo"' | FileCheck %s --check-prefix=LINES
// LINES: a\3Db: "one\0Atwo"{{$}}

// The text itself works too.
// RUN: %{list} --set 'a\3Db=' | FileCheck %s --check-prefix=EMPTY
// EMPTY: a\3Db: ""{{$}}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %text = transform.tune.knob<"a=b"> options = ["say \"hi\"", "one\ntwo", "", "\1B[31m"]
        -> !transform.any_param
    transform.yield
  }
}

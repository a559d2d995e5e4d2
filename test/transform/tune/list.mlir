// DEFINE: %{list} = transform-tune --script %s --list

// A knob counts only where it is reached: through a selected region, a region
// that a knob selects, or a sequence. A default does not pin it.
// RUN: %{list} | FileCheck %s --match-full-lines
// CHECK:      way: 0, 1, 2
// CHECK-NEXT: ratio: 5.000000e-01 : f32
// CHECK-NEXT: open: 3 : i64
// CHECK-NEXT: left: 1, 2 (in some alternatives)
// CHECK-NEXT: pick: 0, 1 (in some alternatives)
// CHECK-NEXT: shared: a, b (in some alternatives)
// CHECK-NEXT: 7 candidates
// CHECK-NEXT: left=1 open=3 : i64 ratio=5.000000e-01 : f32 way=0
// CHECK-NEXT: left=2 {{.*}} way=0
// CHECK-NEXT: {{.*}} pick=0 ratio=5.000000e-01 : f32 way=1
// CHECK-NEXT: {{.*}} pick=1 {{.*}} shared=a way=1
// CHECK-NEXT: {{.*}} pick=1 {{.*}} shared=b way=1
// CHECK-NEXT: open=3 : i64 ratio=5.000000e-01 : f32 shared=a way=2
// CHECK-NEXT: open=3 : i64 ratio=5.000000e-01 : f32 shared=b way=2
// CHECK-NOT:  {{.}}

// RUN: %{list} --set way=1 --set shared=b --set ratio=0.5 --set open=word \
// RUN:   | FileCheck %s --check-prefix=PINNED
// PINNED-NOT: left
// PINNED:     open: "word"
// PINNED:     pick: 0, 1{{$}}
// PINNED:     2 candidates

// RUN: not %{list} --set wya=1 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: the script has no knob named 'wya'; it has shared, way, left, pick, ratio, open, unset, empty
// RUN: not %{list} --set way=0 --set shared=c 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: error: 'c' is not an option of 'shared'; its options are a, b
// RUN: not %{list} --entry-point unset 2>&1 | FileCheck %s --check-prefix=UNSET
// UNSET: error: 'unset' has neither an array of options nor a default; give it a value with --set
// RUN: not %{list} --entry-point empty 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: 'empty' has no options
// RUN: not %{list} --entry-point main 2>&1 | FileCheck %s --check-prefix=ENTRY
// ENTRY: error: the script has no named sequence 'main'; it has helper, __transform_main, unset, empty
// RUN: not %{list} --entry-point helper 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// ARGUMENT: error: 'helper' must take one argument, the payload's handle

// The chip pins its knob, where there is one.
// RUN: %{list} --chip gfx90a | FileCheck %s --match-full-lines
// DEFINE: %{tiles} = transform-tune --script %S/Inputs/tiles.mlir --list
// RUN: %{tiles} --chip gfx942 | FileCheck %s --check-prefix=CHIP
// CHIP: chip: gfx942{{$}}
// CHIP: 8 candidates
// RUN: not %{tiles} --chip gfx90a 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: error: 'gfx90a' is not an option of 'chip'; its options are gfx942, gfx950
// RUN: not %{tiles} --chip gfx1100 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown chip 'gfx1100'; the supported chips are gfx90a, gfx942, gfx950
// RUN: not %{tiles} --chip gfx942 --set chip=gfx950 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: error: --chip gfx942 contradicts --set chip=gfx950

!op = !transform.any_op
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @helper() {
    %shared = transform.tune.knob<"shared"> = "a" from options = ["a", "b"] -> !any
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.tune.alternatives<"way"> selected_region = 0 {
      %left = transform.tune.knob<"left"> = 1 from options = [1, 2] -> !any
    }, {
      %pick = transform.tune.knob<"pick"> options = [0, 1] -> !any
      transform.tune.alternatives<"picked"> selected_region = %pick : !any {
        transform.yield
      }, {
        transform.include @helper failures(propagate) () : () -> ()
      }
    }, {
      transform.include @helper failures(propagate) () : () -> ()
      transform.include @helper failures(propagate) () : () -> ()
    }
    %ratio = transform.tune.knob<"ratio"> options = [0.5 : f32] -> !any
    %open = transform.tune.knob<"open"> = 3 from options = {max = 9} -> !any
    transform.yield
  }
  transform.named_sequence @unset(%root: !op {transform.readonly}) {
    %unset = transform.tune.knob<"unset"> options = {max = 9} -> !any
    transform.yield
  }
  transform.named_sequence @empty(%root: !op {transform.readonly}) {
    %empty = transform.tune.knob<"empty"> options = [] -> !any
    transform.yield
  }
}

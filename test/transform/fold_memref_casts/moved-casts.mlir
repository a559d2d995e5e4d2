// A handle to a cast follows it down, and one to its value takes the source.
//
// RUN: transform-opt %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @behind_a_cast_that_stays
// CHECK-NEXT: memref.cast %arg0 {first, held}
// CHECK-NEXT: %[[VIEW:.*]] = memref.assume_alignment %arg0
// CHECK-NEXT: memref.cast %[[VIEW]] {held, second}
// expected-remark @below {{the value follows the source}}
// expected-note @below {{value handle points to a block argument}}
func.func @behind_a_cast_that_stays(%m: memref<4x8xf32>) -> (memref<4x?xf32>, memref<?x?xf32>) {
  %d = memref.cast %m {first} : memref<4x8xf32> to memref<4x?xf32>
  %e = memref.cast %d {second} : memref<4x?xf32> to memref<?x?xf32>
  %view = memref.assume_alignment %e, 4 : memref<?x?xf32>
  return %d, %view : memref<4x?xf32>, memref<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %casts = transform.structured.match ops{["memref.cast"]} in %root : (!transform.any_op) -> !transform.any_op
    %second = transform.structured.match attributes{second} in %root : (!transform.any_op) -> !transform.any_op
    %value = transform.get_result %second[0] : (!transform.any_op) -> !transform.any_value
    %r = transform.ext.fold_memref_casts %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %casts "held" : !transform.any_op
    transform.debug.emit_remark_at %value, "the value follows the source" : !transform.any_value
    transform.yield
  }
}

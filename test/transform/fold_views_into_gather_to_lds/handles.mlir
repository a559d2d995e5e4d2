// RUN: transform-opt %s --transform-interpreter --verify-diagnostics -o /dev/null
// RUN: %plugin-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

!half = memref<32xi32, strided<[1], offset: 32>>

func.func @kernel(%G: memref<64xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.subview %G[32] [32] [1] : memref<64xi32> to !half
  affine.for %k = 0 to 4 {
    // expected-remark @below {{first result}}
    // expected-remark @below {{old handle}}
    amdgpu.gather_to_lds %s[%i], %L[] : i32, !half, memref<i32, 3>
  }
  // expected-remark @below {{old handle}}
  amdgpu.gather_to_lds %G[%i], %L[] : i32, memref<64xi32>, memref<i32, 3>
  // expected-remark @below {{last result}}
  // expected-remark @below {{old handle}}
  amdgpu.gather_to_lds %s[%i], %L[] : i32, !half, memref<i32, 3>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %gathers = transform.structured.match ops{["amdgpu.gather_to_lds"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %view = transform.structured.match ops{["memref.subview"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b, %c = transform.split_handle %gathers : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)

    // The targets are out of order, repeated and nested.
    %targets = transform.merge_handles %c, %gathers, %loop : !transform.any_op
    %folded = transform.ext.fold_views_into_gather_to_lds %targets : (!transform.any_op) -> !transform.any_op
    %first, %last = transform.split_handle %folded : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %first, "first result" : !transform.any_op
    transform.debug.emit_remark_at %last, "last result" : !transform.any_op
    transform.debug.emit_remark_at %gathers, "old handle" : !transform.any_op

    // The erased view has left its handle, and a second run finds nothing.
    %again = transform.ext.fold_views_into_gather_to_lds %root {require_all} : (!transform.any_op) -> !transform.any_op
    %none = transform.merge_handles %view, %again : !transform.any_op
    %count = transform.num_associations %none : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}

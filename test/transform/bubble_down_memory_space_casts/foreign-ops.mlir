// Ops of another dialect take part through MLIR's two interfaces.
//
// RUN: foreign-opt %s --transform-interpreter --remarks-filter-missed=transform-ext --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=foreign.cast --implicit-check-not=memref.memory_space_cast

!L = memref<8xi32, 3>
!G = memref<8xi32>

// CHECK-LABEL: @moves_down
// CHECK: scf.for {{.*}} -> (memref<8xi32, 3>)
// CHECK: memref.load {{.*}} : memref<8xi32, 3>
// CHECK: "foreign.cast"(%0) {cast.tag} : (memref<8xi32, 3>) -> memref<8xi32>
func.func @moves_down(%m: !L, %i: index) -> !G {
  %g = "foreign.cast"(%m) {cast.tag} : (!L) -> !G
  %r = scf.for %k = %i to %i step %i iter_args(%a = %g) -> !G {
    %v = memref.load %a[%k] : !G
    scf.yield %a : !G
  }
  // expected-remark @below {{the function is not private}}
  return %r : !G
}

// CHECK-LABEL: @follows_the_casts_rules
// CHECK-COUNT-2: "foreign.cast"(%arg0)
// CHECK: memref.memory_space_cast %arg0
// CHECK: memref.load {{.*}} : memref<8xi32>
func.func @follows_the_casts_rules(%m: !L, %i: index, %p: i1) {
  %pinned = "foreign.cast"(%m) {pinned} : (!L) -> !G
  %g = "foreign.cast"(%m) : (!L) -> !G
  %h = memref.memory_space_cast %m : !L to !G
  %v = memref.load %pinned[%i] : !G
  // expected-remark @below {{does not accept the memory space}}
  %e = memref.expand_shape %g [[0, 1]] output_shape [2, 4] : !G into memref<2x4xi32>
  // expected-remark @below {{merges memrefs}}
  %s = arith.select %p, %g, %h : !G
  return
}

// CHECK-LABEL: @consumer_in_place
// CHECK: %[[G:.*]] = memref.memory_space_cast %arg1
// CHECK: "foreign.read"(%arg0, %[[G]], %arg0)
func.func @consumer_in_place(%m: !L, %n: memref<8xi32, 5>) {
  %g = memref.memory_space_cast %m : !L to !G
  %h = memref.memory_space_cast %n : memref<8xi32, 5> to !G
  // expected-remark @below {{'foreign.read' does not accept the memory space}}
  %v = "foreign.read"(%g, %h, %g) : (!G, !G, !G) -> i32
  return
}

// CHECK-LABEL: @consumers_replaced
// CHECK: scf.for {{.*}} iter_args(%[[A:.*]] = %arg0)
// CHECK: %[[V:.*]] = "foreign.view"(%[[A]]) {view.tag} : (memref<8xi32, 3>) -> memref<8xi32, 3>
// CHECK: %[[W:.*]] = "foreign.view"(%[[V]])
// CHECK: "foreign.read"(%[[W]]) {touch.tag}
// CHECK: scf.yield %[[W]]
func.func @consumers_replaced(%m: !L, %i: index) {
  %g = "foreign.cast"(%m) : (!L) -> !G
  %r = scf.for %k = %i to %i step %i iter_args(%a = %g) -> !G {
    %v = "foreign.view"(%a) {view.tag} : (!G) -> !G
    %w = "foreign.view"(%v) : (!G) -> !G
    // expected-remark @below {{followed}}
    "foreign.touch"(%w) {touch.tag} : (!G) -> ()
    scf.yield %w : !G
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %touch = transform.structured.match ops{["foreign.touch"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.ext.bubble_down_memory_space_casts %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %touch, "followed" : !transform.any_op
    transform.yield
  }
}

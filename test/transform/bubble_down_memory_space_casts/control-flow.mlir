// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s --implicit-check-not=memory_space_cast < %t
// RUN: transform-opt %t %apply(all) | diff %t -

!L = memref<8xi32, 3>
!G = memref<8xi32>

// CHECK-LABEL: @while_with_other_results
// CHECK: scf.while ({{.*}}) : (memref<8xi32, 3>, memref<8xi32>) -> (memref<8xi32>, memref<8xi32, 3>)
// CHECK: memref.load {{.*}} : memref<8xi32, 3>
func.func @while_with_other_results(%m: !L, %n: !G, %p: i1, %i: index) -> i32 {
  %g = memref.memory_space_cast %m : !L to !G
  %r:2 = scf.while (%a = %g, %b = %n) : (!G, !G) -> (!G, !G) {
    scf.condition(%p) %b, %a : !G, !G
  } do {
  ^bb0(%b: !G, %a: !G):
    scf.yield %a, %b : !G, !G
  }
  %v = memref.load %r#1[%i] : !G
  return %v : i32
}

// The yielded value never arrives, but must still have the type of the result.
// CHECK-LABEL: @loop_that_never_runs
// CHECK: memref.memory_space_cast
// CHECK: affine.for {{.*}} -> (memref<8xi32>)
// CHECK: affine.for {{.*}} -> (memref<8xi32, 3>)
func.func @loop_that_never_runs(%m: !L, %n: !G) {
  %g = memref.memory_space_cast %m : !L to !G
  %mixed = affine.for %i = 0 to 0 iter_args(%a = %g) -> !G {
    affine.yield %n : !G
  }
  %same = affine.for %i = 0 to 0 iter_args(%a = %g) -> !G {
    affine.yield %g : !G
  }
  return
}

// CHECK-LABEL: @one_cast_for_all_escapes
// CHECK: scf.for {{.*}} iter_args(%[[A:.*]] = %arg0) -> (memref<8xi32, 3>)
// CHECK: %[[CAST:.*]] = memref.memory_space_cast %[[A]]
// CHECK-COUNT-2: call @external(%[[CAST]])
// CHECK: scf.yield %[[A]]
func.func @one_cast_for_all_escapes(%m: !L, %n: index) {
  %g = memref.memory_space_cast %m : !L to !G
  %r = scf.for %i = %n to %n step %n iter_args(%a = %g) -> !G {
    func.call @external(%a) : (!G) -> ()
    func.call @external(%a) : (!G) -> ()
    scf.yield %a : !G
  }
  return
}
func.func private @external(!G)

// CHECK-LABEL: @regions_without_arguments
// CHECK: memref.alloca_scope -> (memref<8xi32, 3>)
// CHECK: scf.execute_region -> memref<8xi32, 3>
// CHECK: affine.if {{.*}} -> memref<8xi32, 3>
func.func @regions_without_arguments(%m: !L, %p: i1, %i: index) {
  %g = memref.memory_space_cast %m : !L to !G
  %a = memref.alloca_scope -> !G {
    memref.alloca_scope.return %g : !G
  }
  %b = scf.execute_region -> !G {
    cf.cond_br %p, ^left, ^right
  ^left:
    scf.yield %a : !G
  ^right:
    scf.yield %g : !G
  }
  %c = affine.if affine_set<()[s] : (s >= 0)>()[%i] -> !G {
    affine.yield %a : !G
  } else {
    affine.yield %b : !G
  }
  return
}

// CHECK-LABEL: @switch_and_cycle
// CHECK: ^bb1(%{{.*}}: memref<8xi32, 3>, %{{.*}}: memref<8xi32, 3>)
// CHECK: ^bb2(%{{.*}}: memref<8xi32, 3>)
func.func @switch_and_cycle(%m: !L, %n: !L, %k: i32) {
  %g = memref.memory_space_cast %m : !L to !G
  %h = memref.memory_space_cast %n : !L to !G
  cf.br ^head(%g, %h : !G, !G)
^head(%a: !G, %b: !G):
  cf.switch %k : i32, [default: ^exit(%a : !G), 0: ^head(%b, %a : !G, !G), 1: ^exit(%b : !G)]
^exit(%c: !G):
  return
}

// CHECK-LABEL: @unreachable_predecessor
// CHECK: memref.memory_space_cast
// CHECK: ^bb2(%{{.*}}: memref<8xi32>)
func.func @unreachable_predecessor(%m: !L) {
  %g = memref.memory_space_cast %m : !L to !G
  cf.br ^join(%g : !G)
^dead(%a: !G):
  cf.br ^join(%a : !G)
^join(%b: !G):
  return
}

// CHECK-LABEL: @two_exits
// CHECK: affine.store %arg2, %arg0[%arg3]
// CHECK: ^bb2:
// CHECK: affine.store %arg2, %arg0[%arg4]
func.func @two_exits(%m: memref<8xi32, 1>, %flag: i1, %k: i32) {
  %g = memref.memory_space_cast %m : memref<8xi32, 1> to memref<8xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      scf.execute_region {
        cf.cond_br %flag, ^left, ^right
      ^left:
        affine.store %k, %g[%i] : memref<8xi32>
        scf.yield
      ^right:
        affine.store %k, %g[%j] : memref<8xi32>
        scf.yield
      }
    }
  }
  return
}

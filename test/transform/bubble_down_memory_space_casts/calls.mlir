// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s --implicit-check-not=memory_space_cast < %t
// RUN: transform-opt %t %apply(all) | diff %t -

!L = memref<8xi32, 3>
!G = memref<8xi32>
!M = memref<8xi32, 1>

// The original keeps serving the caller in the default space.
// CHECK-LABEL: @get(
// CHECK-SAME: memref<8xi32> {arg.tag}, %{{.*}}) -> memref<8xi32> attributes {function.tag}
// CHECK-DAG: @[[LDS:get_[0-9]+]](%arg0: memref<8xi32, 3> {arg.tag}, %{{.*}}) -> memref<8xi32, 3> attributes {function.tag}
// CHECK-DAG: @[[GLOBAL:get_[0-9]+]](%arg0: memref<8xi32, 1> {arg.tag}, %{{.*}}) -> memref<8xi32, 1>
func.func private @get(%m: !G {arg.tag}, %i: index) -> !G attributes {function.tag} {
  %v = memref.load %m[%i] : !G
  return %m : !G
}

// CHECK-LABEL: @three_spaces
// CHECK: %[[A:.*]] = call @[[LDS]](%arg0
// CHECK: %[[B:.*]] = call @[[GLOBAL]](%arg1
// CHECK: call @get(%arg2
// CHECK: call @[[LDS]](%[[A]]
// CHECK: memref.copy %[[A]], %[[B]] : memref<8xi32, 3> to memref<8xi32, 1>
func.func @three_spaces(%l: !L, %m: !M, %n: !G, %i: index) {
  %g = memref.memory_space_cast %l : !L to !G
  %h = memref.memory_space_cast %m : !M to !G
  %a = call @get(%g, %i) : (!G, index) -> !G
  %b = call @get(%h, %i) : (!G, index) -> !G
  %c = call @get(%n, %i) : (!G, index) -> !G
  %d = call @get(%a, %i) : (!G, index) -> !G
  memref.copy %a, %b : !G to !G
  return
}

// Recursion that swaps two spaces needs two versions, which call each other.
// CHECK-LABEL: @swap(%arg0: memref<8xi32, 3>, %arg1: memref<8xi32, 1>
// CHECK: call @[[OTHER:swap_[0-9]+]](%arg1, %arg0
// CHECK: @[[OTHER]](%arg0: memref<8xi32, 1>, %arg1: memref<8xi32, 3>
// CHECK: call @swap(%arg1, %arg0
func.func private @swap(%a: !G, %b: !G, %p: i1) {
  memref.copy %a, %b : !G to !G
  scf.if %p {
    func.call @swap(%b, %a, %p) : (!G, !G, i1) -> ()
  }
  return
}
func.func @recursion(%l: !L, %m: !M, %p: i1) {
  %g = memref.memory_space_cast %l : !L to !G
  %h = memref.memory_space_cast %m : !M to !G
  call @swap(%g, %h, %p) : (!G, !G, i1) -> ()
  return
}

// CHECK-LABEL: @make() -> memref<8xi32, 3>
// CHECK: memref.load {{.*}} : memref<8xi32, 3>
func.func private @make() -> !G {
  %m = memref.alloc() : !L
  %g = memref.memory_space_cast %m : !L to !G
  return %g : !G
}
func.func @cast_in_callee(%i: index) -> i32 {
  %g = call @make() : () -> !G
  %v = memref.load %g[%i] : !G
  return %v : i32
}

// CHECK-LABEL: @forever(%arg0: memref<8xi32, 3>) -> memref<8xi32> {
func.func private @forever(%m: !G) -> !G {
  %r = call @forever(%m) : (!G) -> !G
  return %r : !G
}
func.func @never_returns(%l: !L) -> !G {
  %g = memref.memory_space_cast %l : !L to !G
  %r = call @forever(%g) : (!G) -> !G
  return %r : !G
}

// CHECK-LABEL: @dead_cycle(%arg0: memref<8xi32, 3>)
// CHECK: @dead_partner(%arg0: memref<8xi32, 3>, %arg1: memref<8xi32, 3>)
func.func private @dead_cycle(%l: !L) {
  %g = memref.memory_space_cast %l : !L to !G
  call @dead_partner(%g, %l) : (!G, !L) -> ()
  return
}
func.func private @dead_partner(%g: !G, %l: !L) {
  call @dead_cycle(%l) : (!L) -> ()
  return
}

// A function of the same name in another module is another function.
// CHECK-LABEL: @inner
// CHECK: @make() -> memref<8xi32>{{$}}
module @inner {
  func.func private @make() -> !G
  func.func @caller() {
    %g = call @make() : () -> !G
    return
  }
}

// A copy of a function includes the isolated regions in it.
// CHECK-LABEL: @leaf(%arg0: memref<8xi32, 3>)
// CHECK-COUNT-2: func.call @leaf(%{{.*}}) : (memref<8xi32, 3>)
func.func private @leaf(%g: !G) { return }
func.func private @offload(%unused: !G) {
  omp.target {
    %l = memref.alloca() : !L
    %g = memref.memory_space_cast %l : !L to !G
    func.call @leaf(%g) : (!G) -> ()
    omp.terminator
  }
  return
}
func.func @offload_twice(%l: !L, %n: !G) {
  %g = memref.memory_space_cast %l : !L to !G
  call @offload(%g) : (!G) -> ()
  call @offload(%n) : (!G) -> ()
  return
}

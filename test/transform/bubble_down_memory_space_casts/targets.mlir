// Only the ops marked `target` are targets.
//
// RUN: transform-opt %s --transform-interpreter --remarks-filter-missed=transform-ext --verify-diagnostics \
// RUN:   | FileCheck %s

!Precise = memref<8xi32, 3>
!General = memref<8xi32>

// CHECK-LABEL: @one_access
// CHECK: %[[VIEW:.*]] = memref.assume_alignment %arg0
// CHECK: %[[CAST:.*]] = memref.memory_space_cast %[[VIEW]]
// CHECK: memref.load %[[VIEW]]
// CHECK: memref.store %{{.*}}, %[[CAST]]
// CHECK: memref.dim %[[VIEW]]
func.func @one_access(%m: !Precise, %i: index) {
  %g = memref.memory_space_cast %m : !Precise to !General
  %view = memref.assume_alignment %g, 4 : !General
  %v = memref.load %view[%i] {target} : !General
  memref.store %v, %view[%i] : !General
  %size = memref.dim %view, %i : !General
  return
}

// CHECK-LABEL: @size_stays_a_symbol
// CHECK: %[[VIEW:.*]] = memref.subview %arg0
// CHECK: %[[DYNAMIC:.*]] = memref.cast %[[VIEW]]
// CHECK: memref.dim %[[DYNAMIC]]
func.func @size_stays_a_symbol(%m: !Precise) {
  %c0 = arith.constant 0 : index
  %g = memref.memory_space_cast %m : !Precise to !General
  affine.for %k = 0 to 4 {
    %view = memref.subview %g[0] [4] [1] : !General to memref<4xi32, strided<[1]>>
    %v = memref.load %view[%k] {target} : memref<4xi32, strided<[1]>>
    %dynamic = memref.cast %view : memref<4xi32, strided<[1]>> to memref<?xi32>
    %size = memref.dim %dynamic, %c0 : memref<?xi32>
    affine.for %j = 0 to %size { }
  }
  return
}

// CHECK-LABEL: @one_loop
// CHECK: %[[G:.*]] = memref.memory_space_cast %arg0
// CHECK: memref.assume_alignment %[[G]]
// CHECK: %[[R:.*]] = scf.for {{.*}} = %arg0) -> (memref<8xi32, 3>)
// CHECK: %[[CAST:.*]] = memref.memory_space_cast %[[R]]
// CHECK: memref.copy %[[CAST]]
func.func @one_loop(%m: !Precise, %i: index) {
  %g = memref.memory_space_cast %m : !Precise to !General
  %view = memref.assume_alignment %g, 4 : !General
  %r = scf.for %k = %i to %i step %i iter_args(%a = %g) -> !General {
    scf.yield %a : !General
  } {target}
  memref.copy %r, %view : !General to !General
  return
}

// CHECK-LABEL: @loop_around_the_target
// CHECK: scf.for {{.*}} -> (memref<8xi32>)
// CHECK: memref.load {{.*}} : memref<8xi32>
func.func @loop_around_the_target(%m: !Precise, %i: index) {
  %g = memref.memory_space_cast %m : !Precise to !General
  %r = scf.for %k = %i to %i step %i iter_args(%a = %g) -> !General {
    %v = memref.load %a[%k] {target} : !General
    scf.yield {target} %g : !General
  }
  return
}

// CHECK-LABEL: @one_cast
// CHECK-NEXT: %[[OTHER:.*]] = memref.memory_space_cast %arg0
// CHECK-NEXT: %[[S:.*]] = arith.select %arg1, %arg0, %arg0
// CHECK-NEXT: memref.copy %[[S]], %[[OTHER]]
func.func @one_cast(%m: !Precise, %p: i1) {
  %g = memref.memory_space_cast %m {target} : !Precise to !General
  %other = memref.memory_space_cast %m : !Precise to !General
  %s = arith.select %p, %g, %g : !General
  memref.copy %s, %other : !General to !General
  return
}

// CHECK-LABEL: @kernel_launch
// CHECK: memref.load %arg0
func.func @kernel_launch(%m: !Precise, %n: index) {
  %g = memref.memory_space_cast %m : !Precise to !General
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %v = memref.load %g[%tx] : !General
    gpu.terminator
  } {target}
  return
}

// CHECK: @all_in_targets(%arg0: memref<8xi32, 3>)
// CHECK: @called_from_outside(%arg0: memref<8xi32>)
// CHECK: @outside(%arg0: memref<8xi32>)
func.func private @all_in_targets(%g: !General) attributes {target} { return }
func.func private @called_from_outside(%g: !General) attributes {target} { return }
func.func private @outside(%g: !General) {
  call @called_from_outside(%g) : (!General) -> ()
  return
}
func.func @functions(%m: !Precise) attributes {target} {
  %g = memref.memory_space_cast %m : !Precise to !General
  call @all_in_targets(%g) : (!General) -> ()
  // expected-remark @below {{it has a use other than a call in the target}}
  call @called_from_outside(%g) : (!General) -> ()
  // expected-remark @below {{the function is outside the target}}
  call @outside(%g) : (!General) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match attributes{target} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.ext.bubble_down_memory_space_casts %targets : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

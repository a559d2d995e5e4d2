// RUN: transform-opt %s %apply(patterns) | FileCheck %s
// RUN: %plugin-opt %s %apply(patterns) | FileCheck %s

!Precise = memref<8xi32>
!General = memref<?xi32>

// CHECK-LABEL: @views_and_accesses
// CHECK-NEXT: %[[VIEW:.*]] = memref.expand_shape %arg0{{.*}} memref<4x2xi32>
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %[[VIEW]]
// CHECK-NEXT: memref.load %[[VIEW]]
// CHECK-NEXT: linalg.fill ins(%{{.*}}) outs(%arg0
// CHECK-NEXT: return %[[CAST]]
func.func @views_and_accesses(%m: !Precise, %i: index) -> memref<?x2xi32> {
  %g = memref.cast %m : !Precise to !General
  %view = memref.expand_shape %g [[0, 1]] output_shape [%i, 2] : !General into memref<?x2xi32>
  %v = memref.load %view[%i, %i] : memref<?x2xi32>
  linalg.fill ins(%v : i32) outs(%g : !General)
  return %view : memref<?x2xi32>
}

// CHECK-LABEL: @merges_stay
// CHECK: arith.select {{.*}} : memref<?xi32>
func.func @merges_stay(%m: !Precise, %n: !Precise, %p: i1) -> !General {
  %g = memref.cast %m : !Precise to !General
  %h = memref.cast %n : !Precise to !General
  %s = arith.select %p, %g, %h : !General
  return %s : !General
}

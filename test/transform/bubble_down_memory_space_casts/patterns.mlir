// RUN: transform-opt %s %apply(patterns) | FileCheck %s
// RUN: %plugin-opt %s %apply(patterns) | FileCheck %s

!Precise = memref<8xi32, 3>
!General = memref<8xi32>

// CHECK-LABEL: @views_and_accesses
// CHECK-NEXT: %[[VIEW:.*]] = memref.subview %arg0{{.*}} memref<4xi32, strided<[2]>, 3>
// CHECK-NEXT: %[[CAST:.*]] = memref.memory_space_cast %[[VIEW]]
// CHECK-NEXT: memref.load %[[VIEW]]
// CHECK-NEXT: linalg.fill ins(%{{.*}}) outs(%arg0
// CHECK-NEXT: return %[[CAST]]
func.func @views_and_accesses(%m: !Precise, %i: index) -> memref<4xi32, strided<[2]>> {
  %g = memref.memory_space_cast %m : !Precise to !General
  %view = memref.subview %g[0] [4] [2] : !General to memref<4xi32, strided<[2]>>
  %v = memref.load %view[%i] : memref<4xi32, strided<[2]>>
  linalg.fill ins(%v : i32) outs(%g : !General)
  return %view : memref<4xi32, strided<[2]>>
}

// CHECK-LABEL: @merges_stay
// CHECK: arith.select {{.*}} : memref<8xi32>
func.func @merges_stay(%m: !Precise, %n: !Precise, %p: i1) -> !General {
  %g = memref.memory_space_cast %m : !Precise to !General
  %h = memref.memory_space_cast %n : !Precise to !General
  %s = arith.select %p, %g, %h : !General
  return %s : !General
}

// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s --implicit-check-not=memref.cast < %t
// RUN: transform-opt %t %apply(all) | diff %t -

// The callers agree on the first argument only.
// CHECK-LABEL: @pick(%arg0: memref<4xf32>, %arg1: memref<?xf32>, %arg2: i1) -> memref<4xf32>
// CHECK: func.call @pick(%arg0, %arg1
// CHECK-NOT: func.func private
func.func private @pick(%a: memref<?xf32>, %b: memref<?xf32>, %p: i1) -> memref<?xf32> {
  %r = scf.if %p -> memref<?xf32> {
    %deeper = func.call @pick(%a, %b, %p) : (memref<?xf32>, memref<?xf32>, i1) -> memref<?xf32>
    scf.yield %deeper : memref<?xf32>
  } else {
    scf.yield %a : memref<?xf32>
  }
  return %r : memref<?xf32>
}

// CHECK-LABEL: @caller
// CHECK-COUNT-2: memref.cast
// CHECK: memref.copy {{.*}} : memref<4xf32> to memref<4xf32>
func.func @caller(%m: memref<4xf32>, %n: memref<8xf32>, %p: i1) {
  %d = memref.cast %m : memref<4xf32> to memref<?xf32>
  %e = memref.cast %n : memref<8xf32> to memref<?xf32>
  %x = call @pick(%d, %d, %p) : (memref<?xf32>, memref<?xf32>, i1) -> memref<?xf32>
  %y = call @pick(%d, %e, %p) : (memref<?xf32>, memref<?xf32>, i1) -> memref<?xf32>
  memref.copy %x, %y : memref<?xf32> to memref<?xf32>
  return
}

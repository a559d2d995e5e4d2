// RUN: transform-opt %s %apply(patterns) | FileCheck %s
// RUN: %plugin-opt %s %apply(patterns) | FileCheck %s

func.func private @change(memref<8xf32>)

// CHECK-LABEL: func @arguments_and_allocations
// CHECK: %[[SHIFT:.*]] = arith.index_cast
// CHECK: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: affine.load %{{.*}}[%[[I]] + symbol(%[[SHIFT]])] {user.tag}
// CHECK-NEXT: affine.store %{{.*}}[%[[I]] floordiv 2]
func.func @arguments_and_allocations(%a: memref<?xf32>, %by: i32) -> memref<8xf32> {
  %c2 = arith.constant 2 : index
  %b = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %shift = arith.index_cast %by : i32 to index
    %from = arith.addi %i, %shift : index
    %x = memref.load %a[%from] {user.tag} : memref<?xf32>
    %to = arith.divsi %i, %c2 : index
    memref.store %x, %b[%to] : memref<8xf32>
  }
  call @change(%b) : (memref<8xf32>) -> ()
  return %b : memref<8xf32>
}

// CHECK-LABEL: func @view
// CHECK: memref.load
// CHECK: memref.store
func.func @view(%a: memref<9xf32>) {
  %b = memref.subview %a[1] [8] [1] : memref<9xf32> to memref<8xf32, strided<[1], offset: 1>>
  affine.for %i = 0 to 8 {
    %x = memref.load %a[%i] : memref<9xf32>
    memref.store %x, %b[%i] : memref<8xf32, strided<[1], offset: 1>>
  }
  return
}

// CHECK-LABEL: func @call_in_loop
// CHECK: memref.load
func.func @call_in_loop(%a: memref<8xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %x = memref.load %a[%n] : memref<8xf32>
    vector.print %x : f32
    func.call @change(%a) : (memref<8xf32>) -> ()
  }
  return
}

// CHECK-LABEL: func @affine_vector
// CHECK: memref.load
func.func @affine_vector(%a: memref<8xf32>, %v: vector<4xf32>, %n: index) -> f32 {
  affine.vector_store %v, %a[0] : memref<8xf32>, vector<4xf32>
  %x = memref.load %a[%n] : memref<8xf32>
  return %x : f32
}

// CHECK-LABEL: func @loops_stay
// CHECK: scf.for
// CHECK-NEXT: memref.store
func.func @loops_stay(%a: memref<?xf32>, %x: f32, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    memref.store %x, %a[%i] : memref<?xf32>
  }
  return
}

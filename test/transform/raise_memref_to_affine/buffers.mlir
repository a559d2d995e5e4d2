// RUN: transform-opt %s %apply(raise-all) | FileCheck %s

func.func private @make() -> memref<8xf32>
func.func private @show(memref<*xf32>)
memref.global @table : memref<8xf32> = dense<0.0>

// A view that moves with the loop is a different memref in each iteration.
// CHECK-LABEL: func @tile_view
// CHECK-NEXT: affine.for %[[T:.*]] = 0 to 64 step 8
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: affine.store %{{.*}}, %arg0[%[[T]] + %[[I]], symbol(%arg2)]
func.func @tile_view(%a: memref<64x4xf32>, %x: f32, %column: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  scf.for %t = %c0 to %c64 step %c8 {
    %tile = memref.subview %a[%t, %column] [8, 1] [1, 1] : memref<64x4xf32> to memref<8xf32, strided<[4], offset: ?>>
    scf.for %i = %c0 to %c8 step %c1 {
      memref.store %x, %tile[%i] : memref<8xf32, strided<[4], offset: ?>>
    }
  }
  return
}

// CHECK-LABEL: func @views_that_are_only_read
// CHECK: %[[VIEW:.*]] = memref.cast
// CHECK: affine.load %arg0
// CHECK: affine.load %[[VIEW]]
func.func @views_that_are_only_read(%a: memref<8xf32>, %i: index) {
  %view = memref.cast %a : memref<8xf32> to memref<?xf32>
  %x = memref.load %a[%i] : memref<8xf32>
  %y = memref.load %view[%i] : memref<?xf32>
  return
}

// CHECK-LABEL: func @only_one_view
// CHECK: %[[VIEW:.*]] = memref.assume_alignment
// CHECK: affine.store %{{.*}}, %[[VIEW]]
func.func @only_one_view(%a: memref<8xf32>, %x: f32) {
  %view = memref.assume_alignment %a, 64 : memref<8xf32>
  affine.for %i = 0 to 8 {
    memref.store %x, %view[%i] : memref<8xf32>
  }
  %any = memref.cast %a : memref<8xf32> to memref<*xf32>
  call @show(%any) : (memref<*xf32>) -> ()
  return
}

// CHECK-LABEL: func @global_fetched_in_loops
// CHECK-NEXT: %[[TABLE:.*]] = memref.get_global
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store %{{.*}}, %[[TABLE]]
// CHECK: affine.for
// CHECK-NEXT: affine.load %[[TABLE]]
func.func @global_fetched_in_loops(%x: f32) {
  affine.for %i = 0 to 8 {
    %table = memref.get_global @table : memref<8xf32>
    memref.store %x, %table[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %table = memref.get_global @table : memref<8xf32>
    %y = memref.load %table[%i] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: func @private_allocation
// CHECK: affine.load
// CHECK: affine.store %{{.*}}[] : memref<f32>
func.func @private_allocation() {
  %unknown = call @make() : () -> memref<8xf32>
  affine.for %i = 0 to 8 {
    %scalar = memref.alloca() : memref<f32>
    %x = memref.load %unknown[%i] : memref<8xf32>
    memref.store %x, %scalar[] : memref<f32>
  }
  return
}

// CHECK-LABEL: func @distinct_arguments
// CHECK: affine.load
// CHECK: affine.store
func.func @distinct_arguments(%a: memref<8xf32>, %b: memref<8xf32>, %i: index) {
  %x = memref.load %a[%i] : memref<8xf32>
  memref.store %x, %b[%i] : memref<8xf32>
  call @distinct_arguments(%b, %a, %i) : (memref<8xf32>, memref<8xf32>, index) -> ()
  return
}

// CHECK-LABEL: func @vector_loop_and_scalar_rest
// CHECK: affine.vector_load %arg0[%[[I:.*]] + 4]
// CHECK: affine.vector_store %{{.*}}, %arg0[%[[I]]]
// CHECK: affine.store
func.func @vector_loop_and_scalar_rest(%a: memref<19xf32>, %x: f32) {
  %view = memref.subview %a[4] [15] [1] : memref<19xf32> to memref<15xf32, strided<[1], offset: 4>>
  affine.for %i = 0 to 12 step 4 {
    %v = vector.load %view[%i] : memref<15xf32, strided<[1], offset: 4>>, vector<4xf32>
    vector.store %v, %a[%i] : memref<19xf32>, vector<4xf32>
  }
  affine.for %i = 16 to 19 {
    memref.store %x, %a[%i] : memref<19xf32>
  }
  return
}

// CHECK-LABEL: func @overlapping_reads
// CHECK: affine.vector_load
func.func @overlapping_reads(%a: memref<19xf32>) {
  affine.for %i = 0 to 12 {
    %v = vector.load %a[%i] : memref<19xf32>, vector<4xf32>
  }
  return
}

// No loop can hoist this load over the call.
// CHECK-LABEL: func @printed_global
// CHECK: affine.load
func.func private @print(f32)
func.func @printed_global() {
  %table = memref.get_global @table : memref<8xf32>
  affine.for %i = 0 to 8 {
    %x = memref.load %table[%i] : memref<8xf32>
    func.call @print(%x) : (f32) -> ()
  }
  return
}

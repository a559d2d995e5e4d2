// RUN: transform-opt %s --allow-unregistered-dialect --split-input-file \
// RUN:   --ext-raise-memref-to-affine=raise-loops | FileCheck %s

// An unknown op may give its region a meaning, so nothing is hoisted from it.
// CHECK-LABEL: func @unregistered
// CHECK: "user.region"
// CHECK-NEXT: gpu.thread_id
// CHECK-NEXT: memref.store
// CHECK-NEXT: affine.store %{{.*}}[symbol(%{{.*}}) * 2]
func.func @unregistered(%a: memref<8xf32>, %x: f32, %n: index) {
  "user.region"() ({
    %id = gpu.thread_id x
    memref.store %x, %a[%id] : memref<8xf32>
    %twice = arith.addi %n, %n : index
    memref.store %x, %a[%twice] : memref<8xf32>
    "user.end"() : () -> ()
  }) : () -> ()
  return
}

// -----

// A module's body is a graph: values may be used first, and by their own ops.
// CHECK: affine.load %{{.*}}[symbol(%[[LATER:.*]]) * 2]
// CHECK-NEXT: %[[LATER]] = affine.load %{{.*}}[symbol(%[[LATER]])]
%x = memref.load %a[%twice] : memref<8xindex>
%twice = arith.addi %later, %later : index
%later = memref.load %a[%later] : memref<8xindex>
%a = memref.alloc() : memref<8xindex>

// -----

// CHECK-LABEL: func @blocks_out_of_order
// CHECK: affine.store %{{.*}}[%{{.*}} + symbol(%[[CAST:.*]])]
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK-NEXT: %[[CAST]] = arith.index_cast %[[LOADED]]
func.func @blocks_out_of_order(%a: memref<8xf32>, %b: memref<i16>, %x: f32) {
  cf.br ^first
^second:
  affine.for %i = 0 to 4 {
    %shift = arith.index_cast %loaded : i16 to index
    %at = arith.addi %i, %shift : index
    memref.store %x, %a[%at] : memref<8xf32>
  }
  return
^first:
  %loaded = memref.load %b[] : memref<i16>
  cf.br ^second
}

// -----

// CHECK-LABEL: func @extreme_loops
// CHECK: affine.for %[[I:.*]] = 8 to -8
// CHECK-NEXT: affine.store
// CHECK: affine.for %[[J:.*]] = -9223372036854775807 to 9223372036854775807 step 9223372036854775807
// CHECK-NEXT: affine.store %{{.*}}[%[[J]] floordiv 8]
// CHECK: scf.for {{.*}} : i128
func.func @extreme_loops(%a: memref<?xf32>, %x: f32, %wide: i128) {
  %c8 = arith.constant 8 : index
  %minus = arith.constant -8 : index
  %most = arith.constant 9223372036854775807 : index
  %least = arith.constant -9223372036854775807 : index
  scf.for %i = %c8 to %minus step %c8 {
    %q = arith.divui %i, %c8 : index
    memref.store %x, %a[%q] : memref<?xf32>
  }
  scf.for %j = %least to %most step %most {
    %q = arith.floordivsi %j, %c8 : index
    memref.store %x, %a[%q] : memref<?xf32>
  }
  %one = arith.constant 1 : i128
  scf.for %k = %one to %wide step %one : i128 {
  }
  return
}

// -----

// CHECK-LABEL: func @odd_shapes
// CHECK: vector.store {{.*}} vector<f32>
// CHECK: vector.store {{.*}} vector<[4]xf32>
// CHECK: affine.store %{{.*}}[symbol(%{{.*}})] : memref<8xf32, strided<[-1], offset: 7>>
func.func @odd_shapes(%a: memref<f32>, %b: memref<?xf32>, %any: memref<*xf32>,
                      %v: vector<f32>, %w: vector<[4]xf32>, %x: f32, %i: index) {
  vector.store %v, %a[] : memref<f32>, vector<f32>
  vector.store %w, %b[%i] : memref<?xf32>, vector<[4]xf32>
  %back = memref.cast %any : memref<*xf32> to memref<8xf32, strided<[-1], offset: 7>>
  memref.store %x, %back[%i] : memref<8xf32, strided<[-1], offset: 7>>
  return
}

// -----

// Inside loops that are not affine, symbols and inner loops still raise.
// CHECK-LABEL: func @other_loops
// CHECK: scf.forall
// CHECK-NEXT: memref.subview
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store
func.func @other_loops(%a: memref<64xf32>, %x: f32, %n: index) {
  %c1 = arith.constant 1 : index
  scf.forall (%t) in (8) {
    %tile = memref.subview %a[%t] [8] [8] : memref<64xf32> to memref<8xf32, strided<[8], offset: ?>>
    scf.for %i = %c1 to %n step %c1 {
      memref.store %x, %tile[%i] : memref<8xf32, strided<[8], offset: ?>>
    }
  }
  return
}

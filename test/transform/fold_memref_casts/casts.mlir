// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s --implicit-check-not=memref.cast < %t
// RUN: transform-opt %t %apply(all) | diff %t -

// CHECK-LABEL: @forgets_the_rank
// CHECK: memref.rank %arg0
// CHECK: memref.dim %arg0
// CHECK: memref.copy %arg0, %arg0
// CHECK: memref.reinterpret_cast %arg0
func.func @forgets_the_rank(%m: memref<4xf32>, %i: index) {
  %u = memref.cast %m : memref<4xf32> to memref<*xf32>
  %rank = memref.rank %u : memref<*xf32>
  %size = memref.dim %u, %i : memref<*xf32>
  memref.copy %u, %u : memref<*xf32> to memref<*xf32>
  %r = memref.reinterpret_cast %u to offset: [0], sizes: [2], strides: [1] : memref<*xf32> to memref<2xf32>
  return
}

// CHECK-LABEL: @restores_a_part
// CHECK: linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<4x8xf32>)
func.func @restores_a_part(%m: memref<4x8xf32>, %v: f32) {
  %d = memref.cast %m : memref<4x8xf32> to memref<?x?xf32>
  %e = memref.cast %d : memref<?x?xf32> to memref<4x?xf32>
  linalg.fill ins(%v : f32) outs(%e : memref<4x?xf32>)
  return
}

// CHECK-LABEL: @adds_what_is_not_known
// CHECK: %[[E:.*]] = memref.cast %arg0 : memref<4x?xf32> to memref<4x8xf32>
// CHECK: return %[[E]]
func.func @adds_what_is_not_known(%m: memref<4x?xf32>) -> memref<4x8xf32> {
  %d = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %e = memref.cast %d : memref<?x?xf32> to memref<4x8xf32>
  return %e : memref<4x8xf32>
}

// CHECK-LABEL: @contiguous_source
// CHECK: vector.load %arg0
func.func @contiguous_source(%m: memref<4x8xf32, strided<[8, 1]>>, %i: index) {
  %d = memref.cast %m : memref<4x8xf32, strided<[8, 1]>> to memref<?x?xf32>
  %v = vector.load %d[%i, %i] : memref<?x?xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: @layout_without_strides
// CHECK: affine.load %arg0
#tiled = affine_map<(i) -> (i floordiv 4, i mod 4)>
func.func @layout_without_strides(%m: memref<8xf32, #tiled>) {
  %d = memref.cast %m : memref<8xf32, #tiled> to memref<?xf32, #tiled>
  %v = affine.load %d[0] : memref<?xf32, #tiled>
  return
}

// The loop has no one type, but a cast of its result still forgets.
// CHECK-LABEL: @after_a_mixed_merge
// CHECK-COUNT-2: memref.cast
// CHECK: scf.for {{.*}} -> (memref<4x?xf32>)
// CHECK: arith.select {{.*}} : memref<4x?xf32>
func.func @after_a_mixed_merge(%m: memref<4x8xf32>, %n: memref<4x9xf32>, %o: memref<4x?xf32>, %i: index, %p: i1) {
  %a = memref.cast %m : memref<4x8xf32> to memref<4x?xf32>
  %b = memref.cast %n : memref<4x9xf32> to memref<4x?xf32>
  %r = scf.for %k = %i to %i step %i iter_args(%x = %a) -> memref<4x?xf32> {
    scf.yield %b : memref<4x?xf32>
  }
  %d = memref.cast %r : memref<4x?xf32> to memref<?x?xf32>
  %e = memref.cast %o : memref<4x?xf32> to memref<?x?xf32>
  %s = arith.select %p, %d, %e : memref<?x?xf32>
  return
}

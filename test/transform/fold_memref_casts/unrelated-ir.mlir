// Nothing here is a candidate, so nothing is folded, moved, erased or refused.
//
// RUN: transform-opt %s -o %t
// RUN: transform-opt %s %apply(require-all) | diff %t -

func.func @unit_stride(%m: memref<8xi32, strided<[?]>, 1>, %i: index) -> vector<4xi32> {
  %g = memref.memory_space_cast %m : memref<8xi32, strided<[?]>, 1> to memref<8xi32, strided<[?]>>
  %u = memref.cast %g : memref<8xi32, strided<[?]>> to memref<8xi32>
  %v = vector.load %u[%i] : memref<8xi32>, vector<4xi32>
  return %v : vector<4xi32>
}

// The strides look alike, but the identity layout also promises contiguity.
func.func @promises_contiguity(%m: memref<?x?xf32, strided<[?, 1]>>, %i: index) -> f32 {
  %d = memref.cast %m : memref<?x?xf32, strided<[?, 1]>> to memref<?x?xf32>
  %v = memref.load %d[%i, %i] : memref<?x?xf32>
  return %v : f32
}

func.func @rows(%m: memref<?x?x?x?xi32>, %rows: index, %cols: index) -> index {
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0, 0] [1, %rows, 1, %cols] [1, 1, 1, 1] : memref<?x?x?x?xi32> to memref<1x?x?xi32, strided<[?, ?, 1]>>
  %d = memref.dim %s, %c1 : memref<1x?x?xi32, strided<[?, ?, 1]>>
  return %d : index
}

func.func @no_casts(%m: memref<8xi32>, %x: i32, %flag: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero {user.tag} : i32
  %unused = memref.load %m[%c0] : memref<8xi32>
  cf.cond_br %flag, ^left, ^right
^left:
  %one = arith.constant 1 : i32
  memref.store %one, %m[%c0] : memref<8xi32>
  return %same : i32
^right:
  %two = arith.constant 2 : i32
  memref.store %two, %m[%c0] : memref<8xi32>
  return %same : i32
}

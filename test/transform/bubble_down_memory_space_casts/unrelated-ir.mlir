// Nothing here is a candidate, so nothing is folded, moved, erased or refused.
//
// RUN: transform-opt %s -o %t
// RUN: transform-opt %s %apply(require-all) | diff %t -

func.func @narrow(%m: memref<8xi32>, %n: memref<8xi32, 4>, %i: index) -> (i32, i32) {
  %s = memref.memory_space_cast %m : memref<8xi32> to memref<8xi32, 3>
  %v = memref.load %s[%i] : memref<8xi32, 3>
  %t = memref.memory_space_cast %n : memref<8xi32, 4> to memref<8xi32, 1>
  %w = memref.load %t[%i] : memref<8xi32, 1>
  return %v, %w : i32, i32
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

func.func @unused_cast(%m: memref<8xi32, 3>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  return
}

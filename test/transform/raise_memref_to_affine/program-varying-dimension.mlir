// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-parallelize \
// RUN:   | FileCheck %s --implicit-check-not=affine.parallel

// %d changes with %i and is no symbol: each iteration writes %A[4].

// CHECK-LABEL: func @kernel
// CHECK: memref.store
// CHECK-LABEL: func @main

// OUT: ( 0, 1, 2, 3, 3, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>) {
  %S = memref.alloca() : memref<4x3x2x1xi8>
  affine.for %i = 0 to 4 {
    %d = memref.dim %S, %i : memref<4x3x2x1xi8>
    %j = arith.addi %i, %d : index
    %w = arith.index_cast %i : index to i32
    memref.store %w, %A[%j] : memref<8xi32>
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi32>
  %A = memref.alloc() : memref<8xi32>
  vector.store %iota, %A[%zero] : memref<8xi32>, vector<8xi32>
  call @kernel(%A) : (memref<8xi32>) -> ()
  %out = vector.load %A[%zero] : memref<8xi32>, vector<8xi32>
  vector.print %out : vector<8xi32>
  return
}

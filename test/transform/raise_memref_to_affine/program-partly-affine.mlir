// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-scalrep | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-loop-invariant-code-motion | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-parallelize \
// RUN:   | FileCheck %s --implicit-check-not=affine.parallel

// Later passes see the store that stays.

// CHECK-LABEL: func @kernel
// CHECK: affine.store
// CHECK: affine.load
// CHECK: memref.store
// CHECK-LABEL: func @main

// OUT: ( 200, 400, 2, 3 )

func.func @kernel(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 100 : i32
  memref.store %k, %A[%c0] : memref<4xi32>
  affine.for %i = 0 to 2 {
    %sq = arith.muli %i, %i : index
    %v = memref.load %A[%c0] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %A[%sq] : memref<4xi32>
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %A = memref.alloc() : memref<4xi32>
  vector.store %iota, %A[%zero] : memref<4xi32>, vector<4xi32>
  call @kernel(%A) : (memref<4xi32>) -> ()
  %out = vector.load %A[%zero] : memref<4xi32>, vector<4xi32>
  vector.print %out : vector<4xi32>
  return
}

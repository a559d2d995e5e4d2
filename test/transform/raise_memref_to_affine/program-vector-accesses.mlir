// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-scalrep | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// Vectors that tile a buffer are identical or disjoint.

// CHECK-LABEL: func @kernel
// CHECK: affine.vector_load %{{.*}}[%{{.*}} * 4]
// CHECK: affine.vector_store %{{.*}}[%{{.*}} * 4]
// CHECK-LABEL: func @main

// OUT: ( 0, 2, 4, 6, 8, 10, 12, 14 )

func.func @kernel(%A: memref<8xi32>) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to 2 {
    %j = arith.muli %i, %c4 : index
    %v = vector.load %A[%j] : memref<8xi32>, vector<4xi32>
    %w = arith.addi %v, %v : vector<4xi32>
    vector.store %w, %A[%j] : memref<8xi32>, vector<4xi32>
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

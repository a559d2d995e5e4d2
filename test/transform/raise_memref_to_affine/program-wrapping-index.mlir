// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-parallelize \
// RUN:   | FileCheck %s --implicit-check-not=affine.parallel

// The multiplication wraps, so each iteration writes %A[0]. Maps do not wrap.

// CHECK-LABEL: func @kernel
// CHECK: memref.store
// CHECK-LABEL: func @main

// OUT: ( 8, 1, 2, 3 )

func.func @kernel(%A: memref<4xi32>) {
  %big = arith.constant 4611686018427387904 : index
  affine.for %i = 0 to 12 step 4 {
    %j = arith.muli %i, %big : index
    %w = arith.index_cast %i : index to i32
    memref.store %w, %A[%j] : memref<4xi32>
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

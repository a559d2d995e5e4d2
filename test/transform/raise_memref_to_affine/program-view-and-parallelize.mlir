// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-parallelize \
// RUN:   | FileCheck %s --implicit-check-not=affine.parallel

// %B[i] is %A[i + 1], so the loop carries a dependence.

// CHECK-LABEL: func @kernel
// CHECK: affine.load %arg0[%[[I:.*]]]
// CHECK: affine.store %{{.*}}, %arg0[%[[I]] + 1]
// CHECK-LABEL: func @main

// OUT: ( 0, 0, 0, 0, 0, 0, 0, 0, 0 )

func.func @kernel(%A: memref<9xi32>) {
  %B = memref.subview %A[1] [8] [1] : memref<9xi32> to memref<8xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 8 {
    %v = memref.load %A[%i] : memref<9xi32>
    memref.store %v, %B[%i] : memref<8xi32, strided<[1], offset: 1>>
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8]> : vector<9xi32>
  %A = memref.alloc() : memref<9xi32>
  vector.store %iota, %A[%zero] : memref<9xi32>, vector<9xi32>
  call @kernel(%A) : (memref<9xi32>) -> ()
  %out = vector.load %A[%zero] : memref<9xi32>, vector<9xi32>
  vector.print %out : vector<9xi32>
  return
}

// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-loop-fusion | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// %B is a view of %A. On their root, fusion sees the dependence.

// CHECK-LABEL: func @kernel
// CHECK-NOT: subview
// CHECK: affine.load %arg0[%{{.*}} + 1]
// CHECK-LABEL: func @main

// OUT: ( 100, 100, 100, 100, 4, 5, 6, 7, 200, 200, 200, 104 )

func.func @kernel(%A: memref<12xi32>) {
  %c8 = arith.constant 8 : index
  %B = memref.subview %A[1] [4] [1] : memref<12xi32> to memref<4xi32, strided<[1], offset: 1>>
  %C = memref.alloc() : memref<4xi32>
  %k = arith.constant 100 : i32
  affine.for %i = 0 to 4 {
    memref.store %k, %A[%i] : memref<12xi32>
    memref.store %k, %C[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %b = memref.load %B[%i] : memref<4xi32, strided<[1], offset: 1>>
    %c = memref.load %C[%i] : memref<4xi32>
    %s = arith.addi %b, %c : i32
    %j = arith.addi %i, %c8 : index
    memref.store %s, %A[%j] : memref<12xi32>
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : vector<12xi32>
  %A = memref.alloc() : memref<12xi32>
  vector.store %iota, %A[%zero] : memref<12xi32>, vector<12xi32>
  call @kernel(%A) : (memref<12xi32>) -> ()
  %out = vector.load %A[%zero] : memref<12xi32>, vector<12xi32>
  vector.print %out : vector<12xi32>
  return
}

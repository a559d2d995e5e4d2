// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-scalrep | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// Scalar replacement would take an affine vector store to miss element 1.

// CHECK-LABEL: func @kernel
// CHECK: affine.store
// CHECK: vector.store
// CHECK: affine.load
// CHECK-LABEL: func @main

// OUT: 7
// OUT-NEXT: ( 7, 7, 7, 7 )

func.func @kernel(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %old = arith.constant 99 : i32
  %sevens = arith.constant dense<7> : vector<4xi32>
  memref.store %old, %A[%c1] : memref<4xi32>
  vector.store %sevens, %A[%c0] : memref<4xi32>, vector<4xi32>
  %x = memref.load %A[%c1] : memref<4xi32>
  vector.print %x : i32
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %A = memref.alloc() : memref<4xi32>
  vector.store %iota, %A[%c0] : memref<4xi32>, vector<4xi32>
  call @kernel(%A) : (memref<4xi32>) -> ()
  %out = vector.load %A[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %out : vector<4xi32>
  return
}

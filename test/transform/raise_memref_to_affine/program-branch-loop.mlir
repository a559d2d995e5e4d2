// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-scalrep | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// A loop made of branches does not let a store be forwarded around it.

// CHECK-LABEL: func @kernel
// CHECK: affine.store
// CHECK: affine.load
// CHECK: affine.store
// CHECK-LABEL: func @main

// OUT: ( 16, 1, 2, 3 )

func.func @kernel(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  memref.store %one, %A[%c0] : memref<4xi32>
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %v = memref.load %A[%c0] : memref<4xi32>
  %w = arith.addi %v, %v : i32
  memref.store %w, %A[%c0] : memref<4xi32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %c4 : index
  cf.cond_br %more, ^loop(%next : index), ^exit
^exit:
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

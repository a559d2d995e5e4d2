// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-loop-invariant-code-motion | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// On one fetch of the global, the load is not taken for loop-invariant.

// CHECK-LABEL: func @kernel
// CHECK: %[[G:.*]] = memref.get_global
// CHECK-NEXT: affine.for
// CHECK: affine.load %[[G]][1]
// CHECK: affine.store %{{.*}}, %[[G]][1]
// CHECK-LABEL: func @main

// OUT: ( 0, 16, 2, 3 )

memref.global "private" @g : memref<4xi32> = uninitialized
func.func @kernel() {
  %A = memref.get_global @g : memref<4xi32>
  %B = memref.get_global @g : memref<4xi32>
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %x = memref.load %B[%c1] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %A[%c1] : memref<4xi32>
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %A = memref.get_global @g : memref<4xi32>
  vector.store %iota, %A[%c0] : memref<4xi32>, vector<4xi32>
  call @kernel() : () -> ()
  %out = vector.load %A[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %out : vector<4xi32>
  return
}

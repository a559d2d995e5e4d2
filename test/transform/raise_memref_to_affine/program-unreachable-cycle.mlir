// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t

// An unreachable block may define a value in terms of itself.

// CHECK-LABEL: func @dead
// CHECK: memref.load

func.func @dead(%A: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  return %zero : i32
^unreachable:
  %x = arith.addi %x, %c1 : index
  %v = memref.load %A[%x] : memref<4xi32>
  return %v : i32
}

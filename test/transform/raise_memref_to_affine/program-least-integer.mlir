// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --canonicalize | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// A map that holds INT64_MIN prints as text that does not parse.

// CHECK-LABEL: func @kernel
// CHECK: memref.load
// CHECK-LABEL: func @main

// OUT: 0
// OUT-NEXT: 1
// OUT-NEXT: 2
// OUT-NEXT: 3
// OUT-NEXT: ( 0, 1, 2, 3 )

func.func @kernel(%A: memref<4xi32>, %n: index) {
  affine.for %i = 0 to 4 {
    %min = arith.constant -9223372036854775808 : index
    %j = arith.addi %i, %min : index
    %k = arith.addi %j, %n : index
    %k_v = memref.load %A[%k] : memref<4xi32>
    vector.print %k_v : i32
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %A = memref.alloc() : memref<4xi32>
  vector.store %iota, %A[%zero] : memref<4xi32>, vector<4xi32>
  %n = arith.constant -9223372036854775808 : index
  call @kernel(%A, %n) : (memref<4xi32>, index) -> ()
  %out = vector.load %A[%zero] : memref<4xi32>, vector<4xi32>
  vector.print %out : vector<4xi32>
  return
}

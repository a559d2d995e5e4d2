// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// The i8 multiplication wraps, so the index is not %i.

// CHECK-LABEL: func @kernel
// CHECK: memref.load
// CHECK-LABEL: func @main

// OUT: 0
// OUT-NEXT: 1
// OUT-NEXT: 2
// OUT-NEXT: 3
// OUT-NEXT: 0
// OUT-NEXT: 1
// OUT-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>) {
  %c64 = arith.constant 64 : index
  affine.for %i = 0 to 6 {
    %k = arith.constant 64 : i8
    %a = arith.index_cast %i : index to i8
    %b = arith.muli %a, %k : i8
    %s = arith.index_castui %b : i8 to index
    %j = arith.divui %s, %c64 : index
    %j_v = memref.load %A[%j] : memref<8xi32>
    vector.print %j_v : i32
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

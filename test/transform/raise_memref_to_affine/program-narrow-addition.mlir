// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// %i fits in i32 and the addition does not wrap.

// CHECK-LABEL: func @kernel
// CHECK-NOT: index_cast
// CHECK: affine.load %{{.*}}[%{{.*}} + 1]
// CHECK-LABEL: func @main

// OUT: 1
// OUT-NEXT: 2
// OUT-NEXT: 3
// OUT-NEXT: 4
// OUT-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>) {
  affine.for %i = 0 to 4 {
    %one = arith.constant 1 : i32
    %a = arith.index_cast %i : index to i32
    %b = arith.addi %a, %one overflow<nsw> : i32
    %j = arith.index_cast %b : i32 to index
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

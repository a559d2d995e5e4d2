// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// Subtraction from a constant and from a symbol.

// CHECK-LABEL: func @kernel
// CHECK: affine.load %{{.*}}[-%{{.*}} + 7]
// CHECK: affine.load %{{.*}}[-%{{.*}} + symbol(%{{.*}})]
// CHECK-LABEL: func @main

// OUT: 7
// OUT-NEXT: 5
// OUT-NEXT: 6
// OUT-NEXT: 4
// OUT-NEXT: 5
// OUT-NEXT: 3
// OUT-NEXT: 4
// OUT-NEXT: 2
// OUT-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>, %n: index) {
  %c7 = arith.constant 7 : index
  affine.for %i = 0 to 4 {
    %j = arith.subi %c7, %i : index
    %j_v = memref.load %A[%j] : memref<8xi32>
    vector.print %j_v : i32
    %k = arith.subi %n, %i : index
    %k_v = memref.load %A[%k] : memref<8xi32>
    vector.print %k_v : i32
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi32>
  %A = memref.alloc() : memref<8xi32>
  vector.store %iota, %A[%zero] : memref<8xi32>, vector<8xi32>
  %n = arith.constant 5 : index
  call @kernel(%A, %n) : (memref<8xi32>, index) -> ()
  %out = vector.load %A[%zero] : memref<8xi32>, vector<8xi32>
  vector.print %out : vector<8xi32>
  return
}

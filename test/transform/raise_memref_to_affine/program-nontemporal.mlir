// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// An affine access cannot be nontemporal.

// CHECK-LABEL: func @kernel
// CHECK: memref.load {{.*}} {nontemporal = true, user.tag = "in"}
// CHECK: memref.store {{.*}} {nontemporal = true, user.tag = "out"}
// CHECK-LABEL: func @main

// OUT: ( 0, 1, 2, 3, 0, 1, 2, 3 )

func.func @kernel(%A: memref<8xi32>) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to 4 {
    %v = memref.load %A[%i] {nontemporal = true, user.tag = "in"} : memref<8xi32>
    %j = arith.addi %i, %c4 : index
    memref.store %v, %A[%j] {nontemporal = true, user.tag = "out"} : memref<8xi32>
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

// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// The accesses raise once their loops do.

// CHECK-LABEL: func @kernel
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 2
// CHECK-NEXT: affine.parallel (%[[J:.*]]) = (0) to (4)
// CHECK-NEXT: affine.load %{{.*}}[%[[I]] * 4 + %[[J]]]
// CHECK: affine.store %{{.*}}[%[[I]] * 4 + %[[J]]]
// CHECK-LABEL: func @main

// OUT: ( 0, 2, 4, 6, 8, 10, 12, 14 )

func.func @kernel(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.parallel (%j) = (%c0) to (%c4) step (%c1) {
      %row = arith.muli %i, %c4 : index
      %k = arith.addi %row, %j : index
      %v = memref.load %A[%k] : memref<8xi32>
      %w = arith.addi %v, %v : i32
      memref.store %w, %A[%k] : memref<8xi32>
    }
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

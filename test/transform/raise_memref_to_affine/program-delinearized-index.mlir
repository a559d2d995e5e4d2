// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-expand-index-ops | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// A delinearized index is composed into the map: as an operand it would stop
// being valid once it is expanded.

// CHECK-LABEL: func @kernel
// CHECK-NOT: delinearize
// CHECK: affine.load %{{.*}}[%{{.*}} mod 4]
// CHECK: affine.store %{{.*}}[%{{.*}} mod 4]
// CHECK-LABEL: func @main

// OUT: ( 0, 4, 8, 12 )

func.func @kernel(%A: memref<4xi32>) {
  affine.for %i = 0 to 8 {
    %q, %r = affine.delinearize_index %i into (2, 4) : index, index
    %v = memref.load %A[%r] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %A[%r] : memref<4xi32>
  }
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

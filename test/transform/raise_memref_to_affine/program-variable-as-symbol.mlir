// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// The variable of an affine loop cannot be a symbol of affine.apply.

// CHECK-LABEL: func @kernel
// CHECK: affine.for %[[I:.*]] = 0 to 2
// CHECK-NEXT: affine.apply #{{.*}}(%[[I]]){{$}}
// CHECK-LABEL: func @main

// OUT: 0
// OUT-NEXT: 2
// OUT-NEXT: ( 0, 1, 2, 3 )

func.func @kernel(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %twice = affine.apply affine_map<()[s] -> (s * 2)>()[%i]
    vector.print %twice : index
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %A = memref.alloc() : memref<4xi32>
  vector.store %iota, %A[%c0] : memref<4xi32>, vector<4xi32>
  call @kernel(%A) : (memref<4xi32>) -> ()
  %out = vector.load %A[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %out : vector<4xi32>
  return
}

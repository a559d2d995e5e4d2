// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// A square, a minimum, a loaded index and a carried value are not affine.

// CHECK-LABEL: func @kernel
// CHECK-COUNT-3: memref.load
// CHECK: memref.store
// CHECK-LABEL: func @main

// OUT: ( 0, 0, 0, 3, 4, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = affine.for %i = 0 to 3 iter_args(%p = %c1) -> index {
    %sq = arith.muli %i, %i : index
    %a = memref.load %A[%sq] : memref<8xi32>
    %m = affine.min affine_map<(d) -> (d, 1)>(%i)
    %b = memref.load %A[%m] : memref<8xi32>
    %indirect = arith.index_cast %b : i32 to index
    %c = memref.load %A[%indirect] : memref<8xi32>
    %s = arith.addi %a, %c : i32
    memref.store %s, %A[%p] : memref<8xi32>
    %next = arith.muli %p, %c2 : index
    affine.yield %next : index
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

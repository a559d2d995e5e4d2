// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// On a negative value, divsi, remsi and remui are not floordiv and mod.

// CHECK-LABEL: func @kernel
// CHECK-COUNT-3: memref.load
// CHECK-LABEL: func @main

// OUT: 3
// OUT-NEXT: 3
// OUT-NEXT: 1
// OUT-NEXT: 3
// OUT-NEXT: 4
// OUT-NEXT: 2
// OUT-NEXT: 4
// OUT-NEXT: 3
// OUT-NEXT: 0
// OUT-NEXT: 4
// OUT-NEXT: 4
// OUT-NEXT: 0
// OUT-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  affine.for %i = -3 to 1 {
    %q = arith.divsi %i, %c2 : index
    %a = arith.addi %q, %c4 : index
    %a_v = memref.load %A[%a] : memref<8xi32>
    vector.print %a_v : i32
    %r = arith.remsi %i, %c2 : index
    %b = arith.addi %r, %c4 : index
    %b_v = memref.load %A[%b] : memref<8xi32>
    vector.print %b_v : i32
    %u = arith.remui %i, %c3 : index
    %u_v = memref.load %A[%u] : memref<8xi32>
    vector.print %u_v : i32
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

// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --convert-linalg-to-affine-loops | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// linalg.index is pure and has no operands, but is no symbol.

// CHECK-LABEL: func @kernel
// CHECK: linalg.generic
// CHECK: memref.load
// CHECK: linalg.yield
// CHECK-LABEL: func @main

// OUT: ( 0, 2, 4, 6 )
// OUT-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %B = memref.alloca() : memref<4xi32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%B : memref<4xi32>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %j = arith.muli %i, %c2 : index
    %v = memref.load %A[%j] : memref<8xi32>
    linalg.yield %v : i32
  }
  %b = vector.load %B[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %b : vector<4xi32>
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

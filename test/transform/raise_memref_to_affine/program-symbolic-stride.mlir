// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: transform-opt %t --affine-loop-fusion | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT --match-full-lines

// A variable times a symbol is semi-affine.

// CHECK-LABEL: func @kernel
// CHECK: affine.store %{{.*}}[%{{.*}} * symbol(%{{.*}})]
// CHECK: affine.load %{{.*}}[%{{.*}} * symbol(%{{.*}}) + 1]
// CHECK-LABEL: func @main

// OUT: 200
// OUT-NEXT: 200
// OUT-NEXT: 200
// OUT-NEXT: 104
// OUT-NEXT: ( 100, 100, 100, 100, 4, 5, 6, 7 )

func.func @kernel(%A: memref<8xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %C = memref.alloc() : memref<4xi32>
  %k = arith.constant 100 : i32
  affine.for %i = 0 to 4 {
    %j = arith.muli %i, %n : index
    memref.store %k, %A[%j] : memref<8xi32>
    memref.store %k, %C[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %j = arith.muli %i, %n : index
    %j1 = arith.addi %j, %c1 : index
    %b = memref.load %A[%j1] : memref<8xi32>
    %c = memref.load %C[%i] : memref<4xi32>
    %s = arith.addi %b, %c : i32
    vector.print %s : i32
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi32>
  %A = memref.alloc() : memref<8xi32>
  vector.store %iota, %A[%zero] : memref<8xi32>, vector<8xi32>
  %n = arith.constant 1 : index
  call @kernel(%A, %n) : (memref<8xi32>, index) -> ()
  %out = vector.load %A[%zero] : memref<8xi32>, vector<8xi32>
  vector.print %out : vector<8xi32>
  return
}

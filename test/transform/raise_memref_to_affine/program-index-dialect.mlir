// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// The index dialect and affine.apply mix with arith.

// CHECK-LABEL: func @kernel
// CHECK-COUNT-2: affine.load %{{.*}}[%{{.*}} * 2 + 2]
// CHECK-LABEL: func @main

// OUT: 2
// OUT-NEXT: 2
// OUT-NEXT: 4
// OUT-NEXT: 4
// OUT-NEXT: 6
// OUT-NEXT: 6
// OUT-NEXT: 8
// OUT-NEXT: 8
// OUT-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 )

func.func @kernel(%A: memref<12xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %two = index.constant 2
    %a = index.mul %i, %two
    %b = index.add %a, %two
    %b_v = memref.load %A[%b] : memref<12xi32>
    vector.print %b_v : i32
    %c = arith.addi %i, %c1 : index
    %d = affine.apply affine_map<(d) -> (d * 2)>(%c)
    %d_v = memref.load %A[%d] : memref<12xi32>
    vector.print %d_v : i32
  }
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %iota = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : vector<12xi32>
  %A = memref.alloc() : memref<12xi32>
  vector.store %iota, %A[%zero] : memref<12xi32>, vector<12xi32>
  call @kernel(%A) : (memref<12xi32>) -> ()
  %out = vector.load %A[%zero] : memref<12xi32>, vector<12xi32>
  vector.print %out : vector<12xi32>
  return
}

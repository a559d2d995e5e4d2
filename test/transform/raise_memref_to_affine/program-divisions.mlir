// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// floordivsi and ceildivsi are always affine; the others are because %i >= 0.

// CHECK-LABEL: func @kernel
// CHECK: affine.load %{{.*}}[%{{.*}} floordiv 3]
// CHECK: affine.load %{{.*}}[%{{.*}} ceildiv 3]
// CHECK-COUNT-2: affine.load %{{.*}}[%{{.*}} floordiv 3]
// CHECK-COUNT-2: affine.load %{{.*}}[%{{.*}} mod 3]
// CHECK-LABEL: func @main

// OUT: 0
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 1
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 1
// OUT-NEXT: 1
// OUT-NEXT: 0
// OUT-NEXT: 1
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 2
// OUT-NEXT: 2
// OUT-NEXT: 1
// OUT-NEXT: 1
// OUT-NEXT: 1
// OUT-NEXT: 1
// OUT-NEXT: 0
// OUT-NEXT: 0
// OUT-NEXT: 1
// OUT-NEXT: 2
// OUT-NEXT: 1
// OUT-NEXT: 1
// OUT-NEXT: 1
// OUT-NEXT: 1
// OUT-NEXT: ( 0, 1, 2, 3 )

func.func @kernel(%A: memref<4xi32>) {
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to 5 {
    %floordivsi = arith.floordivsi %i, %c3 : index
    %floordivsi_v = memref.load %A[%floordivsi] : memref<4xi32>
    vector.print %floordivsi_v : i32
    %ceildivsi = arith.ceildivsi %i, %c3 : index
    %ceildivsi_v = memref.load %A[%ceildivsi] : memref<4xi32>
    vector.print %ceildivsi_v : i32
    %divsi = arith.divsi %i, %c3 : index
    %divsi_v = memref.load %A[%divsi] : memref<4xi32>
    vector.print %divsi_v : i32
    %divui = arith.divui %i, %c3 : index
    %divui_v = memref.load %A[%divui] : memref<4xi32>
    vector.print %divui_v : i32
    %remsi = arith.remsi %i, %c3 : index
    %remsi_v = memref.load %A[%remsi] : memref<4xi32>
    vector.print %remsi_v : i32
    %remui = arith.remui %i, %c3 : index
    %remui_v = memref.load %A[%remui] : memref<4xi32>
    vector.print %remui_v : i32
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

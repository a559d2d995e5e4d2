// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t

// A loop-invariant cast leaves the loop to become a symbol.

// CHECK-LABEL: func @shifted
// CHECK: %[[SHIFT:.*]] = arith.index_cast
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %{{.*}}[%{{.*}} + symbol(%[[SHIFT]])]

func.func @shifted(%v: memref<?xf32>, %out: memref<16xf32>, %by: i32) {
  affine.for %k = 0 to 16 {
    %shift = arith.index_cast %by : i32 to index
    %at = arith.addi %k, %shift : index
    %x = memref.load %v[%at] : memref<?xf32>
    affine.store %x, %out[%k] : memref<16xf32>
  }
  return
}

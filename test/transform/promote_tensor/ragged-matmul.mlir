// RUN: transform-opt %s %apply(matmul-tiles) -o %t
// RUN: FileCheck %s < %t
// RUN: transform-opt %t --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT

// No tile size divides its dimension, yet both tiles get static allocations.

// CHECK-LABEL: func @matmul
// CHECK:       scf.forall
// CHECK:         scf.for
// CHECK:           %[[A:.*]] = tensor.extract_slice %{{.*}} [%[[M:.*]], %[[K:.*]]] [1, 1]
// CHECK-NEXT:      %[[NEW_A:.*]] = bufferization.alloc_tensor() {memory_space = 3 : i64} : tensor<2x4xi32>
// CHECK-NEXT:      %[[PART_A:.*]] = tensor.extract_slice %[[NEW_A]][0, 0] [%[[M]], %[[K]]] [1, 1]
// CHECK-NEXT:      %[[COPY_A:.*]] = linalg.copy {tile_copy} ins(%[[A]] : {{.*}}) outs(%[[PART_A]] :
// CHECK:           bufferization.alloc_tensor() {memory_space = 3 : i64} : tensor<4x2xi32>
// CHECK:           %[[COPY_B:.*]] = linalg.copy {tile_copy}
// CHECK:           linalg.matmul ins(%[[COPY_A]], %[[COPY_B]] :
func.func @matmul(%a: tensor<3x5xi32>, %b: tensor<5x3xi32>, %c: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x5xi32>, tensor<5x3xi32>) outs(%c : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// OUT: ( ( 110, 106, 110 ), ( 125, 116, 125 ), ( 140, 126, 140 ) )
func.func @main() {
  %a = arith.constant dense<[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]]> : tensor<3x5xi32>
  %b = arith.constant dense<[[1, 0, 0], [0, 1, 1], [0, 0, 1], [1, 1, 0], [1, 0, 1]]> : tensor<5x3xi32>
  %c = arith.constant dense<100> : tensor<3x3xi32>
  %r = call @matmul(%a, %b, %c) : (tensor<3x5xi32>, tensor<5x3xi32>, tensor<3x3xi32>) -> tensor<3x3xi32>
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%c0, %c0], %pad : tensor<3x3xi32>, vector<3x3xi32>
  vector.print %out : vector<3x3xi32>
  return
}

// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t

// gpu.func is an affine scope.

// CHECK-LABEL: func @double
// CHECK: %[[TID:.*]] = gpu.thread_id x
// CHECK: affine.load %{{.*}}[%{{.*}} + symbol(%[[TID]]) * 4]
// CHECK: affine.store %{{.*}}[%{{.*}} + symbol(%[[TID]]) * 4]

gpu.module @kernels {
  gpu.func @double(%A: memref<256xi32>) kernel {
    %c4 = arith.constant 4 : index
    %tid = gpu.thread_id x
    %base = arith.muli %tid, %c4 : index
    affine.for %i = 0 to 4 {
      %j = arith.addi %base, %i : index
      %v = memref.load %A[%j] : memref<256xi32>
      %w = arith.addi %v, %v : i32
      memref.store %w, %A[%j] : memref<256xi32>
    }
    gpu.return
  }
}

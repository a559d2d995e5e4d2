// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: transform-opt %t --gpu-kernel-outlining | FileCheck %s

// Thread ids are symbols in gpu.launch, and stay so when it is outlined.

// CHECK: affine.load %{{.*}}[symbol(%{{.*}})]
// CHECK: affine.store %{{.*}}[symbol(%{{.*}})]

func.func @launch(%A: memref<256xi32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %v = memref.load %A[%tx] : memref<256xi32>
    %tid = gpu.thread_id x
    memref.store %v, %A[%tid] : memref<256xi32>
    gpu.terminator
  }
  return
}

// RUN: transform-opt %s --ext-lower-to-amdgpu=format=llvm -o /dev/null | FileCheck %s

!tile = memref<256xf32, #gpu.address_space<workgroup>>
!short = memref<255xf32, #gpu.address_space<workgroup>>
!data = memref<256xf32>
!mask = vector<4xi1>
!v = vector<4xf32>

gpu.module @kernels {
  // CHECK-LABEL: @loads(
  // CHECK: %[[ALL:.*]] = load <4 x float>, ptr addrspace(3)
  // CHECK: select <4 x i1> %{{.*}}, <4 x float> %[[ALL]], <4 x float> splat (float 1.0
  // The last thread's load would pass the end of the second buffer.
  // CHECK: @llvm.masked.load.v4f32.p3
  // CHECK: @llvm.masked.load.v4f32.p1
  gpu.func @loads(%data: !data, %n: index) workgroup(%tile: !tile, %short: !short) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c4 = arith.constant 4 : index
    %ones = arith.constant dense<1.0> : !v
    %x = gpu.thread_id x
    %at = arith.muli %x, %c4 : index
    %mine = memref.load %data[%x] : !data
    memref.store %mine, %tile[%x] : !tile
    memref.store %mine, %short[%x] : !short
    gpu.barrier
    %mask = vector.create_mask %n : !mask
    %a = vector.maskedload %tile[%at], %mask, %ones : !tile, !mask, !v into !v
    %b = vector.maskedload %short[%at], %mask, %ones : !short, !mask, !v into !v
    %c = vector.maskedload %data[%at], %mask, %ones : !data, !mask, !v into !v
    %sum = vector.fma %a, %b, %c : !v
    vector.store %sum, %data[%at] : !data, !v
    gpu.return
  }

  // CHECK-LABEL: @arithmetic(
  // CHECK: %[[FIRST:.*]] = {{.*}}@llvm.fmuladd
  // CHECK-NEXT: %[[SECOND:.*]] = {{.*}}@llvm.fmuladd{{.*}} %[[FIRST]])
  // CHECK-NEXT: %[[KEPT:.*]] = select {{.*}} %[[SECOND]],
  // The next step has another mask, and the last mixes the elements.
  // CHECK-NEXT: @llvm.fmuladd{{.*}} %[[KEPT]])
  // CHECK-NEXT: %[[MIXED:.*]] = select
  // CHECK-NEXT: shufflevector <4 x float> %[[MIXED]]
  gpu.func @arithmetic(%data: !data, %n: index, %m: index, %a: !v, %b: !v) kernel {
    %mask = vector.create_mask %n : !mask
    %other = vector.create_mask %m : !mask
    %0 = vector.fma %a, %a, %b : !v
    %1 = arith.select %mask, %0, %b : !mask, !v
    %2 = vector.fma %a, %b, %1 : !v
    %3 = arith.select %mask, %2, %1 : !mask, !v
    %4 = vector.fma %b, %b, %3 : !v
    %5 = arith.select %other, %4, %3 : !mask, !v
    %6 = vector.shuffle %5, %5 [3, 2, 1, 0] : !v, !v
    %7 = arith.select %other, %6, %a : !mask, !v
    vector.store %7, %data[%n] : !data, !v
    gpu.return
  }
}

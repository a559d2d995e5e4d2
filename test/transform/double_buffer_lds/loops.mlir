// RUN: transform-opt %s %apply(double) > %t
// RUN: FileCheck %s --implicit-check-not=gpu.barrier --implicit-check-not=scf.if < %t
// RUN: %plugin-opt %s %apply(double) | diff %t -
// RUN: transform-opt %s --ext-double-buffer-lds=chip=gfx942 | diff %t -
// RUN: transform-opt %t %apply(double) | diff %t -

!data = memref<4096xf32>
!slice = memref<64xf32, strided<[1], offset: ?>>
!tile = memref<64xf32, 3>

gpu.module @kernels {
  // CHECK-LABEL: @odd_count_guards_the_second_half
  // CHECK-SAME: workgroup(%[[A:[^ ]*]] : {{[^%]*}}%[[B:[^ ]*]] :
  // CHECK: memref.copy %{{.*}}, %[[A]]
  // CHECK: scf.for {{.*}} step %c128 iter_args(%[[IN:.*]] = %
  // CHECK: memref.copy %{{.*}}, %[[B]]
  // CHECK-NEXT: memref.load %[[A]]
  // CHECK-NEXT: %[[HALF:.*]] = arith.addf %[[IN]]
  // CHECK-NEXT: %[[OUT:.*]] = scf.if
  // CHECK: memref.copy %{{.*}}, %[[A]]
  // CHECK-NEXT: memref.load %[[B]]
  // CHECK-NEXT: arith.addf %[[HALF]]
  // CHECK: else
  // CHECK-NEXT: scf.yield %[[HALF]]
  // CHECK: scf.yield %[[OUT]]
  gpu.func @odd_count_guards_the_second_half(%data: !data, %zero: f32) workgroup(%tile: !tile) kernel {
    %c0 = arith.constant 0 : index
    %c64 = arith.constant 64 : index
    %c192 = arith.constant 192 : index
    %total = scf.for %i = %c0 to %c192 step %c64 iter_args(%sum = %zero) -> f32 {
      %slice = memref.subview %data[%i] [64] [1] : !data to !slice
      memref.copy %slice, %tile : !slice to !tile
      %v = memref.load %tile[%c0] : !tile
      %next = arith.addf %sum, %v : f32
      scf.yield %next : f32
    }
    gpu.return
  }

  // CHECK-LABEL: @dynamic_count_guards_the_first_copy
  // CHECK: %[[RUNS:.*]] = arith.cmpi ult
  // CHECK: scf.if %[[RUNS]]
  // CHECK: memref.copy
  // CHECK: scf.for unsigned
  // CHECK: scf.if
  gpu.func @dynamic_count_guards_the_first_copy(%data: !data, %from: index, %to: index, %step: index)
      workgroup(%tile: !tile) kernel {
    scf.for unsigned %i = %from to %to step %step {
      %slice = memref.subview %data[%i] [64] [1] : !data to !slice
      memref.copy %slice, %tile : !slice to !tile
      %v = memref.load %tile[%from] : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @fresh_allocation_leaves_the_loop
  // CHECK: %[[A:.*]] = memref.alloc
  // CHECK-NEXT: %[[B:.*]] = memref.alloc
  // CHECK: scf.for
  // CHECK: gpu.barrier
  // CHECK: outs(%[[B]] :
  // CHECK: gpu.barrier
  // CHECK: outs(%[[A]] :
  // CHECK: }
  // CHECK-NEXT: memref.dealloc %[[A]] :
  // CHECK-NEXT: memref.dealloc %[[B]] :
  gpu.func @fresh_allocation_leaves_the_loop(%data: !data) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    scf.for %i = %c0 to %c4 step %c1 {
      %tile = memref.alloc() : !tile
      %slice = memref.subview %data[%i] [64] [1] : !data to !slice
      linalg.copy ins(%slice : !slice) outs(%tile : !tile)
      %v = memref.load %tile[%c0] : !tile
      memref.dealloc %tile : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @prefetch_moves_past_the_barrier_that_would_wait_for_it
  // CHECK: scf.for
  // CHECK: gpu.barrier
  // CHECK-NEXT: memref.copy
  // CHECK-NEXT: memref.load
  // CHECK: gpu.barrier
  // CHECK-NEXT: memref.copy
  // CHECK-NEXT: memref.load
  gpu.func @prefetch_moves_past_the_barrier_that_would_wait_for_it(%data: !data)
      workgroup(%tile: !tile) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    scf.for %i = %c0 to %c4 step %c1 {
      %slice = memref.subview %data[%i] [64] [1] : !data to !slice
      memref.copy %slice, %tile : !slice to !tile
      gpu.barrier
      %v = memref.load %tile[%c0] : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @view_before_the_loop_gets_a_twin
  // CHECK-SAME: workgroup(%[[A:[^ ]*]] : {{[^%]*}}%[[B:[^ ]*]] :
  // CHECK: %[[FIRST:.*]] = memref.collapse_shape %[[A]]
  // CHECK: %[[SECOND:.*]] = memref.collapse_shape %[[B]]
  // CHECK: scf.for
  // CHECK: %[[AT:.*]] = memref.load %{{.*}} : memref<4xindex>
  // CHECK: %[[SLICE:.*]] = memref.subview %{{.*}}[%[[AT]]]
  // CHECK: memref.copy %[[SLICE]], %[[SECOND]]
  // CHECK: memref.load %[[FIRST]]
  gpu.func @view_before_the_loop_gets_a_twin(%data: !data, %starts: memref<4xindex>)
      workgroup(%square: memref<8x8xf32, 3>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %tile = memref.collapse_shape %square [[0, 1]] : memref<8x8xf32, 3> into !tile
    scf.for %i = %c0 to %c4 step %c1 {
      %at = memref.load %starts[%i] : memref<4xindex>
      %slice = memref.subview %data[%at] [64] [1] : !data to !slice
      memref.copy %slice, %tile : !slice to !tile
      %v = memref.load %tile[%c0] : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @first_copy_waits_for_the_last_round_of_an_outer_loop
  // CHECK: affine.for
  // CHECK: gpu.barrier
  // CHECK: memref.copy
  // CHECK: scf.for
  gpu.func @first_copy_waits_for_the_last_round_of_an_outer_loop(%data: !data)
      workgroup(%tile: !tile) kernel {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    affine.for %first = 0 to 2 {
      %last = arith.addi %first, %c4 overflow<nsw> : index
      scf.for %i = %first to %last step %c1 {
        %at = affine.apply affine_map<()[i] -> (i * 64)>()[%i]
        %slice = memref.subview %data[%at] [64] [1] : !data to !slice
        memref.copy %slice, %tile : !slice to !tile
        %v = memref.load %tile[%c1] : !tile
      }
    }
    gpu.return
  }
}

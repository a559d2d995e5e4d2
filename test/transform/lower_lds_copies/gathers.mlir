// RUN: transform-opt %s %apply(lower) > %t
// RUN: FileCheck %s --implicit-check-not=.copy --implicit-check-not=.store < %t
// RUN: %plugin-opt %s %apply(lower) | diff %t -
// RUN: transform-opt %s --ext-lower-lds-copies=chip=gfx950 | diff %t -
// RUN: transform-opt %t %apply(lower) | diff %t -
// RUN: transform-opt %s --ext-lower-lds-copies=chip=gfx942 | FileCheck %s --check-prefix=NARROW

// NARROW-LABEL: @one_wide_gather_for_each_round
// NARROW-COUNT-8: amdgpu.gather_to_lds {{.*}} : vector<2xf16>

gpu.module @kernels {
  // CHECK-LABEL: @one_wide_gather_for_each_round
  // CHECK-NOT: scf.
  // CHECK-COUNT-2: amdgpu.gather_to_lds {{.*}} : vector<8xf16>
  // CHECK-NOT: gather_to_lds
  gpu.func @one_wide_gather_for_each_round(%from: memref<32x32xf16, #gpu.address_space<global>>)
      workgroup(%to: memref<32x32xf16, #gpu.address_space<workgroup>>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %from, %to : memref<32x32xf16, #gpu.address_space<global>> to memref<32x32xf16, #gpu.address_space<workgroup>>
    gpu.return
  }

  // CHECK-LABEL: @destination_is_that_of_the_wave
  // CHECK: %[[X:.*]] = gpu.thread_id x
  // CHECK: %[[Y:.*]] = gpu.thread_id y
  // CHECK: %[[ROW:.*]] = arith.muli %[[Y]], %c32
  // CHECK: %[[THREAD:.*]] = arith.addi %[[X]], %[[ROW]]
  // CHECK: %[[WAVE:.*]] = arith.divui %[[THREAD]], %c64
  // CHECK: %[[START:.*]] = arith.muli %[[WAVE]], %c64
  // CHECK: %[[FROM:.*]] = arith.muli %[[THREAD]], %c4
  // CHECK: %[[TO:.*]] = arith.muli %[[START]], %c4
  // CHECK: amdgpu.gather_to_lds %{{.*}}[%[[FROM]]], %{{.*}}[%[[TO]]]
  gpu.func @destination_is_that_of_the_wave(%from: memref<512xi32, 1>)
      workgroup(%to: memref<512xi32, 3>) kernel
      attributes {known_block_size = array<i32: 32, 4, 1>} {
    memref.copy %from, %to : memref<512xi32, 1> to memref<512xi32, 3>
    gpu.return
  }

  // CHECK-LABEL: @offset_narrows_the_pieces
  // CHECK: amdgpu.gather_to_lds {{.*}} : vector<2xf16>
  gpu.func @offset_narrows_the_pieces(%data: memref<4096xf16>, %i: index)
      workgroup(%to: memref<128xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %at = affine.apply affine_map<()[i] -> (i * 8 + 2)>()[%i]
    %from = memref.subview %data[%at] [128] [1]
        : memref<4096xf16> to memref<128xf16, strided<[1], offset: ?>>
    memref.copy %from, %to : memref<128xf16, strided<[1], offset: ?>> to memref<128xf16, 3>
    gpu.return
  }

  // CHECK-LABEL: @assumed_alignment_counts
  // CHECK: amdgpu.gather_to_lds {{.*}} : vector<8xf16>
  gpu.func @assumed_alignment_counts(%data: memref<512xf16, strided<[1], offset: ?>>)
      workgroup(%to: memref<512xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %from = memref.assume_alignment %data, 16 : memref<512xf16, strided<[1], offset: ?>>
    memref.copy %from, %to : memref<512xf16, strided<[1], offset: ?>> to memref<512xf16, 3>
    gpu.return
  }

  // CHECK-LABEL: @short_rows_are_merged
  // CHECK-COUNT-2: memref.collapse_shape
  // CHECK: amdgpu.gather_to_lds {{.*}} : vector<16xi8>
  gpu.func @short_rows_are_merged(%from: memref<32x32x3xi8>)
      workgroup(%to: memref<32x32x3xi8, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %from, %to : memref<32x32x3xi8> to memref<32x32x3xi8, 3>
    gpu.return
  }

  // CHECK-LABEL: @strided_source_gathers_single_elements
  // CHECK: amdgpu.gather_to_lds {{.*}} : f32,
  gpu.func @strided_source_gathers_single_elements(%from: memref<64xf32, strided<[2]>>)
      workgroup(%to: memref<64xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %from, %to : memref<64xf32, strided<[2]>> to memref<64xf32, 3>
    gpu.return
  }

  // CHECK-LABEL: @fat_raw_buffer
  // CHECK: amdgpu.gather_to_lds {{.*}} : vector<4xf32>
  gpu.func @fat_raw_buffer(%from: memref<256xf32, #amdgpu.address_space<fat_raw_buffer>>)
      workgroup(%to: memref<256xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %from, %to : memref<256xf32, #amdgpu.address_space<fat_raw_buffer>> to memref<256xf32, 3>
    gpu.return
  }

  // CHECK-LABEL: @ragged_edges_switch_lanes_off
  // CHECK: %[[ROWS:.*]] = affine.min
  // CHECK: %[[COLUMNS:.*]] = affine.min
  // CHECK: %[[ROW:.*]] = arith.cmpi ult, %{{.*}}, %[[ROWS]]
  // CHECK: %[[COLUMN:.*]] = arith.cmpi ult, %{{.*}}, %[[COLUMNS]]
  // CHECK: %[[BOTH:.*]] = arith.andi %[[ROW]], %[[COLUMN]]
  // CHECK: scf.if %[[BOTH]]
  // CHECK: amdgpu.gather_to_lds {{.*}} : vector<8xf16>
  gpu.func @ragged_edges_switch_lanes_off(%data: memref<1000x1000xf16>, %i: index)
      workgroup(%tile: memref<16x32xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %at = affine.apply affine_map<()[i] -> (i * 32)>()[%i]
    %rows = affine.min affine_map<()[at] -> (1000 - at, 16)>()[%at]
    %columns = affine.min affine_map<()[at] -> (1000 - at, 32)>()[%at]
    %from = memref.subview %data[%at, %at] [%rows, %columns] [1, 1]
        : memref<1000x1000xf16> to memref<?x?xf16, strided<[1000, 1], offset: ?>>
    %to = memref.subview %tile[0, 0] [%rows, %columns] [1, 1]
        : memref<16x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
    memref.copy %from, %to : memref<?x?xf16, strided<[1000, 1], offset: ?>> to memref<?x?xf16, strided<[32, 1]>, 3>
    gpu.return
  }

  // CHECK-LABEL: @padded_rows_of_a_whole_wave
  // CHECK-NOT: scf.if
  // CHECK-COUNT-2: amdgpu.gather_to_lds {{.*}} : vector<4xf32>
  gpu.func @padded_rows_of_a_whole_wave(%from: memref<2x256xf32>)
      workgroup(%tile: memref<2x260xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %to = memref.subview %tile[0, 0] [2, 256] [1, 1]
        : memref<2x260xf32, 3> to memref<2x256xf32, strided<[260, 1]>, 3>
    memref.copy %from, %to : memref<2x256xf32> to memref<2x256xf32, strided<[260, 1]>, 3>
    gpu.return
  }

  // CHECK-LABEL: @partial_wave_sits_out
  // CHECK: %[[IN:.*]] = arith.cmpi ult, %thread_id_x, %c64
  // CHECK: scf.if %[[IN]]
  gpu.func @partial_wave_sits_out(%from: memref<256xf32>)
      workgroup(%to: memref<256xf32, 3>) kernel
      attributes {known_block_size = array<i32: 100, 1, 1>} {
    memref.copy %from, %to : memref<256xf32> to memref<256xf32, 3>
    gpu.return
  }

  // CHECK-LABEL: @many_rounds_are_a_loop
  // CHECK: scf.for %{{.*}} = %c0 to %c2048 step %c64
  // CHECK-NOT: scf.if
  // CHECK: amdgpu.gather_to_lds {{.*}} : vector<4xf32>
  gpu.func @many_rounds_are_a_loop(%from: memref<8192xf32>)
      workgroup(%to: memref<8192xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %from, %to : memref<8192xf32> to memref<8192xf32, 3>
    gpu.return
  }

  // CHECK-LABEL: @empty_tile
  // CHECK-NEXT: gpu.return
  gpu.func @empty_tile(%from: memref<4x0xf32>)
      workgroup(%to: memref<4x0xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %from, %to : memref<4x0xf32> to memref<4x0xf32, 3>
    gpu.return
  }
}

// RUN: transform-opt %s --ext-lower-lds-copies='chip=gfx950 require-all' \
// RUN:   --remarks-filter-missed=transform-ext --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=.copy --implicit-check-not=gather_to_lds
// RUN: transform-opt %s --ext-lower-lds-copies='chip=gfx950 via=registers' -o /dev/null \
// RUN:   --remarks-filter-missed=transform-ext --remark-format=yaml --remarks-output-file=%t
// RUN: FileCheck %s --check-prefix=YAML < %t

// YAML: --- !Missed
// YAML: Name: lower_lds_copies
// YAML: the copy goes through registers: the script asks for it

!dynamic = memref<?xf32, #gpu.address_space<workgroup>>

gpu.module @kernels {
  // CHECK-LABEL: @padded_rows
  // CHECK: vector.load {{.*}} {alignment = 16 : i64} : {{.*}} vector<8xf16>
  // CHECK: vector.store {{.*}} {alignment = 16 : i64}
  gpu.func @padded_rows(%from: memref<16x32xf16>)
      workgroup(%tile: memref<16x40xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %to = memref.subview %tile[0, 0] [16, 32] [1, 1]
        : memref<16x40xf16, 3> to memref<16x32xf16, strided<[40, 1]>, 3>
    // expected-remark @below {{the copy goes through registers: a wave writes contiguously, and the destination has gaps}}
    memref.copy %from, %to : memref<16x32xf16> to memref<16x32xf16, strided<[40, 1]>, 3>
    gpu.return
  }

  // CHECK-LABEL: @odd_row_stride
  // CHECK: memref.load
  // CHECK: memref.store
  gpu.func @odd_row_stride(%from: memref<2x32xf16, strided<[33, 1]>>)
      workgroup(%to: memref<2x32xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-remark @below {{the copy goes through registers: gfx950 cannot gather 2 bytes a lane, and the source's rows may be unaligned}}
    memref.copy %from, %to : memref<2x32xf16, strided<[33, 1]>> to memref<2x32xf16, 3>
    gpu.return
  }

  // CHECK-LABEL: @odd_destination_offset
  // CHECK: memref.store
  gpu.func @odd_destination_offset(%from: memref<64xf16>)
      workgroup(%tile: memref<65xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %to = memref.subview %tile[1] [64] [1]
        : memref<65xf16, 3> to memref<64xf16, strided<[1], offset: 1>, 3>
    // expected-remark @below {{the copy goes through registers: gfx950 cannot gather 2 bytes a lane, and the destination's rows may be unaligned}}
    memref.copy %from, %to : memref<64xf16> to memref<64xf16, strided<[1], offset: 1>, 3>
    gpu.return
  }

  // CHECK-LABEL: @odd_length
  // CHECK: scf.if
  // CHECK: memref.load
  // CHECK: scf.if
  // CHECK: memref.store
  gpu.func @odd_length(%from: memref<63xf16>)
      workgroup(%to: memref<63xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-remark @below {{the copy goes through registers: gfx950 cannot gather 2 bytes a lane, and the length of a row may be odd}}
    memref.copy %from, %to : memref<63xf16> to memref<63xf16, 3>
    gpu.return
  }

  // CHECK-LABEL: @transposed_source
  // CHECK: memref.load
  gpu.func @transposed_source(%from: memref<8x8xf16, strided<[1, 8]>>)
      workgroup(%to: memref<8x8xf16, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-remark @below {{the copy goes through registers: gfx950 cannot gather 2 bytes a lane, and the rows are not contiguous}}
    memref.copy %from, %to : memref<8x8xf16, strided<[1, 8]>> to memref<8x8xf16, 3>
    gpu.return
  }

  // CHECK-LABEL: @strided_destination
  // CHECK: memref.store
  gpu.func @strided_destination(%from: memref<64xf32>)
      workgroup(%tile: memref<128xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %to = memref.subview %tile[0] [64] [2]
        : memref<128xf32, 3> to memref<64xf32, strided<[2]>, 3>
    // expected-remark @below {{the copy goes through registers: the destination's rows are not contiguous}}
    memref.copy %from, %to : memref<64xf32> to memref<64xf32, strided<[2]>, 3>
    gpu.return
  }

  // CHECK-LABEL: @conversion
  // CHECK: %[[PIECE:.*]] = vector.load
  // CHECK: %[[WIDE:.*]] = arith.extf %[[PIECE]] : vector<4xf16> to vector<4xf32>
  // CHECK: vector.store %[[WIDE]]
  gpu.func @conversion(%from: memref<256xf16>)
      workgroup(%to: memref<256xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-remark @below {{the copy goes through registers: the copy converts its elements}}
    linalg.copy ins(%from : memref<256xf16>) outs(%to : memref<256xf32, 3>)
    gpu.return
  }

  // CHECK-LABEL: @bits
  // CHECK: memref.store
  gpu.func @bits(%from: memref<64xi1>)
      workgroup(%to: memref<64xi1, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-remark @below {{the copy goes through registers: the elements do not pack into vectors}}
    memref.copy %from, %to : memref<64xi1> to memref<64xi1, 3>
    gpu.return
  }

  // CHECK-LABEL: @single_element
  // CHECK: arith.cmpi ult, %thread_id_x, %c1
  // CHECK: memref.store %{{.*}}[]
  gpu.func @single_element(%from: memref<f32>)
      workgroup(%to: memref<f32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-remark @below {{the copy goes through registers: the destination's rows are not contiguous}}
    memref.copy %from, %to : memref<f32> to memref<f32, 3>
    gpu.return
  }

  // CHECK-LABEL: @constant_memory
  // CHECK: vector.store
  gpu.func @constant_memory(%from: memref<256xf32, 4>)
      workgroup(%to: memref<256xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-remark @below {{the copy goes through registers: the source is not in global memory}}
    memref.copy %from, %to : memref<256xf32, 4> to memref<256xf32, 3>
    gpu.return
  }

  // CHECK-LABEL: @unknown_workgroup
  // CHECK-COUNT-3: gpu.block_dim
  // CHECK: scf.for
  // CHECK: vector.store
  gpu.func @unknown_workgroup(%from: memref<256xf32>)
      workgroup(%to: memref<256xf32, 3>) kernel {
    // expected-remark @below {{the copy goes through registers: the size of the workgroup is not a constant}}
    memref.copy %from, %to : memref<256xf32> to memref<256xf32, 3>
    gpu.return
  }

  // CHECK-LABEL: @unbounded_tile
  // CHECK: %[[SIZE:.*]] = memref.dim
  // CHECK: scf.for %{{.*}} to %[[SIZE]]
  gpu.func @unbounded_tile(%from: memref<?xf32>, %n: index)
      kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %to = memref.view %bytes[%c0][%n] : memref<?xi8, #gpu.address_space<workgroup>> to !dynamic
    // expected-remark @below {{the copy goes through registers: the size of the tile has no static bound}}
    memref.copy %from, %to : memref<?xf32> to !dynamic
    gpu.return
  }
}

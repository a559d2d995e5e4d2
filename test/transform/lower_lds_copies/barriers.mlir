// RUN: transform-opt %s %apply(lower) | FileCheck %s --implicit-check-not=gpu.barrier \
// RUN:   --implicit-check-not=memory_counter_wait --implicit-check-not=sched_barrier

!row = memref<256xf32>
!tile = memref<256xf32, 3>

gpu.module @kernels {
  func.func private @anything()

  // CHECK-LABEL: @two_copies_share_a_barrier
  // CHECK: amdgpu.gather_to_lds
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: memref.load
  // CHECK-NEXT: memref.load
  gpu.func @two_copies_share_a_barrier(%in: !row, %n: index, %m: index)
      workgroup(%a: !tile, %b: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %in, %a : !row to !tile
    memref.copy %in, %b : !row to !tile
    %v = memref.load %a[%n] : !tile
    %w = memref.load %b[%n] : !tile
    gpu.return
  }

  // CHECK-LABEL: @loop_waits_before_it_overwrites
  // CHECK: scf.for
  // CHECK-NEXT: gpu.barrier
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: memref.load
  gpu.func @loop_waits_before_it_overwrites(%in: !row, %n: index, %m: index)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    scf.for %i = %n to %m step %n {
      memref.copy %in, %a : !row to !tile
      %v = memref.load %a[%n] : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @barriers_that_are_there_count
  // CHECK: scf.for
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: amdgpu.lds_barrier
  // CHECK-NEXT: memref.load
  // CHECK-NEXT: gpu.barrier
  gpu.func @barriers_that_are_there_count(%in: !row, %n: index, %m: index)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    scf.for %i = %n to %m step %n {
      memref.copy %in, %a : !row to !tile
      amdgpu.lds_barrier
      %v = memref.load %a[%n] : !tile
      gpu.barrier
    }
    gpu.return
  }

  // CHECK-LABEL: @divergent_reader_gets_its_barrier_outside
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: scf.if
  gpu.func @divergent_reader_gets_its_barrier_outside(%in: !row, %n: index, %m: index)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %x = gpu.thread_id x
    %low = arith.cmpi ult, %x, %n : index
    memref.copy %in, %a : !row to !tile
    scf.if %low {
      %v = memref.load %a[%n] : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @copy_under_a_uniform_condition
  // CHECK: memref.load
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: scf.if
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: }
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: memref.load
  gpu.func @copy_under_a_uniform_condition(%in: !row, %n: index, %m: index, %all: i1)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %v = memref.load %a[%n] : !tile
    scf.if %all {
      memref.copy %in, %a : !row to !tile
    }
    %w = memref.load %a[%n] : !tile
    gpu.return
  }

  // CHECK-LABEL: @reader_in_the_other_region_of_a_while
  // CHECK: scf.while
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: memref.load
  // CHECK: } do
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK: amdgpu.gather_to_lds
  gpu.func @reader_in_the_other_region_of_a_while(%in: !row, %n: index, %m: index, %again: i1)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    scf.while : () -> () {
      %v = memref.load %a[%n] : !tile
      scf.condition(%again)
    } do {
      memref.copy %in, %a : !row to !tile
      scf.yield
    }
    gpu.return
  }

  // CHECK-LABEL: @padding_is_written_first
  // CHECK: linalg.fill
  // CHECK-NEXT: gpu.barrier
  // CHECK: amdgpu.gather_to_lds
  gpu.func @padding_is_written_first(%in: !row, %n: index, %m: index, %zero: f32)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    linalg.fill ins(%zero : f32) outs(%a : !tile)
    memref.copy %in, %a : !row to !tile
    gpu.return
  }

  // CHECK-LABEL: @write_to_the_source_needs_a_full_barrier
  // CHECK: memref.store
  // CHECK-NEXT: amdgpu.lds_barrier
  // CHECK-NEXT: gpu.barrier
  // CHECK: amdgpu.gather_to_lds
  gpu.func @write_to_the_source_needs_a_full_barrier(%in: !row, %n: index, %m: index, %zero: f32)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %x = gpu.thread_id x
    memref.store %zero, %in[%x] : !row
    amdgpu.lds_barrier
    memref.copy %in, %a : !row to !tile
    gpu.return
  }

  // CHECK-LABEL: @unknown_memory_may_be_the_tile
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: func.call
  gpu.func @unknown_memory_may_be_the_tile(%in: !row, %n: index, %m: index)
      workgroup(%a: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %in, %a : !row to !tile
    func.call @anything() : () -> ()
    gpu.return
  }

  // CHECK-LABEL: @prefetch_stays_in_flight_across_other_reads
  // CHECK: scf.for
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: amdgpu.sched_barrier
  // CHECK-NEXT: memref.load
  // CHECK-NEXT: amdgpu.memory_counter_wait load(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK: amdgpu.gather_to_lds
  // CHECK-NEXT: amdgpu.sched_barrier
  // CHECK-NEXT: memref.load
  gpu.func @prefetch_stays_in_flight_across_other_reads(%in: !row, %n: index, %m: index)
      workgroup(%a: !tile, %b: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    scf.for %i = %n to %m step %n {
      memref.copy %in, %b : !row to !tile
      %v = memref.load %a[%n] : !tile
      memref.copy %in, %a : !row to !tile
      %w = memref.load %b[%n] : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @stores_wait_for_the_barrier
  // CHECK: vector.load
  // CHECK-NEXT: amdgpu.sched_barrier
  // CHECK-NEXT: memref.load
  // CHECK-NEXT: vector.store
  // CHECK-NEXT: amdgpu.memory_counter_wait ds(0)
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: memref.load
  gpu.func @stores_wait_for_the_barrier(%in: !row, %n: index, %m: index, %constant: memref<256xf32, 4>)
      workgroup(%a: !tile, %b: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    memref.copy %constant, %a : memref<256xf32, 4> to !tile
    %w = memref.load %b[%n] : !tile
    %v = memref.load %a[%n] : !tile
    gpu.return
  }
}

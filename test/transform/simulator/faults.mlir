// Each function has one fault, and a comparison runs every function.
// RUN: not transform-sim %s --compare %s 2>&1 | FileCheck %s --implicit-check-not=error:

!global = memref<128xf32>
!lds = memref<128xf32, #gpu.address_space<workgroup>>

func.func @read_after_write_without_barrier(%g: !global) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %v = memref.load %g[%x] : !global
    memref.store %v, %tile[%x] : !lds
    // CHECK: :[[@LINE+1]]:{{.*}} error: data race: work-item (1, 0, 0) of workgroup (0, 0, 0) reads bytes [0, 4) of LDS buffer
    %w = memref.load %tile[%c0] : !lds
    // CHECK: :[[@LINE-3]]:{{.*}} note: work-item (0, 0, 0) of workgroup (0, 0, 0) writes there too, and no barrier orders the two
    memref.store %w, %g[%x] : !global
    gpu.terminator
  }
  return
}

func.func @write_after_read_without_barrier(%g: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %other = affine.apply affine_map<(x) -> (127 - x)>(%x)
    %v = memref.load %g[%x] : !global
    memref.store %v, %tile[%x] : !lds
    gpu.barrier
    // CHECK: :[[@LINE+1]]:{{.*}} error: data race: work-item (64, 0, 0) of workgroup (0, 0, 0) reads bytes [252, 256)
    %w = memref.load %tile[%other] : !lds
    memref.store %w, %tile[%x] : !lds
    gpu.terminator
  }
  return
}

func.func @later_work_item_overwrites(%g: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %next = affine.apply affine_map<(x) -> ((x + 1) mod 128)>(%x)
    %v = memref.load %g[%next] : !global
    // CHECK: :[[@LINE+1]]:{{.*}} error: data race: work-item (1, 0, 0) of workgroup (0, 0, 0) writes bytes [4, 8) of argument 0
    memref.store %v, %g[%x] : !global
    // CHECK: note: work-item (0, 0, 0) of workgroup (0, 0, 0) reads there too
    gpu.terminator
  }
  return
}

func.func @different_values_to_one_place(%g: !global) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %id = arith.index_cast %x : index to i32
    %v = arith.sitofp %id : i32 to f32
    // CHECK: :[[@LINE+1]]:{{.*}} error: data race: work-item (1, 0, 0) of workgroup (0, 0, 0) writes bytes [0, 4) of argument 0
    memref.store %v, %g[%c0] : !global
    gpu.terminator
  }
  return
}

func.func @barrier_does_not_order_workgroups(%g: !global) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    gpu.barrier
    // CHECK: :[[@LINE+1]]:{{.*}} error: data race: work-item (0, 0, 0) of workgroup (1, 0, 0) reads bytes [0, 4) of argument 0
    %v = memref.load %g[%x] : !global
    %w = arith.negf %v : f32
    // CHECK: note: work-item (0, 0, 0) of workgroup (0, 0, 0) writes there too
    memref.store %w, %g[%x] : !global
    gpu.barrier
    gpu.terminator
  }
  return
}

func.func @plain_read_beside_atomic(%g: !global) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    // CHECK: :[[@LINE+1]]:{{.*}} error: data race: work-item (1, 0, 0) of workgroup (0, 0, 0) reads bytes [0, 4)
    %v = memref.load %g[%c0] : !global
    // CHECK: note: work-item (0, 0, 0) of workgroup (0, 0, 0) atomically accesses there too
    memref.atomic_rmw addf %v, %g[%c0] : (f32, !global) -> f32
    gpu.terminator
  }
  return
}

func.func @gather_in_flight_at_raw_barrier(%g: !global) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 64)>(%x)
    amdgpu.gather_to_lds %g[%x], %tile[%wave] : f32, !global, !lds
    rocdl.s.barrier
    // CHECK: :[[@LINE+1]]:{{.*}} error: data race: work-item (0, 0, 0) of workgroup (0, 0, 0) reads bytes [256, 260)
    %v = memref.load %tile[%c64] : !lds
    // CHECK: :[[@LINE-4]]:{{.*}} note: work-item (64, 0, 0) of workgroup (0, 0, 0) writes there too
    memref.store %v, %g[%x] : !global
    gpu.terminator
  }
  return
}

func.func @lds_does_not_outlive_its_workgroup(%g: !global) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %v = memref.load %g[%x] : !global
    %first = arith.cmpi eq, %bx, %c0 : index
    scf.if %first {
      memref.store %v, %tile[%x] : !lds
    } else {
      // CHECK: :[[@LINE+1]]:{{.*}} error: unwritten LDS: work-item (0, 0, 0) of workgroup (1, 0, 0) reads bytes [0, 4) of LDS buffer '{{.*}}', where nothing has been written yet
      %w = memref.load %tile[%x] : !lds
      memref.store %w, %g[%x] : !global
    }
    gpu.terminator
  }
  return
}

func.func @past_the_end_of_lds(%g: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %v = memref.load %g[%x] : !global
    %i = arith.addi %x, %c1 : index
    // CHECK: :[[@LINE+1]]:{{.*}} error: out-of-range access: work-item (127, 0, 0) of workgroup (0, 0, 0) writes bytes [512, 516) of LDS buffer '{{.*}}', which spans [0, 512)
    memref.store %v, %tile[%i] : !lds
    gpu.terminator
  }
  return
}

func.func @before_the_start_of_an_argument(%g: !global, %h: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %i = arith.subi %x, %c1 : index
    // CHECK: :[[@LINE+1]]:{{.*}} error: out-of-range access: work-item (0, 0, 0) of workgroup (0, 0, 0) reads bytes [-4, 0) of argument 1, which spans [0, 512)
    %v = memref.load %h[%i] : !global
    memref.store %v, %g[%x] : !global
    gpu.terminator
  }
  return
}

func.func @gather_past_the_end(%g: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 65)>(%x)
    // CHECK: :[[@LINE+1]]:{{.*}} error: out-of-range access: work-item (127, 0, 0) of workgroup (0, 0, 0) writes bytes [512, 516) of LDS
    amdgpu.gather_to_lds %g[%x], %tile[%wave] : f32, !global, !lds
    gpu.terminator
  }
  return
}

func.func @past_the_end_of_private_memory(%g: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %own = memref.alloca() : memref<2xf32, #gpu.address_space<private>>
    %v = memref.load %g[%x] : !global
    // CHECK: :[[@LINE+1]]:{{.*}} error: out-of-range access: work-item (2, 0, 0) of workgroup (0, 0, 0) writes bytes [8, 12) of a private buffer
    memref.store %v, %own[%x] : memref<2xf32, #gpu.address_space<private>>
    gpu.terminator
  }
  return
}

func.func @too_much_private_memory(%g: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    // CHECK: :[[@LINE+1]]:{{.*}} error: stack overflow: work-item (0, 0, 0) of workgroup (0, 0, 0) allocates 400000 bytes
    %own = memref.alloca() : memref<100000xf32, #gpu.address_space<private>>
    %v = memref.load %g[%x] : !global
    memref.store %v, %own[%x] : memref<100000xf32, #gpu.address_space<private>>
    gpu.terminator
  }
  return
}

func.func @wild_index(%g: !global) {
  %c1 = arith.constant 1 : index
  %c50 = arith.constant 50 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %i = arith.shli %c1, %c50 : index
    // CHECK: :[[@LINE+1]]:{{.*}} error: out-of-range access: work-item (0, 0, 0) of workgroup (0, 0, 0) reads an address outside every buffer
    %v = memref.load %g[%i] : !global
    memref.store %v, %g[%x] : !global
    gpu.terminator
  }
  return
}

func.func @broken_promise_of_alignment(%g: !global) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    // CHECK: :[[@LINE+1]]:{{.*}} error: misaligned access: work-item (1, 0, 0) of workgroup (0, 0, 0) reads bytes [4, 20) of argument 0, but promises an alignment of 16
    %v = vector.load %g[%x] {alignment = 16} : !global, vector<4xf32>
    vector.store %v, %tile[%c0] : !lds, vector<4xf32>
    gpu.terminator
  }
  return
}

func.func @barrier_that_some_skip() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %low = arith.cmpi ult, %x, %c64 : index
    scf.if %low {
      // CHECK: :[[@LINE+1]]:{{.*}} error: divergent barrier: work-item (0, 0, 0) of workgroup (0, 0, 0) waits here, but work-item (64, 0, 0) of workgroup (0, 0, 0) has returned
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @two_different_barriers() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %low = arith.cmpi ult, %x, %c64 : index
    scf.if %low {
      // CHECK: :[[@LINE+1]]:{{.*}} error: divergent barrier: work-item (0, 0, 0) of workgroup (0, 0, 0) waits here, but work-item (64, 0, 0) of workgroup (0, 0, 0) waits elsewhere
      gpu.barrier
    } else {
      // CHECK: :[[@LINE+1]]:{{.*}} note: the other barrier
      amdgpu.lds_barrier
    }
    gpu.terminator
  }
  return
}

func.func @one_barrier_in_different_iterations() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    scf.for %i = %c0 to %c2 step %c1 {
      %mine = arith.cmpi eq, %i, %x : index
      scf.if %mine {
        // CHECK: :[[@LINE+1]]:{{.*}} error: divergent barrier: work-item (0, 0, 0) of workgroup (0, 0, 0) waits here, but work-item (1, 0, 0) of workgroup (0, 0, 0) is in another iteration
        gpu.barrier
      }
    }
    gpu.terminator
  }
  return
}

func.func @division_by_zero(%g: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    // CHECK: :[[@LINE+1]]:{{.*}} error: trap: work-item (0, 0, 0) of workgroup (0, 0, 0) divides by zero
    %i = arith.divui %c128, %x : index
    %v = memref.load %g[%i] : !global
    memref.store %v, %g[%x] : !global
    gpu.terminator
  }
  return
}

func.func @failed_assertion() {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %low = arith.cmpi ult, %x, %c1 : index
    // CHECK: :[[@LINE+1]]:{{.*}} error: trap: work-item (1, 0, 0) of workgroup (0, 0, 0) stops the kernel
    cf.assert %low, "one work-item only"
    gpu.terminator
  }
  return
}

// CHECK: error: a workgroup must have 1 to 1024 work-items
func.func @oversized_workgroup() {
  %c1 = arith.constant 1 : index
  %c2048 = arith.constant 2048 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c2048, %sy = %c1, %sz = %c1) {
    gpu.barrier
    gpu.terminator
  }
  return
}

// CHECK: error: a grid must have 0 to 2147483647 work-items
func.func @oversized_grid() {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %c1000000000 = arith.constant 1000000000 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1000000000, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    gpu.barrier
    gpu.terminator
  }
  return
}

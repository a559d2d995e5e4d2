// RUN: transform-opt %s > %t
// RUN: transform-opt %s %apply(double) --remarks-filter-missed=transform-ext \
// RUN:   --verify-diagnostics | diff %t -

!row = memref<64xf32>
!tile = memref<64xf32, 3>
!slot = memref<64xf32, strided<[1], offset: ?>, 3>

module attributes {gpu.container_module} {
gpu.module @kernels {
  func.func private @anything()

  gpu.func @affine_loop(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    // expected-remark @below {{the loop is not an scf.for over 'index'}}
    affine.for %i = 0 to 4 {
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @narrow_counter(%in: !row, %n: index, %m: index, %byte: i8)
      workgroup(%tile: !tile) kernel {
    %m8 = arith.constant 127 : i8
    // expected-remark @below {{the loop is not an scf.for over 'index'}}
    scf.for %i = %byte to %m8 step %byte : i8 {
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @huge_step(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    %huge = arith.constant 4611686018427387904 : index
    // expected-remark @below {{the loop's step is too large to double}}
    scf.for %i = %n to %m step %huge {
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @single_iteration(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    // expected-remark @below {{the loop has no second iteration}}
    scf.for %i = %c0 to %c4 step %c4 {
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @already_lowered(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    // expected-remark @below {{the loop's copies are already gathers; double buffer before lowering them}}
    scf.for %i = %n to %m step %n {
      amdgpu.gather_to_lds %in[%i], %tile[%n] : f32, !row, !tile
    }
    gpu.return
  }

  gpu.func @twins_do_not_fit(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile, %rest: memref<65280xi8, 3>) kernel {
    // expected-remark @below {{the kernel needs 65792 bytes of LDS, but gfx942 has 65536}}
    scf.for %i = %n to %m step %n {
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @conditional_copy(%in: !row, %n: index, %m: index, %sometimes: i1)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      scf.if %sometimes {
        // expected-remark @below {{the copy is under a condition or in an inner loop, so it cannot be made an iteration early}}
        memref.copy %in, %tile : !row to !tile
      }
    }
    gpu.return
  }

  gpu.func @divergent_trip_count(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    %x = gpu.thread_id x
    scf.for %i = %x to %m step %n {
      // expected-remark @below {{not all threads of the workgroup are known to reach the copy}}
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @allocation_before_the_loop(%in: !row, %n: index, %m: index) kernel {
    %tile = memref.alloc() : !tile
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the tile is neither in a workgroup attribution nor in a static allocation of the loop's body}}
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @source_written_in_the_loop(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the loop may write to the source of the copy}}
      memref.copy %in, %tile : !row to !tile
      %v = memref.load %tile[%n] : !tile
      memref.store %v, %in[%i] : !row
    }
    gpu.return
  }

  gpu.func @call_in_the_loop(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the loop may write to the source of the copy}}
      memref.copy %in, %tile : !row to !tile
      func.call @anything() : () -> ()
    }
    gpu.return
  }

  gpu.func @given_one_buffer_twice(%in: !row, %n: index, %m: index, %out: !row)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the loop may write to the source of the copy}}
      memref.copy %in, %tile : !row to !tile
      %v = memref.load %tile[%n] : !tile
      memref.store %v, %out[%i] : !row
    }
    gpu.return
  }

  gpu.func @given_an_unknown_buffer(%in: !row, %n: index, %m: index, %out: !row)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the loop may write to the source of the copy}}
      memref.copy %in, %tile : !row to !tile
      %v = memref.load %tile[%n] : !tile
      memref.store %v, %out[%i] : !row
    }
    gpu.return
  }

  gpu.func @source_is_another_tile(%in: !row, %n: index, %m: index)
      workgroup(%first: !tile, %tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      memref.copy %in, %first : !row to !tile
      %flat = memref.memory_space_cast %first : !tile to !row
      // expected-remark @below {{the loop may write to the source of the copy}}
      memref.copy %flat, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @carried_source(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    %last = scf.for %i = %n to %m step %n iter_args(%next = %in) -> !row {
      // expected-remark @below {{the copy depends on a value that the previous iteration yields}}
      memref.copy %next, %tile : !row to !tile
      scf.yield %in : !row
    }
    gpu.return
  }

  gpu.func @source_from_a_region(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      %same = scf.execute_region -> !row {
        scf.yield %in : !row
      }
      // expected-remark @below {{the copy depends on 'scf.execute_region', which cannot run an iteration early}}
      memref.copy %same, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @last_tile_read_after_the_loop(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the tile's buffer is also used outside the loop, by 'memref.load'}}
      memref.copy %in, %tile : !row to !tile
    }
    %v = memref.load %tile[%n] : !tile
    gpu.return
  }

  gpu.func @two_loops_fill_one_buffer(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the tile's buffer is also used outside the loop, by 'memref.copy'}}
      memref.copy %in, %tile : !row to !tile
    }
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the tile's buffer is also filled by an earlier loop}}
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @previous_tile_read_first(%in: !row, %n: index, %m: index)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      %v = memref.load %tile[%n] : !tile
      // expected-remark @below {{the tile's buffer is used before the copy, by 'memref.load'}}
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @tile_escapes(%in: !row, %n: index, %m: index, %which: i1)
      workgroup(%tile: !tile) kernel {
    scf.for %i = %n to %m step %n {
      // expected-remark @below {{the tile's buffer escapes through 'arith.select'}}
      memref.copy %in, %tile : !row to !tile
      %either = arith.select %which, %tile, %tile : !tile
    }
    gpu.return
  }

  gpu.func @ring_of_tiles(%in: !row, %n: index, %m: index)
      workgroup(%ring: memref<256xf32, 3>) kernel {
    scf.for %i = %n to %m step %n {
      %slot = memref.subview %ring[%i] [64] [1] : memref<256xf32, 3> to !slot
      // expected-remark @below {{an iteration may read what an earlier one left in the tile's buffer}}
      memref.copy %in, %slot : !row to !slot
      %v = memref.load %ring[%n] : memref<256xf32, 3>
    }
    gpu.return
  }
}

func.func @launch(%in: !row, %out: !row, %n: index) {
  gpu.launch_func @kernels::@given_one_buffer_twice blocks in (%n, %n, %n) threads in (%n, %n, %n)
      args(%in : !row, %n : index, %n : index, %out : !row)
  return
}

func.func @in_place(%data: !row, %n: index) {
  call @launch(%data, %data, %n) : (!row, !row, index) -> ()
  return
}

func.func @from_memory(%in: !row, %cell: memref<!row>, %n: index) {
  %out = memref.load %cell[] : memref<!row>
  gpu.launch_func @kernels::@given_an_unknown_buffer blocks in (%n, %n, %n) threads in (%n, %n, %n)
      args(%in : !row, %n : index, %n : index, %out : !row)
  return
}
}

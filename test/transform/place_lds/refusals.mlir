// RUN: transform-opt %s > %t
// RUN: transform-opt %s %apply(place) --remarks-filter-missed=transform-ext \
// RUN:   --verify-diagnostics | diff %t -

!tile = memref<64xf32, #gpu.address_space<workgroup>>

func.func @on_the_host() {
  // expected-remark @below {{'memref.alloc' is not inside a gpu.launch or a gpu.func kernel}}
  %tile = memref.alloc() : !tile
  return
}

func.func @alignment_that_a_launch_cannot_state(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%x, %y, %z) in (%sx = %n, %sy = %n, %sz = %n) {
    // expected-remark @below {{'memref.assume_alignment' counts on an alignment that a gpu.launch cannot give its LDS}}
    %tile = memref.alloc() {alignment = 64} : !tile
    %aligned = memref.assume_alignment %tile, 64 : !tile
    gpu.terminator
  }
  return
}

gpu.module @kernels {
  func.func private @keep(!tile)

  gpu.func @in_a_loop_over_threads() kernel {
    scf.forall (%i) in (64) {
      // expected-remark @below {{the allocation may be made per thread, as not all threads are known to reach it together}}
      %tile = memref.alloc() : !tile
    } {mapping = [#gpu.thread<x>]}
    gpu.return
  }

  gpu.func @under_a_divergent_condition(%n: index) kernel {
    %x = gpu.thread_id x
    %low = arith.cmpi ult, %x, %n : index
    scf.if %low {
      // expected-remark @below {{the allocation may be made per thread}}
      %tile = memref.alloc() : !tile
    }
    gpu.return
  }

  // This is what is left of the first case once its loop is mapped.
  gpu.func @filled_from_a_slice_of_each_thread(%rows: memref<64x64xf32>) kernel {
    %x = gpu.thread_id x
    %row = memref.subview %rows[%x, 0] [1, 64] [1, 1]
        : memref<64x64xf32> to memref<64xf32, strided<[1], offset: ?>>
    // expected-remark @below {{the allocation is made per thread: with 'linalg.copy', each may write its own data to the same place}}
    %tile = memref.alloc() : !tile
    linalg.copy ins(%row : memref<64xf32, strided<[1], offset: ?>>) outs(%tile : !tile)
    gpu.return
  }

  gpu.func @ragged_share_of_each_thread(%data: memref<1000xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %x = gpu.thread_id x
    %size = affine.min affine_map<()[x] -> (1000 - x, 64)>()[%x]
    %share = memref.subview %data[%x] [%size] [1]
        : memref<1000xf32> to memref<?xf32, strided<[1], offset: ?>>

    // expected-remark @below {{the allocation is made per thread: with 'memref.copy'}}
    %copied = memref.alloc() : memref<64xf32, 3>
    %used = memref.subview %copied[0] [%size] [1] : memref<64xf32, 3> to memref<?xf32, strided<[1]>, 3>
    memref.copy %share, %used : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1]>, 3>

    // expected-remark @below {{the allocation is made per thread: with 'vector.maskedstore'}}
    %masked = memref.alloc() : !tile
    %mask = vector.create_mask %size : vector<64xi1>
    %zeros = arith.constant dense<0.0> : vector<64xf32>
    %all = vector.maskedload %data[%x], %mask, %zeros
        : memref<1000xf32>, vector<64xi1>, vector<64xf32> into vector<64xf32>
    vector.maskedstore %masked[%c0], %mask, %all : !tile, vector<64xi1>, vector<64xf32>

    // expected-remark @below {{the allocation is made per thread: with 'memref.store'}}
    %looped = memref.alloc() : !tile
    scf.for %i = %c0 to %size step %c1 {
      %one = memref.load %share[%i] : memref<?xf32, strided<[1], offset: ?>>
      memref.store %one, %looped[%i] : !tile
    }
    gpu.return
  }

  gpu.func @holds_a_scalar_of_each_thread() kernel {
    %x = gpu.thread_id x
    // expected-remark @below {{the allocation is made per thread: with 'memref.store'}}
    %cell = memref.alloc() : memref<index, 3>
    memref.store %x, %cell[] : memref<index, 3>
    gpu.return
  }

  gpu.func @holds_a_scalar_of_some_threads(%n: index) kernel
      attributes {known_block_size = array<i32: 16, 4, 1>} {
    %x = gpu.thread_id x
    %low = arith.cmpi ult, %x, %n : index
    %chosen = arith.cmpi eq, %x, %n : index
    // expected-remark @below {{the allocation is made per thread: with 'memref.store'}}
    %ofLow = memref.alloc() : memref<index, 3>
    scf.if %low {
      memref.store %x, %ofLow[] : memref<index, 3>
    }
    %y = gpu.thread_id y
    // expected-remark @below {{the allocation is made per thread: with 'memref.store'}}
    %ofColumn = memref.alloc() : memref<index, 3>
    scf.if %chosen {
      memref.store %y, %ofColumn[] : memref<index, 3>
    }
    gpu.return
  }

  gpu.func @holds_a_scalar_of_all_threads_but_one(%n: index) kernel {
    %x = gpu.thread_id x
    %chosen = arith.cmpi eq, %x, %n : index
    // expected-remark @below {{the allocation is made per thread: with 'memref.store'}}
    %cell = memref.alloc() : memref<index, 3>
    scf.if %chosen {
    } else {
      memref.store %x, %cell[] : memref<index, 3>
    }
    gpu.return
  }

  gpu.func @updated_in_full_by_each_thread(%in: memref<64xf32>) kernel {
    // expected-remark @below {{the allocation is made per thread: with 'linalg.add'}}
    %tile = memref.alloc() : !tile
    linalg.add ins(%tile, %in : !tile, memref<64xf32>) outs(%tile : !tile)
    gpu.return
  }

  gpu.func @yielded_to_the_next_iteration(%n: index) workgroup(%first: !tile) kernel {
    %last = scf.for %i = %n to %n step %n iter_args(%previous = %first) -> !tile {
      // expected-remark @below {{the buffer may outlive its iteration, through 'scf.yield'}}
      %tile = memref.alloc() : !tile
      %view = memref.assume_alignment %tile, 4 : !tile
      scf.yield %view : !tile
    }
    gpu.return
  }

  gpu.func @stored_or_passed_in_a_loop(%n: index, %cell: memref<!tile>) kernel {
    scf.for %i = %n to %n step %n {
      // expected-remark @below {{the buffer may outlive its iteration, through 'memref.store'}}
      %stored = memref.alloc() : !tile
      memref.store %stored, %cell[] : memref<!tile>
      // expected-remark @below {{the buffer may outlive its iteration, through 'func.call'}}
      %passed = memref.alloc() : !tile
      func.call @keep(%passed) : (!tile) -> ()
    }
    gpu.return
  }

  gpu.func @freed_through_a_select(%which: i1, %other: !tile) kernel {
    // expected-remark @below {{the buffer may be freed under another name, through 'arith.select'}}
    %tile = memref.alloc() : !tile
    %either = arith.select %which, %tile, %other : !tile
    memref.dealloc %either : !tile
    gpu.return
  }

  gpu.func @types_that_attributions_lack(%n: index) kernel {
    // expected-remark @below {{the allocation has a dynamic size, and LDS needs a static one}}
    %dynamic = memref.alloc(%n) : memref<?xf32, 3>
    // expected-remark @below {{the allocation has a layout; allocate a larger buffer and take a subview}}
    %padded = memref.alloc() : memref<4x4xf32, strided<[5, 1]>, 3>
    // expected-remark @below {{the size of the element type is not known}}
    %nested = memref.alloc() : memref<4xmemref<4xf32>, 3>
    gpu.return
  }
}

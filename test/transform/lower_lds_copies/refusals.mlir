// RUN: transform-opt %s > %t
// RUN: transform-opt %s %apply(lower) --remarks-filter-missed=transform-ext \
// RUN:   --verify-diagnostics | diff %t -

!row = memref<64xf32>
!tile = memref<64xf32, 3>

func.func @on_the_host(%in: !row, %tile: !tile) {
  // expected-remark @below {{'memref.copy' is not inside a gpu.launch or a gpu.func kernel}}
  memref.copy %in, %tile : !row to !tile
  return
}

gpu.module @kernels {
  gpu.func @divergent_condition(%in: !row, %n: index) workgroup(%tile: !tile) kernel {
    %lane = gpu.lane_id
    %low = arith.cmpi ult, %lane, %n : index
    scf.if %low {
      // expected-remark @below {{not all threads of the workgroup are known to reach the copy, so they can neither share it nor wait for it}}
      memref.copy %in, %tile : !row to !tile
    }
    gpu.return
  }

  gpu.func @loop_that_diverges_later(%in: !row, %n: index) workgroup(%tile: !tile) kernel {
    %x = gpu.thread_id x
    %last = scf.while (%i = %n) : (index) -> index {
      %again = arith.cmpi ne, %i, %n : index
      // expected-remark @below {{not all threads}}
      memref.copy %in, %tile : !row to !tile
      scf.condition(%again) %i : index
    } do {
    ^bb0(%i: index):
      scf.yield %x : index
    }
    gpu.return
  }

  gpu.func @condition_from_written_memory(%in: !row, %flag: memref<i1>, %value: i1)
      workgroup(%tile: !tile) kernel {
    %set = memref.load %flag[] : memref<i1>
    scf.if %set {
      // expected-remark @below {{not all threads}}
      memref.copy %in, %tile : !row to !tile
    }
    memref.store %value, %flag[] : memref<i1>
    gpu.return
  }

  gpu.func @several_blocks(%in: !row) workgroup(%tile: !tile) kernel {
    // expected-remark @below {{not all threads}}
    memref.copy %in, %tile : !row to !tile
    gpu.return
  ^unreachable:
    %cycle = memref.cast %cycle : !tile to !tile
    memref.copy %cycle, %in : !tile to !row
    gpu.return
  }

  gpu.func @memrefs_of_each_thread(%in: !row, %other: !row) workgroup(%a: !tile, %b: !tile) kernel {
    %x = gpu.thread_id x
    %odd = arith.index_cast %x : index to i1
    %from = arith.select %odd, %in, %other : !row
    // expected-remark @below {{the source of the copy may differ between threads}}
    memref.copy %from, %a : !row to !tile
    %to = arith.select %odd, %a, %b : !tile
    // expected-remark @below {{the destination of the copy may differ between threads}}
    memref.copy %in, %to : !row to !tile
    gpu.return
  }

  gpu.func @not_yet_mapped(%in: !row) workgroup(%tile: !tile) kernel {
    // expected-remark @below {{the kernel has an scf.forall that is not yet mapped to threads, so the size of its workgroup may change}}
    memref.copy %in, %tile : !row to !tile
    scf.forall (%i) in (64) {
      %v = memref.load %tile[%i] : !tile
    } {mapping = [#gpu.thread<x>]}
    gpu.return
  }

  gpu.func @odd_types(%in: memref<*xf32>, %huge: memref<4611686018427387904xf32>,
                      %any: memref<?xf32, 3>) workgroup(%tile: !tile) kernel {
    // expected-remark @below {{the copy is of an unranked memref}}
    memref.copy %in, %tile : memref<*xf32> to !tile
    // expected-remark @below {{the tile is larger than the LDS of gfx950}}
    memref.copy %huge, %any : memref<4611686018427387904xf32> to memref<?xf32, 3>
    gpu.return
  }

  gpu.func @other_copies_are_no_candidates(%in: !row, %out: !row) workgroup(%a: !tile, %b: !tile) kernel {
    memref.copy %in, %out : !row to !row
    memref.copy %a, %b : !tile to !tile
    memref.copy %b, %out : !tile to !row
    gpu.return
  }
}

// RUN: transform-opt %s %apply(place) > %t
// RUN: FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.dealloc \
// RUN:   --implicit-check-not=gpu.barrier < %t
// RUN: %plugin-opt %s %apply(place) | diff %t -
// RUN: transform-opt %s --ext-place-lds=chip=gfx942 | diff %t -
// RUN: transform-opt %t %apply(place) | diff %t -
// RUN: transform-opt %s %apply(place) --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --mlir-print-op-generic | FileCheck %s --check-prefix=LOC

!tile = memref<64xf32, #gpu.address_space<workgroup>>

// CHECK-LABEL: @launch_in_a_host_loop
// CHECK: gpu.launch {{.*}} workgroup(%[[TILE:.*]] : memref<64xf32, 3>) private(
// CHECK: memref.store %{{.*}}, %[[TILE]]
// LOC: memref<64xf32, 3> loc("tile")
func.func @launch_in_a_host_loop(%n: index, %v: f32) {
  scf.for %i = %n to %n step %n {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%x, %y, %z) in (%sx = %n, %sy = %n, %sz = %n)
               private(%own : memref<1xf32, 5>) {
      %tile = memref.alloca() : memref<64xf32, 3> loc("tile")
      memref.store %v, %tile[%x] : memref<64xf32, 3>
      gpu.terminator
    }
  }
  return
}

gpu.module @kernels {
  // CHECK-LABEL: @alignment_survives
  // CHECK-SAME: workgroup(%{{.*}} : memref<4xi8, 3>, %{{.*}} {llvm.align = 64 : i64})
  gpu.func @alignment_survives() workgroup(%old: memref<4xi8, 3>) kernel {
    %tile = memref.alloc() {alignment = 64} : !tile
    memref.dealloc %tile : !tile
    gpu.return
  }

  // CHECK-LABEL: @iterations_get_one_barrier_between_them
  // CHECK-SAME: workgroup(%[[A:[^ ]*]] : {{[^%]*}}%[[B:[^ ]*]] :
  // CHECK: scf.for
  // CHECK-NEXT: gpu.barrier
  // CHECK-NEXT: memref.store %{{.*}}, %[[A]]
  // CHECK-NEXT: memref.store %{{.*}}, %[[B]]
  // CHECK-NEXT: gpu.barrier
  gpu.func @iterations_get_one_barrier_between_them(%n: index, %v: f32) kernel {
    %x = gpu.thread_id x
    scf.for %i = %n to %n step %n {
      %a = memref.alloc() : !tile
      memref.store %v, %a[%x] : !tile
      %b = memref.alloc() : !tile
      memref.store %v, %b[%x] : !tile
      gpu.barrier
      %first = memref.load %a[%i] : !tile
      %second = memref.load %b[%i] : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @barrier_after_the_last_use_is_enough
  // CHECK: memref.store
  // CHECK-NEXT: gpu.barrier
  gpu.func @barrier_after_the_last_use_is_enough(%n: index, %v: f32) kernel {
    %x = gpu.thread_id x
    scf.for %i = %n to %n step %n {
      %tile = memref.alloc() : !tile
      memref.store %v, %tile[%x] : !tile
      gpu.barrier
      memref.dealloc %tile : !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @divergent_use_gets_its_barrier_outside
  // CHECK: gpu.barrier
  // CHECK-NEXT: scf.if
  gpu.func @divergent_use_gets_its_barrier_outside(%n: index) kernel {
    %x = gpu.thread_id x
    %chosen = arith.cmpi eq, %x, %n : index
    scf.for %i = %n to %n step %n {
      %tile = memref.alloc() : memref<index, 3>
      scf.if %chosen {
        memref.store %x, %tile[] : memref<index, 3>
      }
    }
    gpu.return
  }

  // CHECK-LABEL: @one_thread_writes_for_all
  // CHECK-SAME: workgroup(
  gpu.func @one_thread_writes_for_all(%n: index) kernel
      attributes {known_block_size = array<i32: 16, 4, 1>} {
    %c1 = arith.constant 1 : index
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %column = arith.cmpi eq, %n, %x : index
    %row = arith.cmpi ult, %y, %c1 : index
    %chosen = arith.andi %column, %row : i1
    %cell = memref.alloc() : memref<index, 3>
    scf.if %chosen {
      memref.store %x, %cell[] : memref<index, 3>
    }
    gpu.return
  }

  // CHECK-LABEL: @threads_fill_their_own_parts
  // CHECK-SAME: workgroup(
  gpu.func @threads_fill_their_own_parts(%n: index) kernel {
    %x = gpu.thread_id x
    %tile = memref.alloc() : memref<64xindex, 3>
    scf.for %i = %x to %n step %n {
      memref.store %x, %tile[%i] : memref<64xindex, 3>
    }
    %part = memref.subview %tile[%x] [1] [1] : memref<64xindex, 3> to memref<index, strided<[], offset: ?>, 3>
    memref.store %x, %part[] : memref<index, strided<[], offset: ?>, 3>
    gpu.return
  }

  // CHECK-LABEL: @buffers_swapped_by_a_later_loop
  // CHECK-SAME: workgroup(%[[A:[^ ]*]] : {{[^%]*}}%[[B:[^ ]*]] :
  // CHECK: iter_args(%{{.*}} = %[[A]], %{{.*}} = %[[B]])
  gpu.func @buffers_swapped_by_a_later_loop(%n: index) kernel {
    %a = memref.alloc() : !tile
    %b = memref.alloc() : !tile
    %last:2 = scf.for %i = %n to %n step %n iter_args(%p = %a, %q = %b) -> (!tile, !tile) {
      scf.yield %q, %p : !tile, !tile
    }
    gpu.return
  }

  // CHECK-LABEL: @unrelated_ops_stay
  // CHECK-NEXT: memref.alloca() : memref<4xf32, 5>
  // CHECK-NEXT: arith.constant 1
  // CHECK-NEXT: arith.addi
  gpu.func @unrelated_ops_stay() kernel {
    %tile = memref.alloc() : !tile
    %own = memref.alloca() : memref<4xf32, 5>
    %one = arith.constant 1 : index
    %two = arith.addi %one, %one : index
    gpu.return
  }
}

// RUN: transform-sim %s | FileCheck %s
// RUN: transform-sim %s --chip gfx90a | FileCheck %s

!lds = memref<4xi32, #gpu.address_space<workgroup>>

func.func private @print(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

// The sums of all work-item ids, of all workgroup ids, of the sizes, and of the
// lanes, weighted by dimension. The sizes are known only at launch.
// CHECK: ( 70200, 10800, 261792, 12264 )
func.func private @ids_and_atomics(%out: memref<4xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant dense<0> : vector<4xi32>
  vector.store %zero, %out[%c0] : memref<4xi32>, vector<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %n, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %n, %sy = %c3, %sz = %c4) {
    %item = affine.apply affine_map<(x, y, z) -> (x + 10 * y + 100 * z)>(%x, %y, %z)
    %group = affine.apply affine_map<(x, y, z) -> (x + 10 * y + 100 * z)>(%bx, %by, %bz)
    %sizes = affine.apply affine_map<(x, y) -> (x + 100 * y)>(%sx, %gy)
    %lane = gpu.lane_id
    %0 = arith.index_cast %item : index to i32
    %1 = arith.index_cast %group : index to i32
    %2 = arith.index_cast %sizes : index to i32
    %3 = arith.index_cast %lane : index to i32
    memref.atomic_rmw addi %0, %out[%c0] : (i32, memref<4xi32>) -> i32
    memref.atomic_rmw addi %1, %out[%c1] : (i32, memref<4xi32>) -> i32
    memref.atomic_rmw addi %2, %out[%c2] : (i32, memref<4xi32>) -> i32
    memref.atomic_rmw addi %3, %out[%c3] : (i32, memref<4xi32>) -> i32
    gpu.terminator
  }
  call @print(%out) : (memref<4xi32>) -> ()
  return
}

// CHECK-NEXT: ( 3, 2, 1, 0 )
func.func private @barrier_orders_lds(%out: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %id = arith.index_cast %x : index to i32
    memref.store %id, %tile[%x] : !lds
    gpu.barrier
    %other = affine.apply affine_map<(x) -> (3 - x)>(%x)
    %v = memref.load %tile[%other] : !lds
    memref.store %v, %out[%x] : memref<4xi32>
    gpu.terminator
  }
  call @print(%out) : (memref<4xi32>) -> ()
  return
}

// All work-items store the same values, which is no race.
// CHECK-NEXT: ( 7, 7, 7, 7 )
func.func private @dynamic_lds_filled_by_all(%out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %bytes = arith.constant 16 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1)
             dynamic_shared_memory_size %bytes {
    %raw = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %tile = memref.view %raw[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to !lds
    linalg.fill ins(%seven : i32) outs(%tile : !lds)
    amdgpu.lds_barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : memref<4xi32>
    gpu.terminator
  }
  call @print(%out) : (memref<4xi32>) -> ()
  return
}

memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func private @square(%v: i32) -> i32 {
  %r = arith.muli %v, %v : i32
  return %r : i32
}

// CHECK-NEXT: ( 1, 4, 9, 16 )
func.func private @private_memory_globals_and_calls(%out: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %table = memref.get_global @table : memref<4xi32>
    %own = memref.alloca() : memref<i32, #gpu.address_space<private>>
    %v = memref.load %table[%x] : memref<4xi32>
    memref.store %v, %own[] : memref<i32, #gpu.address_space<private>>
    gpu.barrier
    %w = memref.load %own[] : memref<i32, #gpu.address_space<private>>
    %r = func.call @square(%w) : (i32) -> i32
    memref.store %r, %out[%x] : memref<4xi32>
    gpu.terminator
  }
  call @print(%out) : (memref<4xi32>) -> ()
  return
}

// CHECK-NEXT: ( 3, 4, -5, -5 )
func.func private @masked_lanes_touch_nothing(
    %in: memref<?xi32, strided<[1], offset: ?>>, %out: memref<4xi32>, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %v = vector.transfer_read %in[%c0], %pad
        : memref<?xi32, strided<[1], offset: ?>>, vector<4xi32>
    vector.store %v, %out[%c0] : memref<4xi32>, vector<4xi32>
    gpu.terminator
  }
  call @print(%out) : (memref<4xi32>) -> ()
  return
}

// CHECK-NEXT: ( 3, 4, 0, 0 )
func.func private @fat_buffer_reads_zero_past_its_end(%in: memref<4xi32>, %out: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %fat = amdgpu.fat_raw_buffer_cast %in
        : memref<4xi32> to memref<4xi32, #amdgpu.address_space<fat_raw_buffer>>
    %i = arith.addi %x, %c2 : index
    %v = memref.load %fat[%i] : memref<4xi32, #amdgpu.address_space<fat_raw_buffer>>
    memref.store %v, %out[%x] : memref<4xi32>
    gpu.terminator
  }
  call @print(%out) : (memref<4xi32>) -> ()
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %pad = arith.constant -5 : i32
  %out = memref.alloc() : memref<4xi32>
  %table = memref.get_global @table : memref<4xi32>
  %tail = memref.subview %table[%c2] [%c2] [1]
      : memref<4xi32> to memref<?xi32, strided<[1], offset: ?>>
  call @ids_and_atomics(%out, %c6) : (memref<4xi32>, index) -> ()
  call @barrier_orders_lds(%out) : (memref<4xi32>) -> ()
  call @dynamic_lds_filled_by_all(%out) : (memref<4xi32>) -> ()
  call @private_memory_globals_and_calls(%out) : (memref<4xi32>) -> ()
  call @masked_lanes_touch_nothing(%tail, %out, %pad)
      : (memref<?xi32, strided<[1], offset: ?>>, memref<4xi32>, i32) -> ()
  call @fat_buffer_reads_zero_past_its_end(%table, %out) : (memref<4xi32>, memref<4xi32>) -> ()
  memref.dealloc %out : memref<4xi32>
  return
}

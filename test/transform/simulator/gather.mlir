// RUN: transform-sim %s --chip gfx950 | FileCheck %s
// RUN: not transform-sim %s --chip gfx942 2>&1 | FileCheck %s --check-prefix=CHIP

// CHIP: error: {{.*}}Gather to LDS instructions with 12-byte and 16-byte load widths are only supported on gfx950

!global = memref<512xi32>
!lds = memref<512xi32, #gpu.address_space<workgroup>>

// Prints elements 0 to 7, and 62 to 69.
func.func private @print(%m: !global) {
  %c0 = arith.constant 0 : index
  %c62 = arith.constant 62 : index
  %low = vector.load %m[%c0] : !global, vector<8xi32>
  %high = vector.load %m[%c62] : !global, vector<8xi32>
  vector.print %low : vector<8xi32>
  vector.print %high : vector<8xi32>
  return
}

// Each lane reads from an address of its own.
// CHECK: ( 127, 126, 125, 124, 123, 122, 121, 120 )
// CHECK-NEXT: ( 65, 64, 63, 62, 61, 60, 59, 58 )
func.func private @lanes_write_contiguously(%in: !global, %out: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %none = arith.constant -1 : i32
    linalg.fill ins(%none : i32) outs(%tile : !lds)
    gpu.barrier
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 64)>(%x)
    %i = affine.apply affine_map<(x) -> (127 - x)>(%x)
    amdgpu.gather_to_lds %in[%i], %tile[%wave] : i32, !global, !lds
    amdgpu.lds_barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : !global
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

// The waves write from 1 and from 129.
// CHECK: ( -1, 0, 1, 2, 3, 4, 5, 6 )
// CHECK-NEXT: ( 61, 62, 63, -1, -1, -1, -1, -1 )
func.func private @only_lane_zero_gives_the_destination(%in: !global, %out: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %none = arith.constant -1 : i32
    linalg.fill ins(%none : i32) outs(%tile : !lds)
    gpu.barrier
    %i = affine.apply affine_map<(x) -> (2 * x + 1)>(%x)
    amdgpu.gather_to_lds %in[%x], %tile[%i] : i32, !global, !lds
    amdgpu.lds_barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : !global
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

// CHECK: ( 0, 1, 2, 3, 1, 2, 3, 4 )
// CHECK-NEXT: ( 17, 18, 16, 17, 18, 19, 17, 18 )
func.func private @sixteen_bytes(%in: !global, %out: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %none = arith.constant -1 : i32
    linalg.fill ins(%none : i32) outs(%tile : !lds)
    gpu.barrier
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 256)>(%x)
    amdgpu.gather_to_lds %in[%x], %tile[%wave] : vector<4xi32>, !global, !lds
    amdgpu.lds_barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : !global
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

// CHECK: ( 0, 1, 2, 0, 1, 2, 3, 0 )
// CHECK-NEXT: ( 17, 0, 16, 17, 18, 0, 17, 18 )
func.func private @twelve_bytes_are_padded(%in: !global, %out: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %none = arith.constant -1 : i32
    linalg.fill ins(%none : i32) outs(%tile : !lds)
    gpu.barrier
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 256)>(%x)
    amdgpu.gather_to_lds %in[%x], %tile[%wave] : vector<3xi32>, !global, !lds
    amdgpu.lds_barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : !global
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

// CHECK: ( 0, 1, 2, 3, 4, 5, 6, 7 )
// CHECK-NEXT: ( 62, 63, 64, 65, 66, 67, 68, 69 )
func.func private @two_bytes_are_padded(%in: !global, %out: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %none = arith.constant -1 : i32
    linalg.fill ins(%none : i32) outs(%tile : !lds)
    gpu.barrier
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 64)>(%x)
    amdgpu.gather_to_lds %in[%x], %tile[%wave] : i16, !global, !lds
    amdgpu.lds_barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : !global
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

// Odd lanes skip the first round, which must not pair them with it.
// CHECK: ( 0, -1, 2, -1, 4, -1, 6, -1 )
// CHECK-NEXT: ( 62, -1, 0, 1, 2, 3, 4, 5 )
func.func private @inactive_lanes_keep_their_places(%in: !global, %out: !global) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %none = arith.constant -1 : i32
    linalg.fill ins(%none : i32) outs(%tile : !lds)
    gpu.barrier
    %parity = arith.remui %x, %c2 : index
    %firstWave = arith.cmpi ult, %x, %c64 : index
    scf.for %round = %c0 to %c2 step %c1 {
      %due = arith.cmpi uge, %round, %parity : index
      %active = arith.andi %due, %firstWave : i1
      %to = arith.muli %round, %c64 : index
      scf.if %active {
        amdgpu.gather_to_lds %in[%x], %tile[%to] : i32, !global, !lds
      }
    }
    amdgpu.lds_barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : !global
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

// CHECK: ( 0, 1, 2, 3, 4, 5, 6, 7 )
// CHECK-NEXT: ( 62, 63, 64, 65, 66, 67, 68, 69 )
func.func private @wait_before_a_raw_barrier(%in: !global, %out: !global) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %none = arith.constant -1 : i32
    linalg.fill ins(%none : i32) outs(%tile : !lds)
    gpu.barrier
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 64)>(%x)
    amdgpu.gather_to_lds %in[%x], %tile[%wave] : i32, !global, !lds
    amdgpu.memory_counter_wait load(0)
    rocdl.s.barrier
    %v = memref.load %tile[%x] : !lds
    memref.store %v, %out[%x] : !global
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

func.func private @gather(%in: !global, %from: index, %tile: !lds, %to: index) {
  amdgpu.gather_to_lds %in[%from], %tile[%to] : i32, !global, !lds
  return
}

// CHECK: ( 0, 1, 2, 3, 4, 5, 6, 7 )
// CHECK-NEXT: ( 62, 63, 0, 1, 2, 3, 4, 5 )
func.func private @each_call_has_its_own_destination(%in: !global, %out: !global) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c64, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    func.call @gather(%in, %x, %tile, %c0) : (!global, index, !lds, index) -> ()
    func.call @gather(%in, %x, %tile, %c64) : (!global, index, !lds, index) -> ()
    amdgpu.lds_barrier
    %i = arith.addi %x, %x : index
    %v = vector.load %tile[%i] : !lds, vector<2xi32>
    vector.store %v, %out[%i] : !global, vector<2xi32>
    gpu.terminator
  }
  call @print(%out) : (!global) -> ()
  return
}

func.func @main() {
  %in = memref.alloca() : !global
  %out = memref.alloca() : !global
  affine.for %i = 0 to 512 {
    %v = arith.index_cast %i : index to i32
    affine.store %v, %in[%i] : !global
  }
  call @lanes_write_contiguously(%in, %out) : (!global, !global) -> ()
  call @only_lane_zero_gives_the_destination(%in, %out) : (!global, !global) -> ()
  call @sixteen_bytes(%in, %out) : (!global, !global) -> ()
  call @twelve_bytes_are_padded(%in, %out) : (!global, !global) -> ()
  call @two_bytes_are_padded(%in, %out) : (!global, !global) -> ()
  call @inactive_lanes_keep_their_places(%in, %out) : (!global, !global) -> ()
  call @wait_before_a_raw_barrier(%in, %out) : (!global, !global) -> ()
  call @each_call_has_its_own_destination(%in, %out) : (!global, !global) -> ()
  return
}

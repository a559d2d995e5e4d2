!global = memref<4x256xf32>
!lds = memref<256xf32, #gpu.address_space<workgroup>>

// Sums the reversed rows of %in, through LDS.
func.func @reverse(%out: memref<256xf32>, %in: !global, %rows: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c256, %sy = %c1, %sz = %c1)
             workgroup(%tile : !lds) {
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 64)>(%x)
    %other = affine.apply affine_map<(x) -> (255 - x)>(%x)
    %sum = scf.for %row = %c0 to %rows step %c1 iter_args(%acc = %zero) -> f32 {
      amdgpu.gather_to_lds %in[%row, %x], %tile[%wave] : f32, !global, !lds
      gpu.barrier
      %v = memref.load %tile[%other] : !lds
      gpu.barrier
      %next = arith.addf %acc, %v : f32
      scf.yield %next : f32
    }
    memref.store %sum, %out[%x] : memref<256xf32>
    gpu.terminator
  }
  return
}

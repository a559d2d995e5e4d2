// Reads rows of 48 elements as one line, from an offset of unknown sign.
!rows = memref<1024x48xf32, #gpu.address_space<global>>
!line = memref<49152xf32, #gpu.address_space<global>>
!lds = memref<64xf32, #gpu.address_space<workgroup>>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @stream(%rows: !rows, %size: index, %offset: index) workgroup(%lds: !lds) kernel
        attributes {known_block_size = array<i32: 64, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c64 = arith.constant 64 : index
      %lane = gpu.thread_id x
      %line = memref.collapse_shape %rows [[0, 1]] : !rows into !line
      scf.for %k = %c0 to %size step %c64 {
        %i = affine.apply affine_map<(k, lane, offset) -> (k + lane + offset)>(%k, %lane, %offset)
        amdgpu.gather_to_lds %line[%i], %lds[%c0] : f32, !line, !lds
        amdgpu.lds_barrier
      }
      gpu.return
    }
  }
}

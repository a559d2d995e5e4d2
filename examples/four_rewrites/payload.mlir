// One kernel for each rewrite in script.mlir.

!global = memref<64x64xf32, #gpu.address_space<global>>
!lds = memref<4x64xf32, #gpu.address_space<workgroup>>

// The matmul reads each element of %a 64 times.
func.func @matmul(%a: tensor<?x32xf32>, %b: tensor<32x64xf32>,
                  %c: tensor<?x64xf32>) -> tensor<?x64xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x32xf32>, tensor<32x64xf32>)
                     outs(%c : tensor<?x64xf32>) -> tensor<?x64xf32>
  return %r : tensor<?x64xf32>
}

// Two LDS buffers swap roles in a loop that sees only generic pointers.
func.func @ping_pong(%x: memref<64xf32, #gpu.address_space<workgroup>>,
                     %y: memref<64xf32, #gpu.address_space<workgroup>>,
                     %lane: index, %steps: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %gx = memref.memory_space_cast %x
      : memref<64xf32, #gpu.address_space<workgroup>> to memref<64xf32>
  %gy = memref.memory_space_cast %y
      : memref<64xf32, #gpu.address_space<workgroup>> to memref<64xf32>
  %r:2 = scf.for %step = %c0 to %steps step %c1
      iter_args(%from = %gx, %to = %gy) -> (memref<64xf32>, memref<64xf32>) {
    %v = memref.load %from[%lane] : memref<64xf32>
    %twice = arith.addf %v, %v : f32
    memref.store %twice, %to[%lane] : memref<64xf32>
    scf.yield %to, %from : memref<64xf32>, memref<64xf32>
  }
  return
}

// The gather reaches its source and its destination through views.
func.func @load_row(%matrix: !global, %lds: !lds, %row: index, %lane: index) {
  %c0 = arith.constant 0 : index
  %rows = memref.subview %matrix[16, 0] [4, 64] [1, 1] : !global to
      memref<4x64xf32, strided<[64, 1], offset: 1024>, #gpu.address_space<global>>
  %flat = memref.collapse_shape %lds [[0, 1]]
      : !lds into memref<256xf32, #gpu.address_space<workgroup>>
  amdgpu.gather_to_lds %rows[%row, %lane], %flat[%c0] : f32,
      memref<4x64xf32, strided<[64, 1], offset: 1024>, #gpu.address_space<global>>,
      memref<256xf32, #gpu.address_space<workgroup>>
  return
}

// A triangular nest whose structure is hidden in scf and arith.
func.func @pack_triangle(%matrix: memref<64x64xf32>, %packed: memref<4096xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      %v = memref.load %matrix[%i, %j] : memref<64x64xf32>
      %start = arith.muli %j, %c64 : index
      %at = arith.addi %start, %i : index
      memref.store %v, %packed[%at] : memref<4096xf32>
    }
  }
  return
}

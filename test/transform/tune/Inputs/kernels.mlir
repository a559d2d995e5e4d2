// faults.mlir picks one of these.

func.func private @copies(%a: memref<64xf32>, %b: memref<64xf32>) {
  linalg.copy ins(%a : memref<64xf32>) outs(%b : memref<64xf32>)
  return
}

// The instruction exists only on gfx950, and LLVM aborts on other chips.
func.func private @unselectable(%a: memref<4xf32>, %b: memref<8xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %j, %k) in (%bx = %c1, %by = %c1, %bz = %c1) {
    %zero = arith.constant 0 : i32
    %v = vector.load %b[%c0] : memref<8xf16>, vector<8xf16>
    %sum = vector.load %a[%c0] : memref<4xf32>, vector<4xf32>
    %r = llvm.call_intrinsic "llvm.amdgcn.mfma.f32.16x16x32.f16"(%v, %v, %sum, %zero, %zero, %zero)
        : (vector<8xf16>, vector<8xf16>, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
    vector.store %r, %a[%c0] : memref<4xf32>, vector<4xf32>
    gpu.terminator
  }
  return
}

func.func private @allocates(%a: memref<1xindex>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %j, %k) in (%bx = %c1, %by = %c1, %bz = %c1) {
    %buffer = memref.alloc() : memref<4xf32>
    %address = memref.extract_aligned_pointer_as_index %buffer : memref<4xf32> -> index
    memref.store %address, %a[%i] : memref<1xindex>
    gpu.terminator
  }
  return
}

// A workgroup of 1024 leaves each lane 128 registers.
func.func private @spills(%a: memref<1024x160xf32>, %b: memref<1024x160xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1024 = arith.constant 1024 : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %j, %k) in (%bx = %c1024, %by = %c1, %bz = %c1) {
    %row = vector.load %a[%i, %c0] : memref<1024x160xf32>, vector<160xf32>
    gpu.barrier
    vector.store %row, %b[%i, %c0] : memref<1024x160xf32>, vector<160xf32>
    gpu.terminator
  }
  return
}

// Its 50000 trips take far longer than the spills above.
func.func private @plain(%a: memref<50000xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = arith.constant 50000 : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %j, %k) in (%bx = %c1, %by = %c1, %bz = %c1) {
    scf.for %n = %c0 to %trips step %c1 {
      %v = memref.load %a[%n] : memref<50000xf32>
      %twice = arith.addf %v, %v : f32
      gpu.barrier
      memref.store %twice, %a[%n] : memref<50000xf32>
    }
    gpu.terminator
  }
  return
}

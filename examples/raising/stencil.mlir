// A five-point Laplacian into a temporary, and then a diffusion step. Once it is
// raised, --affine-loop-fusion and --affine-scalrep remove the temporary.
func.func @kernel(%in: memref<2048x2048xf32>, %out: memref<2048x2048xf32>) {
  %c1 = arith.constant 1 : index
  %last = arith.constant 2047 : index
  %four = arith.constant 4.0 : f32
  %rate = arith.constant 0.125 : f32
  %laplacian = memref.alloc() : memref<2048x2048xf32>
  scf.for %i = %c1 to %last step %c1 {
    scf.for %j = %c1 to %last step %c1 {
      %up = arith.subi %i, %c1 : index
      %down = arith.addi %i, %c1 : index
      %left = arith.subi %j, %c1 : index
      %right = arith.addi %j, %c1 : index
      %north = memref.load %in[%up, %j] : memref<2048x2048xf32>
      %south = memref.load %in[%down, %j] : memref<2048x2048xf32>
      %west = memref.load %in[%i, %left] : memref<2048x2048xf32>
      %east = memref.load %in[%i, %right] : memref<2048x2048xf32>
      %centre = memref.load %in[%i, %j] : memref<2048x2048xf32>
      %vertical = arith.addf %north, %south : f32
      %horizontal = arith.addf %west, %east : f32
      %around = arith.addf %vertical, %horizontal : f32
      %weighted = arith.mulf %centre, %four : f32
      %difference = arith.subf %around, %weighted : f32
      memref.store %difference, %laplacian[%i, %j] : memref<2048x2048xf32>
    }
  }
  scf.for %i = %c1 to %last step %c1 {
    scf.for %j = %c1 to %last step %c1 {
      %centre = memref.load %in[%i, %j] : memref<2048x2048xf32>
      %difference = memref.load %laplacian[%i, %j] : memref<2048x2048xf32>
      %change = arith.mulf %difference, %rate : f32
      %next = arith.addf %centre, %change : f32
      memref.store %next, %out[%i, %j] : memref<2048x2048xf32>
    }
  }
  memref.dealloc %laplacian : memref<2048x2048xf32>
  return
}

func.func private @rtclock() -> f64

// Prints a checksum of the result, and then the kernel's time in seconds.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 2048 : index
  %zero = arith.constant 0.0 : f64
  %in = memref.alloc() : memref<2048x2048xf32>
  %out = memref.alloc() : memref<2048x2048xf32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %pattern = affine.apply affine_map<(i, j) -> ((i * 3 + j * 5) mod 7)>(%i, %j)
      %integer = arith.index_cast %pattern : index to i32
      %value = arith.sitofp %integer : i32 to f32
      memref.store %value, %in[%i, %j] : memref<2048x2048xf32>
      memref.store %value, %out[%i, %j] : memref<2048x2048xf32>
    }
  }

  %start = call @rtclock() : () -> f64
  call @kernel(%in, %out)
      : (memref<2048x2048xf32>, memref<2048x2048xf32>) -> ()
  %end = call @rtclock() : () -> f64

  %checksum = scf.for %i = %c0 to %n step %c1 iter_args(%above = %zero) -> f64 {
    %row = scf.for %j = %c0 to %n step %c1 iter_args(%sum = %above) -> f64 {
      %element = memref.load %out[%i, %j] : memref<2048x2048xf32>
      %wide = arith.extf %element : f32 to f64
      %next = arith.addf %sum, %wide : f64
      scf.yield %next : f64
    }
    scf.yield %row : f64
  }
  %whole = arith.fptosi %checksum : f64 to i64
  vector.print %whole : i64
  %seconds = arith.subf %end, %start : f64
  vector.print %seconds : f64
  return
}

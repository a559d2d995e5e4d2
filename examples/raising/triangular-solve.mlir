// Solves L * x = b in place for each row b of %x, where L is lower triangular
// with a unit diagonal. Once it is raised, --affine-parallelize finds that the
// rows are independent.
func.func @kernel(%l: memref<512x512xf32>, %x: memref<512x512xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 512 : index
  scf.for %row = %c0 to %n step %c1 {
    scf.for %i = %c0 to %n step %c1 {
      scf.for %j = %c0 to %i step %c1 {
        %factor = memref.load %l[%i, %j] : memref<512x512xf32>
        %known = memref.load %x[%row, %j] : memref<512x512xf32>
        %rest = memref.load %x[%row, %i] : memref<512x512xf32>
        %product = arith.mulf %factor, %known : f32
        %next = arith.subf %rest, %product : f32
        memref.store %next, %x[%row, %i] : memref<512x512xf32>
      }
    }
  }
  return
}

func.func private @rtclock() -> f64

// Prints a checksum of the result, and then the kernel's time in seconds.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 512 : index
  %zero = arith.constant 0.0 : f64
  %l = memref.alloc() : memref<512x512xf32>
  %x = memref.alloc() : memref<512x512xf32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %pattern = affine.apply affine_map<(i, j) -> ((i * 3 + j * 5) mod 7)>(%i, %j)
      %integer = arith.index_cast %pattern : index to i32
      %value = arith.sitofp %integer : i32 to f32
      %scale = arith.constant 0.0009765625 : f32
      %small = arith.mulf %value, %scale : f32
      memref.store %small, %l[%i, %j] : memref<512x512xf32>
      memref.store %value, %x[%i, %j] : memref<512x512xf32>
    }
  }

  %start = call @rtclock() : () -> f64
  call @kernel(%l, %x)
      : (memref<512x512xf32>, memref<512x512xf32>) -> ()
  %end = call @rtclock() : () -> f64

  %checksum = scf.for %i = %c0 to %n step %c1 iter_args(%above = %zero) -> f64 {
    %row = scf.for %j = %c0 to %n step %c1 iter_args(%sum = %above) -> f64 {
      %element = memref.load %x[%i, %j] : memref<512x512xf32>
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

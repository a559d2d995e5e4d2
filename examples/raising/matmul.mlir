// C += A * B, with the 32-bit loop variables of a C front end. Once it is
// raised, --affine-loop-tile can tile it.
func.func @kernel(%a: memref<512x512xf32>, %b: memref<512x512xf32>, %c: memref<512x512xf32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.constant 512 : i32
  scf.for %i32 = %c0 to %n step %c1 : i32 {
    scf.for %j32 = %c0 to %n step %c1 : i32 {
      scf.for %k32 = %c0 to %n step %c1 : i32 {
        %i = arith.index_cast %i32 : i32 to index
        %j = arith.index_cast %j32 : i32 to index
        %k = arith.index_cast %k32 : i32 to index
        %x = memref.load %a[%i, %k] : memref<512x512xf32>
        %y = memref.load %b[%k, %j] : memref<512x512xf32>
        %sum = memref.load %c[%i, %j] : memref<512x512xf32>
        %product = arith.mulf %x, %y : f32
        %next = arith.addf %sum, %product : f32
        memref.store %next, %c[%i, %j] : memref<512x512xf32>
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
  %a = memref.alloc() : memref<512x512xf32>
  %b = memref.alloc() : memref<512x512xf32>
  %c = memref.alloc() : memref<512x512xf32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %pattern = affine.apply affine_map<(i, j) -> ((i * 3 + j * 5) mod 7)>(%i, %j)
      %integer = arith.index_cast %pattern : index to i32
      %value = arith.sitofp %integer : i32 to f32
      memref.store %value, %a[%i, %j] : memref<512x512xf32>
      memref.store %value, %b[%i, %j] : memref<512x512xf32>
      memref.store %value, %c[%i, %j] : memref<512x512xf32>
    }
  }

  %start = call @rtclock() : () -> f64
  call @kernel(%a, %b, %c)
      : (memref<512x512xf32>, memref<512x512xf32>, memref<512x512xf32>) -> ()
  %end = call @rtclock() : () -> f64

  %checksum = scf.for %i = %c0 to %n step %c1 iter_args(%above = %zero) -> f64 {
    %row = scf.for %j = %c0 to %n step %c1 iter_args(%sum = %above) -> f64 {
      %element = memref.load %c[%i, %j] : memref<512x512xf32>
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

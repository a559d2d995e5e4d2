// RUN: transform-opt %s --ext-lower-to-amdgpu=format=llvm -o /dev/null | sed -E 's/ (read|write)(only|none)| captures\([a-z]*\)//g' | FileCheck %s
// RUN: transform-opt %s --ext-lower-to-amdgpu=format=summary -o /dev/null | FileCheck %s --check-prefix=SIZES

// The arguments keep the function's order, whatever the order of their uses.
// Constants and views are no arguments, even if only a nested op uses them.
// CHECK: amdgpu_kernel void @ordered_kernel(ptr %0, float %1, ptr addrspace(1) %2)
// SIZES-LABEL: kernel ordered_kernel
// SIZES-NEXT: grid: 8x1x1
// SIZES-NEXT: workgroup: 1x8x1
func.func @ordered(%out: memref<16xf32>, %unused: i32, %bias: f32,
                   %in: memref<8xf32, #gpu.address_space<global>>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %two = arith.constant 2.0 : f32
  %half = memref.subview %out[%c8] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: ?>>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c1, %sy = %c8, %sz = %c1) {
    %mine = arith.cmpi eq, %bx, %y : index
    scf.if %mine {
      %v = memref.load %in[%y] : memref<8xf32, #gpu.address_space<global>>
      %w = math.fma %v, %two, %bias : f32
      memref.store %w, %half[%y] : memref<8xf32, strided<[1], offset: ?>>
    }
    gpu.terminator
  }
  return
}

// One dynamic memref makes each memref a descriptor.
// CHECK: amdgpu_kernel void @dynamic_kernel(ptr %0, ptr %1, i64 %2, i64 %3, i64 %4, ptr %5, ptr %6, i64 %7)
// SIZES-LABEL: kernel dynamic_kernel
// SIZES-NEXT: grid: set at launch
// SIZES-NEXT: workgroup: set at launch
func.func @dynamic(%out: memref<?xindex>, %in: memref<index>, %n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %n, %sy = %c1, %sz = %c1) {
    %v = memref.load %in[] : memref<index>
    %i = affine.apply affine_map<(b, x)[s, g] -> (b * s + x + g)>(%bx, %x)[%sx, %gx]
    memref.store %v, %out[%i] : memref<?xindex>
    gpu.terminator
  }
  return
}

memref.global "private" @counter : memref<i32>

// A global of the host is passed, after the arguments, and is not copied.
// CHECK: amdgpu_kernel void @twice_kernel(i32 %0, ptr %1)
// CHECK: amdgpu_kernel void @twice_kernel_1(ptr %0)
func.func @twice(%v: i32) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %counter = memref.get_global @counter : memref<i32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %zero, %counter[] : memref<i32>
    memref.store %v, %counter[] : memref<i32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %zero, %counter[] : memref<i32>
    gpu.terminator
  }
  return
}

// A gather that reaches a barrier only along the back edge is complete there.
// RUN: transform-opt %s --ext-lower-to-amdgpu=format=isa -o /dev/null | FileCheck %s
// RUN: sed 's/gpu.barrier/amdgpu.lds_barrier/' %s | transform-opt --ext-lower-to-amdgpu='chip=gfx90a format=isa' -o /dev/null | FileCheck %s

// CHECK: Loop Header
// CHECK-NEXT: s_waitcnt vmcnt(0)
// CHECK: s_barrier
// CHECK-NOT: vmcnt
// CHECK: global_load_{{.*}}lds

!global = memref<128xf32>
!lds = memref<128xf32, #gpu.address_space<workgroup>>
func.func @prefetch(%g: !global, %o: !global, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c128, %sy = %c1, %sz = %c1) workgroup(%tile : !lds) {
    %wave = affine.apply affine_map<(x) -> ((x floordiv 64) * 64)>(%x)
    %other = affine.apply affine_map<(x) -> (127 - x)>(%x)
    memref.store %zero, %tile[%x] : !lds
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %zero) -> f32 {
      gpu.barrier
      %v = memref.load %tile[%other] : !lds
      gpu.barrier
      amdgpu.gather_to_lds %g[%x], %tile[%wave] : f32, !global, !lds
      %s = arith.addf %a, %v : f32
      scf.yield %s : f32
    }
    memref.store %r, %o[%x] : !global
    gpu.terminator
  }
  return
}

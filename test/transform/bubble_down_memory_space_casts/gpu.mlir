// RUN: transform-opt %s --allow-unregistered-dialect %apply(require-all) \
// RUN:   | FileCheck %s --implicit-check-not=memref.memory_space_cast

!Fat = memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>
!General = memref<8xi32>

// CHECK-LABEL: gpu.module @device
gpu.module @device {
  // CHECK: @same(%arg0: memref<8xi32, 1> {llvm.noalias}) -> (memref<8xi32, 1> {some.tag})
  // CHECK: @same_0(%arg0: memref<8xi32, 3> {llvm.noalias}) -> (memref<8xi32, 3> {some.tag})
  func.func private @same(%g: !General {llvm.noalias}) -> (!General {some.tag}) {
    return %g : !General
  }
  // CHECK: gpu.func @kernel
  // CHECK: memref.copy {{.*}} : memref<8xi32, 1> to memref<8xi32, 3>
  gpu.func @kernel(%m: memref<8xi32, 1>) workgroup(%lds: memref<8xi32, 3>) kernel {
    %g = memref.memory_space_cast %m : memref<8xi32, 1> to !General
    %h = memref.memory_space_cast %lds : memref<8xi32, 3> to !General
    %from = func.call @same(%g) : (!General) -> !General
    %to = func.call @same(%h) : (!General) -> !General
    memref.copy %from, %to : !General to !General
    "some.region"() ({}) : () -> ()
    gpu.return
  }
}

// Another table, so another function.
// CHECK: @same(%arg0: memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>)
func.func private @same(%g: !General) { return }

// CHECK-LABEL: @host
// CHECK: memref.copy {{.*}} : memref<8xi32, #amdgpu.address_space<fat_raw_buffer>> to memref<8xi32, 3>
func.func @host(%m: !Fat, %n: index) {
  %g = memref.memory_space_cast %m : !Fat to !General
  call @same(%g) : (!General) -> ()
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
      workgroup(%lds: memref<8xi32, 3>) {
    %h = memref.memory_space_cast %lds : memref<8xi32, 3> to !General
    memref.copy %g, %h : !General to !General
    gpu.terminator
  }
  return
}

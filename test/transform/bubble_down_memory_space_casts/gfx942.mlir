// Only the access that merges two spaces stays a flat instruction. Without the
// rewrite, so do those behind the loop and the function with two callers.
//
// RUN: transform-opt %s %apply(all) --ext-lower-to-amdgpu="chip=gfx942 O=3 format=isa output=%t.s" -o /dev/null
// RUN: FileCheck %s --implicit-check-not=flat_load --implicit-check-not=flat_store < %t.s
// RUN: transform-opt %s --ext-lower-to-amdgpu="chip=gfx942 O=3 format=isa output=%t.s" -o /dev/null
// RUN: grep -E "flat_(load|store)" %t.s | count 6

// CHECK-LABEL: {{^}}loop_carried:
// CHECK: ds_read_b32
// CHECK-LABEL: {{^}}if_mixed_spaces:
// CHECK: flat_load_dword
// CHECK-LABEL: {{^}}swap2:
// CHECK: ds_read_b32
// CHECK-LABEL: {{^}}swap2_0:
// CHECK: global_load_dword

!G = memref<1024xf32, #gpu.address_space<global>>
!L = memref<1024xf32, #gpu.address_space<workgroup>>
!F = memref<1024xf32>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @straight(%g: !G, %n: index, %p: i1) workgroup(%l: !L) kernel {
      %t = gpu.thread_id x
      %fg = memref.memory_space_cast %g : !G to !F
      %fl = memref.memory_space_cast %l : !L to !F
      %x = memref.load %fg[%t] : !F
      memref.store %x, %fl[%t] : !F
      gpu.barrier
      %y = memref.load %fl[%n] : !F
      memref.store %y, %fg[%t] : !F
      gpu.return
    }
    // Ping-pong buffers swapped through iter_args.
    gpu.func @loop_carried(%g: !G, %n: index, %p: i1) workgroup(%l0: !L, %l1: !L) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %t = gpu.thread_id x
      %f0 = memref.memory_space_cast %l0 : !L to !F
      %f1 = memref.memory_space_cast %l1 : !L to !F
      %x = memref.load %g[%t] : !G
      memref.store %x, %l0[%t] : !L
      %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%cur = %f0, %nxt = %f1) -> (!F, !F) {
        gpu.barrier
        %v = memref.load %cur[%i] : !F
        memref.store %v, %nxt[%t] : !F
        scf.yield %nxt, %cur : !F, !F
      }
      %y = memref.load %r#0[%t] : !F
      memref.store %y, %g[%t] : !G
      gpu.return
    }
    gpu.func @if_same_space(%g: !G, %n: index, %p: i1) workgroup(%l0: !L, %l1: !L) kernel {
      %t = gpu.thread_id x
      %x = memref.load %g[%t] : !G
      %f = scf.if %p -> !F {
        memref.store %x, %l0[%t] : !L
        %c = memref.memory_space_cast %l0 : !L to !F
        scf.yield %c : !F
      } else {
        memref.store %x, %l1[%t] : !L
        %c = memref.memory_space_cast %l1 : !L to !F
        scf.yield %c : !F
      }
      gpu.barrier
      %y = memref.load %f[%n] : !F
      memref.store %y, %g[%t] : !G
      gpu.return
    }
    gpu.func @if_mixed_spaces(%g: !G, %n: index, %p: i1) workgroup(%l: !L) kernel {
      %t = gpu.thread_id x
      %x = memref.load %g[%t] : !G
      %f = scf.if %p -> !F {
        memref.store %x, %l[%t] : !L
        %c = memref.memory_space_cast %l : !L to !F
        scf.yield %c : !F
      } else {
        %c = memref.memory_space_cast %g : !G to !F
        scf.yield %c : !F
      }
      gpu.barrier
      %y = memref.load %f[%n] : !F
      memref.store %y, %g[%t] : !G
      gpu.return
    }
    func.func private @swap(%m: !F, %i: index, %x: f32) -> f32 attributes {llvm.linkage = #llvm.linkage<internal>, passthrough = ["noinline"]} {
      %y = memref.load %m[%i] : !F
      memref.store %x, %m[%i] : !F
      return %y : f32
    }
    gpu.func @call_one_space(%g: !G, %n: index, %p: i1) workgroup(%l: !L) kernel {
      %t = gpu.thread_id x
      %fl = memref.memory_space_cast %l : !L to !F
      %x = memref.load %g[%t] : !G
      %y = func.call @swap(%fl, %t, %x) : (!F, index, f32) -> f32
      memref.store %y, %g[%t] : !G
      gpu.return
    }
    func.func private @swap2(%m: !F, %i: index, %x: f32) -> f32 attributes {llvm.linkage = #llvm.linkage<internal>, passthrough = ["noinline"]} {
      %y = memref.load %m[%i] : !F
      %s = arith.addf %x, %y : f32
      memref.store %s, %m[%i] : !F
      return %y : f32
    }
    gpu.func @call_two_spaces(%g: !G, %n: index, %p: i1) workgroup(%l: !L) kernel {
      %t = gpu.thread_id x
      %fg = memref.memory_space_cast %g : !G to !F
      %fl = memref.memory_space_cast %l : !L to !F
      %x = memref.load %g[%n] : !G
      %y = func.call @swap2(%fl, %t, %x) : (!F, index, f32) -> f32
      %z = func.call @swap2(%fg, %t, %y) : (!F, index, f32) -> f32
      gpu.return
    }
  }
}

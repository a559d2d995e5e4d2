// RUN: transform-opt %s --transform-interpreter | FileCheck %s
// RUN: not transform-opt %s --ext-place-lds=chip=gfx90a 2>&1 | FileCheck %s --check-prefix=PASS

// PASS: error: the kernel needs 65552 bytes of LDS, but gfx90a has 65536: memref<4xi8> takes 4, memref<128x128xf16> takes 32768, memref<64x128xf32> takes 32768
// PASS: note: left alone: the kernel needs 1152921504606846976 bytes

!op = !transform.any_op
!int = !transform.param<i64>

gpu.module @kernels {
  memref.global "private" @flag : memref<4xi8, 3>

  // Nothing changes, not even in the kernel that fits.
  // CHECK-LABEL: @full
  // CHECK: memref.alloc
  gpu.func @full() kernel {
    %tile = memref.alloc() : memref<65536xi8, 3>
    gpu.return
  }

  // CHECK-LABEL: @too_full
  // CHECK-COUNT-2: memref.alloc
  gpu.func @too_full() kernel {
    %flag = memref.get_global @flag : memref<4xi8, 3>
    %again = memref.get_global @flag : memref<4xi8, 3>
    %a = memref.alloc() : memref<128x128xf16, 3>
    %b = memref.alloc() : memref<64x128xf32, 3>
    gpu.return
  }

  gpu.func @beyond_any_integer() kernel {
    %tile = memref.alloc() : memref<4611686018427387904x4611686018427387904xf64, 3>
    gpu.return
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%all: !op):
      transform.ext.place_lds %all chip = "gfx942" : (!op) -> (!op, !int)
    }
    transform.yield
  }
}

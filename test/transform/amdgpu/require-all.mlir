// Each step, in a pipeline between other passes, fails on the second kernel and
// so leaves the first as it was.

// RUN: transform-opt %s > %t
// RUN: transform-opt %s --pass-pipeline='builtin.module(symbol-dce, \
// RUN:   transform-interpreter{entry-point=suppressed}, symbol-dce)' | diff %t -
// RUN: not transform-opt %s --transform-interpreter=entry-point=place 2>&1 \
// RUN:   | FileCheck %s -DREASON='the allocation may be made per thread'
// RUN: not transform-opt %s --transform-interpreter=entry-point=double 2>&1 \
// RUN:   | FileCheck %s -DREASON='not all threads'
// RUN: not %plugin-opt %s --transform-interpreter=entry-point=lower 2>&1 \
// RUN:   | FileCheck %s -DREASON='not all threads'

// CHECK: error: [[REASON]]
// CHECK-NEXT: transform.ext.
// CHECK: note: left alone: [[REASON]]
// CHECK-NEXT: %second

!op = !transform.any_op
!tile = memref<64xf32, 3>

module attributes {transform.with_named_sequence} {
  gpu.module @kernels {
    gpu.func @uniform(%in: memref<64xf32>, %n: index, %m: index) kernel {
      scf.for %i = %n to %m step %n {
        %first = memref.alloc() : !tile
        memref.copy %in, %first : memref<64xf32> to !tile
      }
      gpu.return
    }

    gpu.func @divergent(%in: memref<64xf32>, %n: index) kernel {
      %x = gpu.thread_id x
      scf.for %i = %n to %x step %n {
        %second = memref.alloc() : !tile
        memref.copy %in, %second : memref<64xf32> to !tile
      }
      gpu.return
    }
  }

  transform.named_sequence @place(%root: !op {transform.readonly}) {
    transform.ext.place_lds %root chip = "gfx950" {require_all} : (!op) -> (!op, !transform.param<i64>)
    transform.yield
  }
  transform.named_sequence @double(%root: !op {transform.readonly}) {
    transform.ext.double_buffer_lds %root chip = "gfx950" {require_all} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @lower(%root: !op {transform.readonly}) {
    transform.ext.lower_lds_copies %root chip = "gfx950" {require_all} : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @suppressed(%root: !op {transform.readonly}) {
    transform.include @place failures(suppress) (%root) : (!op) -> ()
    transform.include @double failures(suppress) (%root) : (!op) -> ()
    transform.include @lower failures(suppress) (%root) : (!op) -> ()
    transform.yield
  }
}

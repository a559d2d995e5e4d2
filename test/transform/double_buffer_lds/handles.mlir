// RUN: transform-opt %s --transform-interpreter --verify-diagnostics | FileCheck %s
// RUN: %plugin-opt %s --transform-interpreter --verify-diagnostics | FileCheck %s

!op = !transform.any_op
!tile = memref<64xf32, 3>

gpu.module @kernels {
  // CHECK-LABEL: @two_loops
  // CHECK: memref.copy {{.*}} {chosen}
  // CHECK: scf.for
  // CHECK: memref.copy {{.*}} {chosen, first_half}
  // CHECK: memref.copy {{.*}} {chosen}
  // CHECK: } {note}
  // CHECK-NEXT: scf.for
  // CHECK-NEXT: memref.copy
  // CHECK-NEXT: }
  gpu.func @two_loops(%in: memref<64xf32>, %n: index, %m: index) workgroup(%a: !tile, %b: !tile) kernel {
    // expected-remark @below {{rewritten}}
    scf.for %i = %n to %m step %n {
      memref.copy %in, %a {chosen} : memref<64xf32> to !tile
      %v = memref.load %a[%i] : !tile
    } {note}
    scf.for %i = %n to %m step %n {
      memref.copy %in, %b : memref<64xf32> to !tile
    }
    gpu.return
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %copy = transform.structured.match attributes {chosen} in %root : (!op) -> !op
    %twice = transform.merge_handles %copy, %copy : !op
    %loops = transform.ext.double_buffer_lds %twice chip = "gfx950" {require_all} : (!op) -> !op
    transform.debug.emit_remark_at %loops, "rewritten" : !op
    transform.annotate %copy "first_half" : !op
    transform.yield
  }
}

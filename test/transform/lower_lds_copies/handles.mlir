// RUN: transform-opt %s --transform-interpreter --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s
// RUN: %plugin-opt %s --transform-interpreter --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s

!op = !transform.any_op
!text = !transform.any_param
!row = memref<512xf32>
!tile = memref<512xf32, 3>

gpu.module @kernels {
  // CHECK-LABEL: @two_copies
  // CHECK: arith.addi %{{.*}} {unrelated}
  // CHECK: vector.store {{.*}} {alignment = 16 : i64, chosen, followed, result} {{.*}} loc("copy")
  // CHECK: vector.store {{.*}} {alignment = 16 : i64, chosen, result} {{.*}} loc("copy")
  // CHECK: gpu.barrier
  // CHECK: memref.copy
  gpu.func @two_copies(%in: !row) workgroup(%a: !tile, %b: !tile) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %dead = arith.addi %c0, %c0 {unrelated} : index
    linalg.copy {chosen} ins(%in : !row) outs(%a : !tile) loc("copy")
    %v = memref.load %a[%c0] : !tile
    memref.copy %in, %b : !row to !tile
    gpu.return
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %copy = transform.structured.match attributes {chosen} in %root : (!op) -> !op
    %twice = transform.merge_handles %copy, %copy : !op
    %via = transform.param.constant "registers" -> !text
    %stores = transform.ext.lower_lds_copies %twice chip = "gfx90a" via = %via : (!op, !text) -> !op
    transform.annotate %stores "result" : !op
    transform.annotate %copy "followed" : !op
    transform.yield
  }
}

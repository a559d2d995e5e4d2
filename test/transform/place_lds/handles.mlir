// RUN: transform-opt %s --transform-interpreter --verify-diagnostics | FileCheck %s
// RUN: %plugin-opt %s --transform-interpreter --verify-diagnostics | FileCheck %s

!op = !transform.any_op
!value = !transform.any_value
!int = !transform.param<i64>

gpu.module @kernels {
  // CHECK-LABEL: @first
  // CHECK-SAME: workgroup(%{{[^ ]*}} : memref<100xf16, 3>, %{{[^ ]*}} : memref<3xvector<3xf32>, 3>)
  // expected-remark @below {{one allocation}}
  // expected-remark @below {{the rest}}
  gpu.func @first() kernel {
    // expected-remark @below {{followed}}
    // expected-note @below {{block argument #0}}
    %chosen = memref.alloc() {chosen} : memref<100xf16, 3>
    %other = memref.alloc() : memref<3xvector<3xf32>, 3>
    gpu.return
  }

  gpu.func @second() workgroup(%tile: memref<8xindex, 3>) kernel {
    gpu.return
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %chosen = transform.structured.match attributes {chosen} in %root : (!op) -> !op
    %value = transform.get_result %chosen[0] : (!op) -> !value
    %chip = transform.param.constant "gfx950" -> !transform.any_param
    %kernel, %bytes = transform.ext.place_lds %chosen chip = %chip
        : (!op, !transform.any_param) -> (!op, !int)
    transform.debug.emit_remark_at %kernel, "one allocation" : !op
    transform.debug.emit_remark_at %value, "followed" : !value
    // expected-remark @below {{208 : i64}}
    transform.debug.emit_param_as_remark %bytes : !int

    %nested = transform.merge_handles %kernel, %root, %kernel : !op
    %kernels, %all = transform.ext.place_lds %nested chip = "gfx950" : (!op) -> (!op, !int)
    transform.debug.emit_remark_at %kernels, "the rest" : !op
    // expected-remark @below {{256 : i64, 64 : i64}}
    transform.debug.emit_param_as_remark %all : !int
    transform.yield
  }
}

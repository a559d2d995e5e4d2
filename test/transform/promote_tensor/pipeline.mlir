// RUN: transform-opt %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --pass-pipeline='builtin.module(cse, transform-interpreter{entry-point=promote}, symbol-dce)' \
// RUN:   | FileCheck %s

// New ops take the location of the tensor, and nothing else is folded or erased.

// CHECK-LABEL: func @read(
// CHECK-NEXT:  %[[ZERO:.*]] = arith.constant 0
// CHECK-NEXT:  %[[INDEX:.*]] = arith.addi %arg1, %[[ZERO]]
// CHECK-NEXT:  %[[TILE:.*]] = tensor.extract_slice {{.*}} {kept} {{.*}} loc("tile")
// CHECK-NEXT:  bufferization.alloc_tensor(%arg1) {memory_space = #gpu.address_space<workgroup>} {{.*}} loc("tile")
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %[[TILE]] {{.*}} loc("tile")
// CHECK-NEXT:  tensor.extract %[[IN]][%[[INDEX]]] {kept} {{.*}} loc("read")
func.func @read(%t: tensor<8xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %i = arith.addi %n, %c0 : index
  %tile = tensor.extract_slice %t[0] [%n] [1] {kept} : tensor<8xi32> to tensor<?xi32> loc("tile")
  %x = tensor.extract %tile[%i] {kept} : tensor<?xi32> loc("read")
  return %x : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @promote(%root: !transform.any_op {transform.readonly}) {
    %read = transform.structured.match ops{["tensor.extract"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %tile = transform.get_operand %read[0] : (!transform.any_op) -> !transform.any_value
    transform.ext.promote_tensor to #gpu.address_space<workgroup> %tile : !transform.any_value
    transform.yield
  }
}

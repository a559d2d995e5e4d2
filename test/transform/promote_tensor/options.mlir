// RUN: transform-opt %s --split-input-file --transform-interpreter \
// RUN:   --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s --split-input-file --transform-interpreter \
// RUN:   --verify-diagnostics | diff %t -

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// CHECK-LABEL: func @one_user(
// CHECK:       %[[IN:.*]] = bufferization.materialize_in_destination %arg0
// CHECK-NEXT:  linalg.add ins(%[[IN]], %[[IN]] :
// CHECK-NEXT:  linalg.mul ins(%arg0, %arg0 :
func.func @one_user(%t: !t, %out: !t) {
  %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    transform.ext.promote_tensor to 1 %t for %add : !value, !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// CHECK-LABEL: func @users_inside_a_loop(
// CHECK:       %[[IN:.*]] = bufferization.materialize_in_destination %arg0
// CHECK-NEXT:  scf.forall
// CHECK-NEXT:    linalg.add ins(%[[IN]], %[[IN]] :
// CHECK:       linalg.mul ins(%arg0, %arg0 :
func.func @users_inside_a_loop(%t: !t, %out: !t) {
  scf.forall (%i) in (4) {
    %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  }
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %users = transform.merge_handles %loop, %add, %loop : !op
    transform.ext.promote_tensor to 1 %t for %users : !value, !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// CHECK-LABEL: func @no_space(
// CHECK-NEXT:  bufferization.alloc_tensor() : tensor<4xi32>
func.func @no_space(%t: !t, %out: !t) {
  %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    transform.ext.promote_tensor %t : !value
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// CHECK-LABEL: func @space_from_a_knob(
// CHECK-NEXT:  bufferization.alloc_tensor() {memory_space = #gpu.address_space<private>}
func.func @space_from_a_knob(%t: !t, %out: !t) {
  %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    %space = transform.tune.knob<"space"> = #gpu.address_space<private>
        from options = [#gpu.address_space<workgroup>, #gpu.address_space<private>]
        -> !transform.any_param
    transform.ext.promote_tensor to %space %t for %add : !value, !op, !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// CHECK-LABEL: func @copy_that_is_tiled(
// CHECK:       %[[IN:.*]] = scf.forall
// CHECK:         linalg.copy ins(%{{.*}} : tensor<2xi32>)
// CHECK:       linalg.add ins(%[[IN]], %[[IN]] :
func.func @copy_that_is_tiled(%t: !t, %out: !t) {
  %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    %new = transform.ext.promote_tensor to 1 %t {linalg_copy} : !value
    %copy = transform.get_defining_op %new : (!value) -> !op
    transform.structured.tile_using_forall %copy num_threads [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value

// CHECK-LABEL: func @bounded_sizes(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor() {{.*}} : tensor<8x3x16xi32>
// CHECK-NEXT:  %[[PART:.*]] = tensor.extract_slice %[[NEW]][0, 0, 0] [%{{.*}}, 3, %{{.*}}] [1, 1, 1]
// CHECK-NEXT:  bufferization.materialize_in_destination %{{.*}} in %[[PART]]
func.func @bounded_sizes(%t: tensor<?x?x?x?xi32>, %i: index, %n: index) -> i32 {
  %c16 = arith.constant 16 : index
  %rows = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
  %columns = arith.minsi %n, %c16 : index
  %tile = tensor.extract_slice %t[0, 0, 0, 0] [%rows, 1, 3, %columns] [1, 1, 1, 1]
      : tensor<?x?x?x?xi32> to tensor<?x3x?xi32>
  %x = tensor.extract %tile[%i, %i, %i] : tensor<?x3x?xi32>
  return %x : i32
}

// CHECK-LABEL: func @bound_of_zero(
// CHECK:       bufferization.alloc_tensor() {{.*}} : tensor<1x1xi32>
func.func @bound_of_zero(%t: tensor<4x4xi32>, %i: index) -> i32 {
  %none = affine.min affine_map<(i) -> (0, i)>(%i)
  %tile = tensor.extract_slice %t[0, 0] [0, %none] [1, 1] : tensor<4x4xi32> to tensor<0x?xi32>
  %x = tensor.extract %tile[%i, %i] : tensor<0x?xi32>
  return %x : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %read = transform.structured.match ops{["tensor.extract"]} in %root : (!op) -> !op
    %t = transform.get_operand %read[0] : (!op) -> !value
    transform.ext.promote_tensor to 1 %t {static_bound} : !value
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value

// expected-note @below {{left alone}}
func.func @unbounded_size(%t: tensor<4x?xi32>, %i: index) -> i32 {
  %x = tensor.extract %t[%i, %i] : tensor<4x?xi32>
  return %x : i32
}

func.func @bound_that_overflows(%t: tensor<4xi32>, %i: index) -> i32 {
  %half = affine.min affine_map<(i) -> (9223372036854775807, i)>(%i)
  %size = arith.addi %half, %half : index
  // expected-note @below {{dimension 0 of the tensor has no provable upper bound}}
  %tile = tensor.extract_slice %t[0] [%size] [1] : tensor<4xi32> to tensor<?xi32>
  %x = tensor.extract %tile[%i] : tensor<?xi32>
  return %x : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %read = transform.structured.match ops{["tensor.extract"]} in %root : (!op) -> !op
    %t = transform.get_operand %read[0] : (!op) -> !value
    // expected-error @below {{dimension 1 of the tensor has no provable upper bound}}
    transform.ext.promote_tensor to 1 %t {static_bound} : !value
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

func.func @two_spaces(%t: !t, %out: !t) {
  %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    %one = transform.param.constant 1 -> !transform.any_param
    %two = transform.merge_handles %one, %one : !transform.any_param
    // expected-error @below {{expected one memory space in the param, found 2}}
    transform.ext.promote_tensor to %two %t : !value, !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

// expected-note @below {{left alone}}
func.func @not_a_user(%t: !t, %out: !t) {
  %a = linalg.add ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  %b = linalg.mul ins(%t, %t : !t, !t) outs(%out : !t) -> !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %t = transform.get_operand %add[0] : (!op) -> !value
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    // expected-error @below {{none of the given ops uses the tensor}}
    transform.ext.promote_tensor to 1 %t for %return {require_all} : !value, !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!t = tensor<4xi32>

func.func @unused() {
  // expected-note @below {{left alone}}
  %t = tensor.empty() : !t
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!op) -> !op
    %t = transform.get_result %empty[0] : (!op) -> !value
    // expected-error @below {{nothing uses the tensor}}
    transform.ext.promote_tensor to 1 %t {require_all} : !value
    transform.yield
  }
}

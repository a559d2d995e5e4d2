// RUN: transform-opt %s %apply(marked) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(marked) | diff %t -
// RUN: transform-opt %t %apply(marked) | diff %t -

// The ops here are lowered first, and not bufferized as they stand.

!t = tensor<4xi32>

// CHECK-LABEL: func @complete_writes(
// CHECK:       %[[D2:.*]] = bufferization.alloc_tensor
// CHECK-NEXT:  %[[D1:.*]] = bufferization.alloc_tensor
// CHECK-NEXT:  %[[D0:.*]] = bufferization.alloc_tensor
// CHECK-NOT:   materialize_in_destination
// CHECK:       linalg.pack {{.*}} into %[[D0]]
// CHECK:       tensor.insert_slice {{.*}} into %[[D1]]
// CHECK:       vector.transfer_write {{.*}}, %[[D2]]
func.func @complete_writes(%a: tensor<4xi32>, %d0: tensor<2x2xi32>, %d1: tensor<4xi32>, %d2: tensor<4xi32>, %v: vector<4xi32>) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d0 {promote = 1} : tensor<4xi32> -> tensor<2x2xi32>
  %s = tensor.insert_slice %a into %d1[0] [4] [1] {promote = 1} : tensor<4xi32> into tensor<4xi32>
  %w = vector.transfer_write %v, %d2[%c0] {in_bounds = [true], promote = 1} : vector<4xi32>, tensor<4xi32>
  %x = tensor.extract %p[%c0, %c0] : tensor<2x2xi32>
  %y = tensor.extract %s[%c0] : tensor<4xi32>
  %z = tensor.extract %w[%c0] : tensor<4xi32>
  return %x, %y, %z : i32, i32, i32
}

// CHECK-LABEL: func @affine_loop(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg0 in %[[NEW]]
// CHECK-NEXT:  %[[LOOP:.*]] = affine.for {{.*}} = %[[IN]])
// CHECK:       linalg.copy ins(%[[LOOP]] : {{.*}}) outs(%arg0 :
func.func @affine_loop(%t: !t, %k: i32) -> !t {
  %r = affine.for %i = 0 to 4 iter_args(%acc = %t) -> !t {
    %next = tensor.insert %k into %acc[%i] : !t
    affine.yield %next : !t
  } {promote = 0}
  return %r : !t
}

// CHECK-LABEL: func @branches(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg0 in %[[NEW]]
// CHECK:       %[[BACK:.*]] = linalg.copy {{.*}} outs(%arg0 :
// CHECK-NEXT:  cf.cond_br %arg2, ^bb1(%[[BACK]] : {{.*}}), ^bb1(%arg0 :
func.func @branches(%t: !t, %i: index, %c: i1, %k: i32) -> !t {
  %new = tensor.insert %k into %t[%i] {promote = 1} : !t
  cf.cond_br %c, ^join(%new : !t), ^join(%t : !t)
^join(%r: !t):
  return %r : !t
}

// CHECK-LABEL: func @unreachable_cycle(
// CHECK:       ^bb1:
// CHECK-NEXT:  %[[T:.*]] = tensor.cast %[[T]]
// CHECK-NEXT:  return
func.func @unreachable_cycle() {
  return
^unreachable:
  %t = tensor.cast %t {promote = 0} : !t to !t
  return
}

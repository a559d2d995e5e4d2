// RUN: transform-opt %s %apply(marked) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(marked) | diff %t -
// RUN: transform-opt %t %apply(marked) | diff %t -
// RUN: transform-opt %s --one-shot-bufferize=bufferize-function-boundaries --lower-vector-mask \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %t --one-shot-bufferize=bufferize-function-boundaries --lower-vector-mask \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT

// A result in the promoted buffer returns to the original where that is needed.

!t = tensor<4xi32>

func.func private @look(%t: !t) {
  return
}

// OUT: start

// CHECK-LABEL: func private @twice(
// CHECK:       %[[OLD:.*]] = tensor.empty
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[SUM:.*]] = linalg.add {{.*}} outs(%[[NEW]] :
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy ins(%[[SUM]] : {{.*}}) outs(%[[OLD]] :
// CHECK-NEXT:  return %[[BACK]]
// OUT-NEXT:    ( 2, 4, 6 )
func.func private @twice(%a: tensor<3xi32>) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %s = linalg.add {promote = 2} ins(%a, %a : tensor<3xi32>, tensor<3xi32>) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  return %s : tensor<3xi32>
}
func.func @returned() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = call @twice(%in) : (tensor<3xi32>) -> tensor<3xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @called_twice(
// CHECK:       %[[SUM:.*]] = linalg.add
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy ins(%[[SUM]] : {{.*}}) outs(%arg0 :
// CHECK-NEXT:  call @look(%[[BACK]])
// CHECK-NEXT:  call @look(%[[BACK]])
func.func @called_twice(%t: !t) {
  %r = linalg.add {promote = 2} ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  call @look(%r) : (!t) -> ()
  call @look(%r) : (!t) -> ()
  return
}

// CHECK-LABEL: func @read_only_original(
// CHECK:       %[[SUM:.*]] = linalg.add
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy ins(%[[SUM]] : {{.*}}) outs(%arg0 :
// CHECK-NEXT:  return %[[BACK]], %arg0
func.func @read_only_original(%t: !t {bufferization.writable = false}) -> (!t, !t) {
  %r = linalg.add {promote = 2} ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  return %r, %t : !t, !t
}

// CHECK-LABEL: func @buffer_of_the_result(
// CHECK:       %[[SUM:.*]] = linalg.add
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy ins(%[[SUM]] : {{.*}}) outs(%arg0 :
// CHECK-NEXT:  bufferization.to_buffer %[[BACK]]
func.func @buffer_of_the_result(%t: !t) -> memref<4xi32> {
  %r = linalg.add {promote = 2} ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %m = bufferization.to_buffer %r : !t to memref<4xi32>
  return %m : memref<4xi32>
}

// CHECK-LABEL: func @result_is_freed(
// CHECK:       %[[OLD:.*]] = bufferization.alloc_tensor() :
// CHECK:       %[[BACK:.*]] = linalg.copy {{.*}} outs(%[[OLD]] :
// CHECK:       bufferization.dealloc_tensor %[[BACK]]
func.func @result_is_freed(%k: i32) {
  %t = bufferization.alloc_tensor() : !t
  %r = linalg.fill {promote = 1} ins(%k : i32) outs(%t : !t) -> !t
  bufferization.dealloc_tensor %r : !t
  return
}

// CHECK-LABEL: func @selected_against_another(
// CHECK:       %[[SUM:.*]] = linalg.add
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy ins(%[[SUM]] : {{.*}}) outs(%arg0 :
// CHECK-NEXT:  arith.select %arg2, %[[BACK]], %arg1
func.func @selected_against_another(%t: !t, %u: !t, %c: i1) -> !t {
  %r = linalg.add {promote = 2} ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %s = arith.select %c, %r, %u : !t
  return %s : !t
}

// CHECK-LABEL: func @computed_in_a_view(
// CHECK:       %[[OLD:.*]] = tensor.collapse_shape %arg0
// CHECK:       %[[SUM:.*]] = linalg.add
// CHECK-NEXT:  linalg.copy ins(%[[SUM]] : {{.*}}) outs(%[[OLD]] :
func.func @computed_in_a_view(%t: tensor<2x2xi32>) -> !t {
  %v = tensor.collapse_shape %t [[0, 1]] {promote = 0} : tensor<2x2xi32> into !t
  %r = linalg.add ins(%v, %v : !t, !t) outs(%v : !t) -> !t
  return %r : !t
}

// CHECK-LABEL: func @masked_write(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg0 in %[[NEW]]
// CHECK:       %[[MASK:.*]] = vector.mask
// CHECK-NEXT:  linalg.copy ins(%[[MASK]] :
func.func @masked_write(%t: !t, %v: vector<4xi32>, %m: vector<4xi1>) -> !t {
  %c0 = arith.constant 0 : index
  %r = vector.mask %m {
    vector.transfer_write %v, %t[%c0] {promote = 1} : vector<4xi32>, !t
  } : vector<4xi1> -> !t
  return %r : !t
}

// CHECK-LABEL: func @only_read_afterwards(
// CHECK-NOT:   linalg.copy
// CHECK:       return
func.func @only_read_afterwards(%t: !t, %i: index) -> i32 {
  %r = linalg.add {promote = 2} ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %x = tensor.extract %r[%i] : !t
  return %x : i32
}

// CHECK-LABEL: func @main(
func.func @main() {
  vector.print str "start\n"
  call @returned() : () -> ()
  return
}

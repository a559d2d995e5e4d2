// RUN: transform-opt %s %apply(marked) -o %t
// RUN: FileCheck %s < %t
// RUN: transform-opt %t %apply(marked) | diff %t -
// RUN: transform-opt %s --one-shot-bufferize=bufferize-function-boundaries --symbol-dce \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %t --one-shot-bufferize=bufferize-function-boundaries --symbol-dce \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT

// No result is copied back into a buffer that is freed on behalf of another.

!t = tensor<4xi32>

func.func private @show(%t: !t) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %v = vector.transfer_read %t[%c0], %pad : !t, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

// CHECK-LABEL: func @original_is_freed(
// CHECK:       bufferization.dealloc_tensor
// CHECK:       %[[SPARE:.*]] = bufferization.alloc_tensor() :
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy {{.*}} outs(%[[SPARE]] :
// CHECK-NEXT:  call @show(%[[BACK]])
// OUT:         ( 6, 12, 18, 24 )
func.func @original_is_freed(%x: !t) {
  %a = bufferization.alloc_tensor() : !t
  %t = linalg.copy ins(%x : !t) outs(%a : !t) -> !t
  %r = linalg.add {promote = 2} ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %s = linalg.add ins(%r, %t : !t, !t) outs(%r : !t) -> !t
  bufferization.dealloc_tensor %t : !t
  %u = linalg.add ins(%s, %s : !t, !t) outs(%s : !t) -> !t
  call @show(%u) : (!t) -> ()
  return
}

// CHECK-LABEL: func private @source_of_a_slice_is_freed(
// CHECK:       linalg.add
// CHECK-NEXT:  %[[SPARE:.*]] = bufferization.alloc_tensor() {memory_space = 2 : i64}
// CHECK-NEXT:  linalg.copy {{.*}} outs(%[[SPARE]] :
func.func private @source_of_a_slice_is_freed(%k: i32, %i: index, %c: i1) -> (i32, i32) {
  %a = bufferization.alloc_tensor() {memory_space = 2} : tensor<8xi32>
  %b = bufferization.alloc_tensor() {memory_space = 2} : !t
  %t = linalg.fill ins(%k : i32) outs(%a : tensor<8xi32>) -> tensor<8xi32>
  %s = tensor.extract_slice %t[0] [4] [1] : tensor<8xi32> to !t
  %r = linalg.add {promote = 2} ins(%s, %s : !t, !t) outs(%s : !t) -> !t
  %old = tensor.extract %t[%i] : tensor<8xi32>
  bufferization.dealloc_tensor %t : tensor<8xi32>
  %m = arith.select %c, %r, %b : !t
  %new = tensor.extract %m[%i] : !t
  return %old, %new : i32, i32
}

// CHECK-LABEL: func @both_are_freed(
// CHECK:       %[[OLD:.*]] = linalg.copy
// CHECK:       %[[SPARE:.*]] = bufferization.alloc_tensor() :
// CHECK-NEXT:  %[[BACK:.*]] = linalg.copy {{.*}} outs(%[[SPARE]] :
// CHECK:       bufferization.dealloc_tensor %[[OLD]]
// CHECK-NEXT:  bufferization.dealloc_tensor %[[BACK]]
// OUT-NEXT:    3
func.func @both_are_freed(%x: !t) {
  %c0 = arith.constant 0 : index
  %a = bufferization.alloc_tensor() : !t
  %t = linalg.copy ins(%x : !t) outs(%a : !t) -> !t
  %r = linalg.add {promote = 2} ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %old = tensor.extract %t[%c0] : !t
  %new = tensor.extract %r[%c0] : !t
  %sum = arith.addi %old, %new : i32
  vector.print %sum : i32
  bufferization.dealloc_tensor %t : !t
  bufferization.dealloc_tensor %r : !t
  return
}

// CHECK-LABEL: func @result_of_a_loop_is_freed(
// CHECK:       iter_args(%[[ACC:.*]] = %{{.*}})
// CHECK:       %[[BACK:.*]] = bufferization.materialize_in_destination %{{.*}} in %[[ACC]]
// CHECK-NEXT:  scf.yield %[[BACK]]
// OUT-NEXT:    ( 4, 8, 12, 16 )
func.func @result_of_a_loop_is_freed(%x: !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = bufferization.alloc_tensor() : !t
  %t = linalg.copy ins(%x : !t) outs(%a : !t) -> !t
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %t) -> !t {
    %s = linalg.add {promote = 2} ins(%acc, %acc : !t, !t) outs(%acc : !t) -> !t
    scf.yield %s : !t
  }
  call @show(%r) : (!t) -> ()
  bufferization.dealloc_tensor %r : !t
  return
}

// CHECK-LABEL: func @main(
func.func @main() {
  %x = arith.constant dense<[1, 2, 3, 4]> : !t
  call @original_is_freed(%x) : (!t) -> ()
  call @both_are_freed(%x) : (!t) -> ()
  call @result_of_a_loop_is_freed(%x) : (!t) -> ()
  return
}

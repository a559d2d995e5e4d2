// RUN: transform-opt %s %apply(marked) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(marked) | diff %t -
// RUN: transform-opt %t %apply(marked) | diff %t -
// RUN: transform-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %t --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT

// A use that needs the original buffer keeps it, and the others move.

!t = tensor<4xi32>

// OUT: start

// CHECK-LABEL: func @deallocation(
// CHECK:       %[[OLD:.*]] = linalg.fill
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK:       tensor.extract %[[IN]]
// CHECK:       bufferization.dealloc_tensor %[[OLD]]
// OUT-NEXT:    7
func.func @deallocation() {
  %k = arith.constant 7 : i32
  %c0 = arith.constant 0 : index
  %a = bufferization.alloc_tensor() : tensor<3xi32>
  %t = linalg.fill ins(%k : i32) outs(%a : tensor<3xi32>) -> tensor<3xi32>
  %x = tensor.extract %t[%c0] {promote = 0} : tensor<3xi32>
  vector.print %x : i32
  bufferization.dealloc_tensor %t : tensor<3xi32>
  return
}

// CHECK-LABEL: func @destination(
// CHECK:       %[[OLD:.*]] = bufferization.to_tensor
// CHECK-NEXT:  materialize_in_destination %{{.*}} in %[[OLD]]
// OUT-NEXT:    ( 1, 2, 3 )
func.func @destination() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %buf = memref.alloc() : memref<3xi32>
  %k = arith.constant 7 : i32
  linalg.fill ins(%k : i32) outs(%buf : memref<3xi32>)
  %dest = bufferization.to_tensor %buf restrict writable : memref<3xi32> to tensor<3xi32>
  %r = bufferization.materialize_in_destination %in in %dest {promote = 1} : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %c0 = arith.constant 0 : index
  %v = vector.load %buf[%c0] : memref<3xi32>, vector<3xi32>
  vector.print %v : vector<3xi32>
  return
}

// CHECK-LABEL: func @call_operand(
// CHECK:       %[[OLD:.*]] = linalg.fill
// CHECK-NEXT:  call @first(%[[OLD]])
// OUT-NEXT:    7
func.func private @first(%t: tensor<3xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<3xi32>
  return %x : i32
}
func.func @call_operand() {
  %t_k = arith.constant 7 : i32
  %t_e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%t_k : i32) outs(%t_e : tensor<3xi32>) -> tensor<3xi32>
  %x = call @first(%t) {promote = 0} : (tensor<3xi32>) -> i32
  vector.print %x : i32
  return
}

// CHECK-LABEL: func @merge_with_another_tensor(
// CHECK:       %[[OLD:.*]] = linalg.fill
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK:       linalg.add {{.*}} ins(%[[IN]],
// CHECK:       scf.yield %[[OLD]]
// OUT-NEXT:    ( 7, 7, 7 )
func.func @merge_with_another_tensor() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %t_k = arith.constant 7 : i32
  %t_e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%t_k : i32) outs(%t_e : tensor<3xi32>) -> tensor<3xi32>
  %u_k = arith.constant 9 : i32
  %u_e = tensor.empty() : tensor<3xi32>
  %u = linalg.fill ins(%u_k : i32) outs(%u_e : tensor<3xi32>) -> tensor<3xi32>
  %e = tensor.empty() : tensor<3xi32>
  %s = linalg.add {promote = 0} ins(%t, %in : tensor<3xi32>, tensor<3xi32>) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %c0 = arith.constant 0 : index
  %x = tensor.extract %s[%c0] : tensor<3xi32>
  %cond = arith.cmpi sgt, %x, %t_k : i32
  %r = scf.if %cond -> tensor<3xi32> {
    scf.yield %t : tensor<3xi32>
  } else {
    scf.yield %u : tensor<3xi32>
  }
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @shared_output(
// CHECK:       shared_outs(%[[OLD:.*]] = %{{.*}})
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %[[OLD]] in %[[NEW]]
// CHECK:       tensor.extract_slice %[[IN]]
// CHECK:       tensor.parallel_insert_slice %{{.*}} into %[[OLD]]
// OUT-NEXT:    ( 8, 9, 10 )
func.func @shared_output() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3xi32>) -> tensor<3xi32>
  %r = scf.forall (%i) in (3) shared_outs(%o = %init) -> tensor<3xi32> {
    %a = tensor.extract_slice %in[%i] [1] [1] : tensor<3xi32> to tensor<1xi32>
    %b = tensor.extract_slice %o[%i] [1] [1] {promote = 0} : tensor<3xi32> to tensor<1xi32>
    %s = linalg.add ins(%a, %b : tensor<1xi32>, tensor<1xi32>) outs(%b : tensor<1xi32>) -> tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<3xi32>
    }
  }
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @destination_behind_a_view(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg0 in %[[NEW]]
// CHECK:       %[[OLD:.*]] = tensor.extract_slice %arg0
// CHECK-NEXT:  materialize_in_destination %arg1 in %[[OLD]]
func.func @destination_behind_a_view(%t: !t, %x: tensor<2xi32>, %i: index) -> i32 {
  %k = tensor.extract %t[%i] {promote = 0} : !t
  %s = tensor.extract_slice %t[1] [2] [1] : !t to tensor<2xi32>
  %r = bufferization.materialize_in_destination %x in %s : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %k : i32
}

// CHECK-LABEL: func @view_that_is_read_and_returned(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg0 in %[[NEW]]
// CHECK-NEXT:  %[[OLD:.*]] = tensor.extract_slice %arg0
// CHECK-NEXT:  %[[VIEW:.*]] = tensor.extract_slice %[[IN]]
// CHECK-NEXT:  tensor.extract %[[VIEW]]
// CHECK-NEXT:  return %{{.*}}, %[[OLD]]
func.func @view_that_is_read_and_returned(%t: !t, %i: index) -> (i32, tensor<2xi32>) {
  %s = tensor.extract_slice %t[1] [2] [1] {promote = 0} : !t to tensor<2xi32>
  %k = tensor.extract %s[%i] : tensor<2xi32>
  return %k, %s : i32, tensor<2xi32>
}

// CHECK-LABEL: func @main(
func.func @main() {
  vector.print str "start\n"
  call @deallocation() : () -> ()
  call @destination() : () -> ()
  call @call_operand() : () -> ()
  call @merge_with_another_tensor() : () -> ()
  call @shared_output() : () -> ()
  return
}

// RUN: transform-opt %s %apply(marked) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(marked) | diff %t -
// RUN: transform-opt %t %apply(marked) | diff %t -
// RUN: transform-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %t --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %t --canonicalize --cse --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT

// A loop carries a tensor in one buffer, whichever of its values is promoted.

!t = tensor<4xi32>

func.func private @same(%t: !t) -> !t {
  return %t : !t
}

// OUT: start

// CHECK-LABEL: func @carried_value(
// CHECK:       iter_args(%[[ACC:.*]] = %{{.*}})
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %[[ACC]] in %[[NEW]]
// CHECK:       %[[SUM:.*]] = linalg.add {{.*}} outs(%[[IN]] :
// CHECK-NEXT:  %[[BACK:.*]] = bufferization.materialize_in_destination %[[SUM]] in %[[ACC]]
// CHECK-NEXT:  scf.yield %[[BACK]]
// OUT-NEXT:    ( 10, 13, 16 )
func.func @carried_value() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3xi32>) -> tensor<3xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%acc = %init) -> tensor<3xi32> {
    %s = linalg.add {promote = 2} ins(%in, %acc : tensor<3xi32>, tensor<3xi32>) outs(%acc : tensor<3xi32>) -> tensor<3xi32>
    scf.yield %s : tensor<3xi32>
  }
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @accumulator(
// CHECK:       iter_args(%[[ACC:.*]] = %{{.*}})
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %[[ACC]] in %[[NEW]]
// CHECK:       %[[SUM:.*]] = linalg.add {{.*}} outs(%[[IN]] :
// CHECK-NEXT:  %[[BACK:.*]] = bufferization.materialize_in_destination %[[SUM]] in %[[ACC]]
// CHECK-NEXT:  scf.yield %[[BACK]]
func.func @accumulator(%x: tensor<8xf32>, %start: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %t = %c0 to %n step %c1 iter_args(%acc = %start) -> tensor<8xf32> {
    %more = linalg.add {promote = 2} ins(%acc, %x : tensor<8xf32>, tensor<8xf32>) outs(%acc : tensor<8xf32>) -> tensor<8xf32>
    scf.yield %more : tensor<8xf32>
  }
  return %sum : tensor<8xf32>
}

// CHECK-LABEL: func @init(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK-NEXT:  iter_args(%{{.*}} = %[[IN]])
// CHECK-NEXT:  linalg.add
// CHECK-NEXT:  scf.yield
// OUT-NEXT:    ( 10, 13, 16 )
func.func @init() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3xi32>) -> tensor<3xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%acc = %init) -> tensor<3xi32> {
    %s = linalg.add ins(%in, %acc : tensor<3xi32>, tensor<3xi32>) outs(%acc : tensor<3xi32>) -> tensor<3xi32>
    scf.yield %s : tensor<3xi32>
  } {promote = 3}
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @invariant_that_is_written(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK-NEXT:  scf.for
// CHECK-NEXT:  outs(%[[IN]] :
// OUT-NEXT:    8
// OUT-NEXT:    8
// OUT-NEXT:    8
func.func @invariant_that_is_written() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t_k = arith.constant 7 : i32
  %t_e = tensor.empty() : tensor<3xi32>
  %t = linalg.fill ins(%t_k : i32) outs(%t_e : tensor<3xi32>) -> tensor<3xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %s = linalg.add {promote = 2} ins(%in, %t : tensor<3xi32>, tensor<3xi32>) outs(%t : tensor<3xi32>) -> tensor<3xi32>
    %x = tensor.extract %s[%c0] : tensor<3xi32>
    vector.print %x : i32
  }
  return
}

// CHECK-LABEL: func @tile_of_a_parallel_loop(
// CHECK:       scf.forall
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %{{.*}} in %[[NEW]]
// CHECK-NEXT:  %[[SUM:.*]] = linalg.add {{.*}} outs(%[[IN]] :
// CHECK:       tensor.parallel_insert_slice %[[SUM]]
// OUT-NEXT:    ( 8, 9, 10 )
func.func @tile_of_a_parallel_loop() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3xi32>) -> tensor<3xi32>
  %r = scf.forall (%i) in (3) shared_outs(%o = %init) -> tensor<3xi32> {
    %a = tensor.extract_slice %in[%i] [1] [1] : tensor<3xi32> to tensor<1xi32>
    %b = tensor.extract_slice %o[%i] [1] [1] : tensor<3xi32> to tensor<1xi32>
    %s = linalg.add {promote = 2} ins(%a, %b : tensor<1xi32>, tensor<1xi32>) outs(%b : tensor<1xi32>) -> tensor<1xi32>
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

// Both branches stay in the buffer, so nothing is copied inside the loop.
// CHECK-LABEL: func @conditional_update(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg0 in %[[NEW]]
// CHECK:       %[[LOOP:.*]] = scf.for
// CHECK-NOT:   copy
// CHECK-NOT:   materialize
// CHECK:       linalg.copy ins(%[[LOOP]] :
func.func @conditional_update(%t: !t, %n: index, %c: i1) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> !t {
    %next = scf.if %c -> !t {
      %sum = linalg.add ins(%acc, %acc : !t, !t) outs(%acc : !t) -> !t
      scf.yield %sum : !t
    } else {
      scf.yield %acc : !t
    }
    scf.yield %next : !t
  } {promote = 3}
  return %r : !t
}

// The callee decides where the yielded tensor is, so the loop is left alone.
// CHECK-LABEL: func @yield_of_a_call(
// CHECK-NOT:   alloc_tensor
// CHECK:       iter_args(%{{.*}} = %arg0)
func.func @yield_of_a_call(%t: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> !t {
    %next = func.call @same(%acc) : (!t) -> !t
    scf.yield %next : !t
  } {promote = 3}
  return %r : !t
}

// The later copy back must not take the buffer from the one that is yielded.
// CHECK-LABEL: func @copy_back_that_is_not_yielded(
// CHECK:       iter_args(%[[ACC:.*]] = %{{.*}})
// CHECK:       linalg.copy {{.*}} outs(%[[ACC]] :
// CHECK:       %[[SPARE:.*]] = bufferization.alloc_tensor() :
// CHECK-NEXT:  linalg.copy {{.*}} outs(%[[SPARE]] :
func.func @copy_back_that_is_not_yielded(%t: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> !t {
    %a = linalg.add {promote = 2} ins(%acc, %acc : !t, !t) outs(%acc : !t) -> !t
    %b = linalg.add ins(%a, %a : !t, !t) outs(%a : !t) -> !t
    %next = func.call @same(%a) : (!t) -> !t
    %side = func.call @same(%b) : (!t) -> !t
    scf.yield %next : !t
  }
  return %r : !t
}

// CHECK-LABEL: func @main(
func.func @main() {
  vector.print str "start\n"
  call @carried_value() : () -> ()
  call @init() : () -> ()
  call @invariant_that_is_written() : () -> ()
  call @tile_of_a_parallel_loop() : () -> ()
  return
}

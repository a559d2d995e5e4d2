// RUN: transform-opt %s %apply(marked) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(marked) | diff %t -
// RUN: transform-opt %t %apply(marked) | diff %t -
// RUN: transform-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %t --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT

// A write that may leave an element alone needs the old contents.

!t = tensor<4xi32>

// OUT: start

// CHECK-LABEL: func @diagonal(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK:       outs(%[[IN]] :
// OUT-NEXT:    ( ( 1, 7, 7 ), ( 7, 2, 7 ), ( 7, 7, 3 ) )
func.func @diagonal() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3x3xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3x3xi32>) -> tensor<3x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%in : tensor<3xi32>) outs(%init : tensor<3x3xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<3x3xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0, %i0], %pad : tensor<3x3xi32>, vector<3x3xi32>
  vector.print %out : vector<3x3xi32>
  return
}

// CHECK-LABEL: func @one_column(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK:       outs(%[[IN]] :
// OUT-NEXT:    ( ( 1, 7 ), ( 2, 7 ), ( 3, 7 ) )
func.func @one_column() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3x2xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3x2xi32>) -> tensor<3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, 0)>], iterator_types = ["parallel"]}
      ins(%in : tensor<3xi32>) outs(%init : tensor<3x2xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<3x2xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0, %i0], %pad : tensor<3x2xi32>, vector<3x2xi32>
  vector.print %out : vector<3x2xi32>
  return
}

// CHECK-LABEL: func @reduction_of_nothing(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK:       outs(%[[IN]] :
// OUT-NEXT:    ( 7, 7, 7 )
func.func @reduction_of_nothing() {
  %n = arith.constant 0 : index
  %in = tensor.empty(%n) : tensor<3x?xi32>
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3xi32>) -> tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<3x?xi32>) outs(%init : tensor<3xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<3xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @accumulator_of_rank_zero(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %{{.*}} in %[[NEW]]
// CHECK:       outs(%[[IN]] :
// OUT-NEXT:    16
func.func @accumulator_of_rank_zero() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %init = arith.constant dense<10> : tensor<i32>
  %r = linalg.reduce { arith.addi } ins(%in : tensor<3xi32>) outs(%init : tensor<i32>) dimensions = [0] {promote = 1}
  %x = tensor.extract %r[] : tensor<i32>
  vector.print %x : i32
  return
}

// CHECK-LABEL: func @diagonal_of_argument(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @diagonal_of_argument(%in: tensor<3xi32>, %init: tensor<3x3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%in : tensor<3xi32>) outs(%init : tensor<3x3xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<3x3xi32>
  return
}

// CHECK-LABEL: func @strided(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @strided(%in: tensor<3xi32>, %init: tensor<5xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 * i)>], iterator_types = ["parallel"]}
      ins(%in : tensor<3xi32>) outs(%init : tensor<5xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<5xi32>
  return
}

// CHECK-LABEL: func @static_empty_reduction(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @static_empty_reduction(%in: tensor<3x0xi32>, %init: tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<3x0xi32>) outs(%init : tensor<3xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<3xi32>
  return
}

// CHECK-LABEL: func @map_that_reads_its_init(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @map_that_reads_its_init(%x: !t, %init: !t) {
  %r = linalg.map ins(%x : !t) outs(%init : !t) {promote = 1} (%a: i32, %old: i32) {
    %sum = arith.addi %a, %old : i32
    linalg.yield %sum : i32
  }
  return
}

// CHECK-LABEL: func @smaller_slice(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @smaller_slice(%x: tensor<3xi32>, %init: !t) {
  %r = tensor.insert_slice %x into %init[0] [3] [1] {promote = 1} : tensor<3xi32> into !t
  return
}

// CHECK-LABEL: func @slice_of_unrelated_size(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @slice_of_unrelated_size(%x: tensor<?xi32>, %init: tensor<?xi32>, %n: index) {
  %r = tensor.insert_slice %x into %init[0] [%n] [1] {promote = 1} : tensor<?xi32> into tensor<?xi32>
  return
}

// CHECK-LABEL: func @vector_at_an_offset(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @vector_at_an_offset(%v: vector<4xi32>, %init: !t, %i: index) {
  %r = vector.transfer_write %v, %init[%i] {promote = 1} : vector<4xi32>, !t
  return
}

// CHECK-LABEL: func @vector_for_one_row(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @vector_for_one_row(%v: vector<4xi32>, %init: tensor<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %init[%c0, %c0] {promote = 1} : vector<4xi32>, tensor<2x4xi32>
  return
}

// CHECK-LABEL: func @transposed_vector(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @transposed_vector(%v: vector<2x4xi32>, %init: tensor<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %init[%c0, %c0]
      {permutation_map = affine_map<(i, j) -> (j, i)>, promote = 1} : vector<2x4xi32>, tensor<2x4xi32>
  return
}

// CHECK-LABEL: func @vector_with_mask(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @vector_with_mask(%v: vector<4xi32>, %init: !t, %m: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %init[%c0], %m {promote = 1} : vector<4xi32>, !t
  return
}

// CHECK-LABEL: func @overwritten_but_also_read(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @overwritten_but_also_read(%k: i32, %init: !t, %i: index) -> i32 {
  %x = tensor.extract %init[%i] : !t
  %r = linalg.fill {promote = 1} ins(%k : i32) outs(%init : !t) -> !t
  return %x : i32
}

// CHECK-LABEL: func @overwritten_by_a_loop_that_may_not_run(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
func.func @overwritten_by_a_loop_that_may_not_run(%k: i32, %init: !t, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %init) -> !t {
    %f = linalg.fill ins(%k : i32) outs(%acc : !t) -> !t
    scf.yield %f : !t
  } {promote = 3}
  %x = tensor.extract %r[%c0] : !t
  return %x : i32
}

// CHECK-LABEL: func @main(
func.func @main() {
  vector.print str "start\n"
  call @diagonal() : () -> ()
  call @one_column() : () -> ()
  call @reduction_of_nothing() : () -> ()
  call @accumulator_of_rank_zero() : () -> ()
  return
}

// RUN: transform-opt %s %apply(marked) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(marked) | diff %t -
// RUN: transform-opt %t %apply(marked) | diff %t -
// RUN: transform-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %t --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   | %execute | FileCheck %s --check-prefix=OUT

// Contents that nothing observes are not copied, and a fill is redone in place.

!t = tensor<4xi32>

// OUT: start

// CHECK-LABEL: func @empty_source(
// CHECK-NOT:   tensor.empty
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  into %[[NEW]][0]
// OUT-NEXT:    ( 1, 2, 3, 1, 2, 3 )
func.func @empty_source() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %e = tensor.empty() : tensor<6xi32>
  %lo = tensor.insert_slice %in into %e[0] [3] [1] {promote = 1} : tensor<3xi32> into tensor<6xi32>
  %r = tensor.insert_slice %in into %lo[3] [3] [1] : tensor<3xi32> into tensor<6xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<6xi32>, vector<6xi32>
  vector.print %out : vector<6xi32>
  return
}

// CHECK-LABEL: func @fill_source(
// CHECK-NOT:   tensor.empty
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK-NEXT:  linalg.add {{.*}} outs(%[[IN]] :
// OUT-NEXT:    ( 8, 9, 10 )
func.func @fill_source() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %init_k = arith.constant 7 : i32
  %init_e = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<3xi32>) -> tensor<3xi32>
  %r = linalg.add {promote = 2} ins(%in, %init : tensor<3xi32>, tensor<3xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @named_ops(
// CHECK-NOT:   materialize_in_destination
// CHECK-NOT:   linalg.fill
// CHECK:       %[[A:.*]] = bufferization.alloc_tensor
// CHECK:       %[[B:.*]] = bufferization.alloc_tensor
// CHECK:       %[[C:.*]] = bufferization.alloc_tensor
// CHECK-NEXT:  linalg.map {{.*}} outs(%[[A]] :
// CHECK-NEXT:  linalg.broadcast {{.*}} outs(%[[B]] :
// CHECK-NEXT:  linalg.transpose {{.*}} outs(%[[C]] :
// OUT-NEXT:    ( ( 2, 2 ), ( 4, 4 ), ( 6, 6 ) )
func.func @named_ops() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %d0_k = arith.constant 7 : i32
  %d0_e = tensor.empty() : tensor<3xi32>
  %d0 = linalg.fill ins(%d0_k : i32) outs(%d0_e : tensor<3xi32>) -> tensor<3xi32>
  %d1_k = arith.constant 7 : i32
  %d1_e = tensor.empty() : tensor<2x3xi32>
  %d1 = linalg.fill ins(%d1_k : i32) outs(%d1_e : tensor<2x3xi32>) -> tensor<2x3xi32>
  %d2_k = arith.constant 7 : i32
  %d2_e = tensor.empty() : tensor<3x2xi32>
  %d2 = linalg.fill ins(%d2_k : i32) outs(%d2_e : tensor<3x2xi32>) -> tensor<3x2xi32>
  %m = linalg.map { arith.addi } ins(%in, %in : tensor<3xi32>, tensor<3xi32>) outs(%d0 : tensor<3xi32>) {promote = 2}
  %b = linalg.broadcast ins(%m : tensor<3xi32>) outs(%d1 : tensor<2x3xi32>) dimensions = [0] {promote = 1}
  %r = linalg.transpose ins(%b : tensor<2x3xi32>) outs(%d2 : tensor<3x2xi32>) permutation = [1, 0] {promote = 1}
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0, %i0], %pad : tensor<3x2xi32>, vector<3x2xi32>
  vector.print %out : vector<3x2xi32>
  return
}

// CHECK-LABEL: func @window_for_its_shape(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NOT:   materialize_in_destination
// CHECK:       linalg.pooling_nwc_max {{.*}} ins(%{{.*}}, %[[NEW]] :
// OUT-NEXT:    ( ( ( 5 ), ( 5 ), ( 4 ) ) )
func.func @window_for_its_shape() {
  %in = arith.constant dense<[[[1], [5], [2], [4]]]> : tensor<1x4x1xi32>
  %window_k = arith.constant 0 : i32
  %window_e = tensor.empty() : tensor<2xi32>
  %window = linalg.fill ins(%window_k : i32) outs(%window_e : tensor<2xi32>) -> tensor<2xi32>
  %init_k = arith.constant 0 : i32
  %init_e = tensor.empty() : tensor<1x3x1xi32>
  %init = linalg.fill ins(%init_k : i32) outs(%init_e : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  %r = linalg.pooling_nwc_max {promote = 1} ins(%in, %window : tensor<1x4x1xi32>, tensor<2xi32>) outs(%init : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0, %i0, %i0], %pad : tensor<1x3x1xi32>, vector<1x3x1xi32>
  vector.print %out : vector<1x3x1xi32>
  return
}

// CHECK-LABEL: func @size_query(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NOT:   materialize_in_destination
// CHECK:       tensor.dim %[[NEW]]
// CHECK:       outs(%[[NEW]] :
func.func @size_query(%t: tensor<?xi32>, %k: i32) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = linalg.fill {promote = 1} ins(%k : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  %x = tensor.extract %r[%c0] : tensor<?xi32>
  return %x, %n : i32, index
}

// CHECK-LABEL: func @already_in_the_space(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %{{.*}} in %[[NEW]]
// CHECK-NOT:   alloc_tensor
// CHECK:       ins(%[[IN]], %[[IN]] :
// OUT-NEXT:    ( 2, 4, 6 )
func.func @already_in_the_space() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %a = bufferization.alloc_tensor() {memory_space = 1} : tensor<3xi32>
  %p = bufferization.materialize_in_destination %in in %a : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %e = tensor.empty() : tensor<3xi32>
  %r = linalg.add {promote = 0} ins(%p, %p : tensor<3xi32>, tensor<3xi32>) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @twice_in_the_handle(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %{{.*}} in %[[NEW]]
// CHECK-NOT:   alloc_tensor
// CHECK:       linalg.add {{.*}} ins(%[[IN]], %[[IN]] :
// CHECK:       linalg.mul {{.*}} ins(%[[IN]],
// OUT-NEXT:    ( 2, 8, 18 )
func.func @twice_in_the_handle() {
  %in = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %e = tensor.empty() : tensor<3xi32>
  %s = linalg.add {promote = 0} ins(%in, %in : tensor<3xi32>, tensor<3xi32>) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %r = linalg.mul {promote = 0} ins(%in, %s : tensor<3xi32>, tensor<3xi32>) outs(%s : tensor<3xi32>) -> tensor<3xi32>
  %i0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %out = vector.transfer_read %r[%i0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %out : vector<3xi32>
  return
}

// CHECK-LABEL: func @reduction_that_runs(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  outs(%[[NEW]] :
func.func @reduction_that_runs(%in: tensor<?x2xi32>, %init: tensor<?xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<?x2xi32>) outs(%init : tensor<?xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<?xi32>
  return
}

// CHECK-LABEL: func @constant_index_of_unit_dimension(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  outs(%[[NEW]] :
func.func @constant_index_of_unit_dimension(%in: tensor<3xi32>, %init: tensor<1x3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0, i)>], iterator_types = ["parallel"]}
      ins(%in : tensor<3xi32>) outs(%init : tensor<1x3xi32>) attrs = {promote = 1} {
  ^bb0(%a: i32, %old: i32):
    linalg.yield %a : i32
  } -> tensor<1x3xi32>
  return
}

// CHECK-LABEL: func @slice_of_the_same_dynamic_size(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NOT:   materialize_in_destination
// CHECK:       into %[[NEW]][0]
func.func @slice_of_the_same_dynamic_size(%x: tensor<?xi32>, %init: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %init, %c0 : tensor<?xi32>
  %r = tensor.insert_slice %x into %init[0] [%n] [1] {promote = 1} : tensor<?xi32> into tensor<?xi32>
  return
}

// CHECK-LABEL: func @overwritten_through_a_view(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  tensor.extract_slice %[[NEW]]
func.func @overwritten_through_a_view(%k: i32, %init: !t) {
  %s = tensor.extract_slice %init[1] [2] [1] {promote = 0} : !t to tensor<2xi32>
  %r = linalg.fill ins(%k : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  return
}

// CHECK-LABEL: func @overwritten_by_a_loop_that_runs(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NOT:   materialize_in_destination
// CHECK:       iter_args(%{{.*}} = %[[NEW]])
func.func @overwritten_by_a_loop_that_runs(%k: i32, %init: !t) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %init) -> !t {
    %f = linalg.fill ins(%k : i32) outs(%acc : !t) -> !t
    scf.yield %f : !t
  } {promote = 3}
  %x = tensor.extract %r[%c0] : !t
  return %x : i32
}

// CHECK-LABEL: func @slice_of_a_fill(
// CHECK-NEXT:  %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = linalg.fill {{.*}} outs(%[[NEW]] :
// CHECK-SAME:  tensor<2xi32>
// CHECK-NEXT:  tensor.extract %[[IN]]
func.func @slice_of_a_fill(%k: i32, %init: !t, %i: index) -> i32 {
  %f = linalg.fill ins(%k : i32) outs(%init : !t) -> !t
  %s = tensor.extract_slice %f[1] [2] [1] : !t to tensor<2xi32>
  %x = tensor.extract %s[%i] {promote = 0} : tensor<2xi32>
  return %x : i32
}

// CHECK-LABEL: func @view_of_a_buffer_in_the_space(
// CHECK-NOT:   alloc_tensor
// CHECK:       return
func.func @view_of_a_buffer_in_the_space(%m: memref<4xi32, 1>, %i: index) -> i32 {
  %t = bufferization.to_tensor %m restrict : memref<4xi32, 1> to !t
  %s = tensor.extract_slice %t[1] [2] [1] : !t to tensor<2xi32>
  %x = tensor.extract %s[%i] {promote = 0} : tensor<2xi32>
  return %x : i32
}

// The handle holds %b before %a, in whose buffer it is computed.
// CHECK-LABEL: func @taken_along_by_another_value(
// CHECK:       %[[NEW:.*]] = bufferization.alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT:  %[[IN:.*]] = bufferization.materialize_in_destination %arg0 in %[[NEW]]
// CHECK-NOT:   alloc_tensor
// CHECK:       return
func.func @taken_along_by_another_value(%a: !t, %i: index) -> i32 {
  %b = linalg.add {promote = 2} ins(%a, %a : !t, !t) outs(%a : !t) -> !t
  %x = tensor.extract %b[%i] {promote = 0} : !t
  return %x : i32
}

// CHECK-LABEL: func @main(
func.func @main() {
  vector.print str "start\n"
  call @empty_source() : () -> ()
  call @fill_source() : () -> ()
  call @named_ops() : () -> ()
  call @window_for_its_shape() : () -> ()
  call @already_in_the_space() : () -> ()
  call @twice_in_the_handle() : () -> ()
  return
}

// An index that is out of range keeps its address, and nothing is refused.

// RUN: transform-opt %s %apply(require-all) --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.

// CHECK-LABEL: func @masked_lane(
// CHECK-SAME: %[[G:arg0]]:
// CHECK: %[[POS:.+]] = arith.select
// CHECK-NEXT: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 floordiv 48)>(%[[POS]])
// CHECK-NEXT: %[[C:.+]] = affine.apply affine_map<(d0) -> (d0 mod 48)>(%[[POS]])
// CHECK-NEXT: amdgpu.gather_to_lds %[[G]][%[[R]], %[[C]]]
!buf = memref<10x48xf32, #amdgpu.address_space<fat_raw_buffer>>
!line = memref<480xf32, #amdgpu.address_space<fat_raw_buffer>>
func.func @masked_lane(%g: !buf, %lds: memref<64xf32, 3>, %lane: index, %live: i1) {
  %zero = arith.constant 0 : index
  %past_end = arith.constant 480 : index
  %pos = arith.select %live, %lane, %past_end : index
  %line = memref.collapse_shape %g [[0, 1]] : !buf into !line
  amdgpu.gather_to_lds %line[%pos], %lds[%zero] : f32, !line, memref<64xf32, 3>
  return
}

// [1, 0] would be in range.
// CHECK-LABEL: func @collapse_of_a_unit_dimension(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%c0, %[[I]]]
func.func @collapse_of_a_unit_dimension(%G: memref<1x4xi32, strided<[1, 8]>, #amdgpu.address_space<fat_raw_buffer>>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.collapse_shape %G [[0, 1]] : memref<1x4xi32, strided<[1, 8]>, #amdgpu.address_space<fat_raw_buffer>> into memref<4xi32, strided<[8]>, #amdgpu.address_space<fat_raw_buffer>>
  amdgpu.gather_to_lds %s[%i], %L[%c0] : i32, memref<4xi32, strided<[8]>, #amdgpu.address_space<fat_raw_buffer>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @view_above_the_cast(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[FAT:.+]] = amdgpu.fat_raw_buffer_cast %[[G]]
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 4)>(%[[I]])
// CHECK: gather_to_lds %[[FAT]][%[[R]]]
func.func @view_above_the_cast(%G: memref<64xi32>, %L: memref<i32, 3>, %i: index) {
  %fat = amdgpu.fat_raw_buffer_cast %G : memref<64xi32> to memref<64xi32, #amdgpu.address_space<fat_raw_buffer>>
  %s = memref.subview %fat[4] [8] [1] : memref<64xi32, #amdgpu.address_space<fat_raw_buffer>> to memref<8xi32, strided<[1], offset: 4>, #amdgpu.address_space<fat_raw_buffer>>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32, strided<[1], offset: 4>, #amdgpu.address_space<fat_raw_buffer>>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @zero_in_an_ambiguous_dimension(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%c0, %c0, %[[I]]]
func.func @zero_in_an_ambiguous_dimension(%G: memref<?x?x?xi32, 7>, %L: memref<i32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<?x?x?xi32, 7> to memref<1x4xi32, strided<[?, 1]>, 7>
  amdgpu.gather_to_lds %s[%c0, %i], %L[] : i32, memref<1x4xi32, strided<[?, 1]>, 7>, memref<i32, 3>
  return
}

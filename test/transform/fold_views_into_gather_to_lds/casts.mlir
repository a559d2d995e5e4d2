// RUN: transform-opt %s %apply(all) --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.

// CHECK-LABEL: func @cast_between_views(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%[[R]], %c4]
func.func @cast_between_views(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.subview %G[%i, 0] [4, 8] [1, 1] : memref<8x8xi32> to memref<4x8xi32, strided<[8, 1], offset: ?>>
  %s = memref.cast %a : memref<4x8xi32, strided<[8, 1], offset: ?>> to memref<?x?xi32, strided<[?, 1], offset: ?>>
  amdgpu.gather_to_lds %s[%c1, %c4], %L[%c0] : vector<4xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @assume_alignment_between_views(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%[[R]], %c4]
func.func @assume_alignment_between_views(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.subview %G[%i, 0] [4, 8] [1, 1] : memref<8x8xi32> to memref<4x8xi32, strided<[8, 1], offset: ?>>
  %s = memref.assume_alignment %a, 16 : memref<4x8xi32, strided<[8, 1], offset: ?>>
  amdgpu.gather_to_lds %s[%c1, %c4], %L[%c0] : vector<4xi32>, memref<4x8xi32, strided<[8, 1], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @source_cast_from_global(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK: gather_to_lds %[[G]][%[[I]], %c4], %[[L]][%c0] : vector<4xi32>, memref<8x8xi32, 1>
func.func @source_cast_from_global(%G: memref<8x8xi32, 1>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %s = memref.memory_space_cast %G : memref<8x8xi32, 1> to memref<8x8xi32>
  amdgpu.gather_to_lds %s[%i, %c4], %L[%c0] : vector<4xi32>, memref<8x8xi32>, memref<16xi32, 3>
  return
}

// CHECK-LABEL: func @symbolic_spaces(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[I]]], %[[L]][%[[I]]]
func.func @symbolic_spaces(%G: memref<8xi32, #gpu.address_space<global>>, %L: memref<8xi32, #gpu.address_space<workgroup>>, %i: index) {
  %s = memref.memory_space_cast %G : memref<8xi32, #gpu.address_space<global>> to memref<8xi32>
  %flat = memref.memory_space_cast %L : memref<8xi32, #gpu.address_space<workgroup>> to memref<8xi32>
  %d = memref.memory_space_cast %flat : memref<8xi32> to memref<8xi32, 3>
  amdgpu.gather_to_lds %s[%i], %d[%i] : i32, memref<8xi32>, memref<8xi32, 3>
  return
}

// CHECK-LABEL: func @through_unranked(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK-NEXT: gather_to_lds %[[G]][%[[I]]]
func.func @through_unranked(%G: memref<8xi32>, %L: memref<i32, 3>, %i: index) {
  %u = memref.cast %G : memref<8xi32> to memref<*xi32>
  %s = memref.cast %u : memref<*xi32> to memref<?xi32>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<?xi32>, memref<i32, 3>
  return
}

// CHECK-LABEL: func @reinterpret_flat(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 * 8 + 12)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%[[R]]]
func.func @reinterpret_flat(%G: memref<64xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %s = memref.reinterpret_cast %G to offset: [8], sizes: [4, 8], strides: [8, 1] : memref<64xi32> to memref<4x8xi32, strided<[8, 1], offset: 8>>
  amdgpu.gather_to_lds %s[%i, %c4], %L[%c0] : vector<4xi32>, memref<4x8xi32, strided<[8, 1], offset: 8>>, memref<16xi32, 3>
  return
}

// The offset counts from the base pointer, not from the subview.
// CHECK-LABEL: func @reinterpret_ignores_its_source(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK: gather_to_lds %[[G]][%[[R]], %[[J]]]
func.func @reinterpret_ignores_its_source(%G: memref<8x8xi32>, %L: memref<i32, 3>, %i: index, %j: index) {
  %a = memref.subview %G[4, 4] [2, 2] [1, 1] : memref<8x8xi32> to memref<2x2xi32, strided<[8, 1], offset: 36>>
  %s = memref.reinterpret_cast %a to offset: [8], sizes: [4, 8], strides: [8, 1] : memref<2x2xi32, strided<[8, 1], offset: 36>> to memref<4x8xi32, strided<[8, 1], offset: 8>>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<4x8xi32, strided<[8, 1], offset: 8>>, memref<i32, 3>
  return
}

// What --expand-strided-metadata makes of a subview of padded rows.
// CHECK-LABEL: func @reinterpret_base_buffer(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK: %[[C:.+]] = affine.apply affine_map<(d0) -> (d0 + 2)>(%[[J]])
// CHECK: gather_to_lds %[[G]][%[[I]], %[[C]]]
func.func @reinterpret_base_buffer(%G: memref<8x8xi32, strided<[10, 1]>>, %L: memref<i32, 3>, %i: index, %j: index) {
  %m:6 = memref.extract_strided_metadata %G : memref<8x8xi32, strided<[10, 1]>> -> memref<i32>, index, index, index, index, index
  %s = memref.reinterpret_cast %m#0 to offset: [2], sizes: [8, 4], strides: [10, 1] : memref<i32> to memref<8x4xi32, strided<[10, 1], offset: 2>>
  amdgpu.gather_to_lds %s[%i, %j], %L[] : i32, memref<8x4xi32, strided<[10, 1], offset: 2>>, memref<i32, 3>
  return
}

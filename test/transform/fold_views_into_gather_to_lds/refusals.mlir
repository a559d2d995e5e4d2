// RUN: transform-opt %s %apply(all) --remarks-filter-missed=transform-ext 2> %t.remarks > %t.after
// RUN: FileCheck %s --implicit-check-not=remark: < %t.remarks
// RUN: transform-opt %s | diff - %t.after

// CHECK: remark: {{.*}}the destination stays a view: the memref under the view is not contiguous in its innermost dimension
func.func @column_major_destination(%G: memref<8x8xi32>, %L: memref<64x4xi32, strided<[1, 64]>, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %d = memref.subview %L[0, %i] [64, 1] [1, 1] : memref<64x4xi32, strided<[1, 64]>, 3> to memref<64xi32, strided<[1], offset: ?>, 3>
  amdgpu.gather_to_lds %G[%i, %c0], %d[%c0] : i32, memref<8x8xi32>, memref<64xi32, strided<[1], offset: ?>, 3>
  return
}

// CHECK: remark: {{.*}}the source has rank 3, but its index count is 0
func.func @too_few_indices(%G: memref<64xi32>, %L: memref<16xi32, 3>, %i: index) {
  %s = memref.expand_shape %G [[0, 1, 2]] output_shape [4, 4, 4] : memref<64xi32> into memref<4x4x4xi32>
  amdgpu.gather_to_lds %s[], %L[] : i32, memref<4x4x4xi32>, memref<16xi32, 3>
  return
}

// CHECK: remark: {{.*}}the destination stays a view: 'memref.view' does not map elements to those of its source
func.func @byte_view(%G: memref<8x8xi32>, %L: memref<64xi8, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %d = memref.view %L[%c16][] : memref<64xi8, 3> to memref<8xi32, 3>
  amdgpu.gather_to_lds %G[%i, %c0], %d[%c0] : vector<4xi32>, memref<8x8xi32>, memref<8xi32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the view under a fat_raw_buffer_cast sets the buffer's base and bounds
func.func @fat_cast_of_subview(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.subview %G[%i, 0] [4, 8] [1, 1] : memref<8x8xi32> to memref<4x8xi32, strided<[8, 1], offset: ?>>
  %s = amdgpu.fat_raw_buffer_cast %a resetOffset : memref<4x8xi32, strided<[8, 1], offset: ?>> to memref<4x8xi32, #amdgpu.address_space<fat_raw_buffer>>
  amdgpu.gather_to_lds %s[%c1, %c4], %L[%c0] : vector<4xi32>, memref<4x8xi32, #amdgpu.address_space<fat_raw_buffer>>, memref<16xi32, 3>
  return
}

// CHECK: remark: {{.*}}the memref stays a view: a raw buffer op takes its bounds from the view
func.func @raw_buffer_load(%G: memref<64xi32>, %i: i32) -> i32 {
  %s = memref.subview %G[16] [8] [1] : memref<64xi32> to memref<8xi32, strided<[1], offset: 16>>
  %v = amdgpu.raw_buffer_load {boundsCheck = true} %s[%i] : memref<8xi32, strided<[1], offset: 16>>, i32 -> i32
  return %v : i32
}

// CHECK: remark: {{.*}}the destination stays a view: the memref under the view is not in workgroup memory
func.func @destination_cast_from_global(%G: memref<8x8xi32>, %L: memref<16xi32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = memref.subview %L[4] [8] [1] : memref<16xi32> to memref<8xi32, strided<[1], offset: 4>>
  %d = memref.memory_space_cast %a : memref<8xi32, strided<[1], offset: 4>> to memref<8xi32, strided<[1], offset: 4>, 3>
  amdgpu.gather_to_lds %G[%i, %c4], %d[%c0] : vector<4xi32>, memref<8x8xi32>, memref<8xi32, strided<[1], offset: 4>, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the memref under the view is not in global memory
func.func @source_cast_from_private(%G: memref<8xi32, 5>, %L: memref<i32, 3>, %i: index) {
  %s = memref.memory_space_cast %G : memref<8xi32, 5> to memref<8xi32>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the memref under a cast to a fat raw buffer has no bounds check
func.func @cast_to_fat_raw_buffer(%G: memref<8xi32, 1>, %L: memref<i32, 3>, %i: index) {
  %s = memref.memory_space_cast %G : memref<8xi32, 1> to memref<8xi32, 7>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32, 7>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the memref under the view is unranked
func.func @unranked_root(%G: memref<*xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.cast %G : memref<*xi32> to memref<8xi32>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the sizes and the strides of a subview disagree about which dimensions it drops
func.func @sizes_contradict_strides(%G: memref<4x4x4xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.subview %G[0, 0, 0] [1, 2, 1] [1, 1, 1] : memref<4x4x4xi32> to memref<1x2xi32, strided<[4, 1]>>
  amdgpu.gather_to_lds %s[%i, %i], %L[] : i32, memref<1x2xi32, strided<[4, 1]>>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: an index into a unit dimension of a fat raw buffer may be out of range, and the stride of that dimension is ambiguous
func.func @ambiguous_unit_dimension(%G: memref<?x?x?xi32, 7>, %L: memref<i32, 3>, %i: index) {
  %s = memref.subview %G[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<?x?x?xi32, 7> to memref<1x4xi32, strided<[?, 1]>, 7>
  amdgpu.gather_to_lds %s[%i, %i], %L[] : i32, memref<1x4xi32, strided<[?, 1]>, 7>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the collapsed dimensions of a fat raw buffer are not known to be contiguous, so an index out of range could come into range
func.func @fat_collapse_with_dynamic_stride(%G: memref<?x4xi32, strided<[?, 1]>, 7>, %L: memref<i32, 3>, %i: index) {
  %s = memref.collapse_shape %G [[0, 1]] : memref<?x4xi32, strided<[?, 1]>, 7> into memref<?xi32, strided<[1]>, 7>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<?xi32, strided<[1]>, 7>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the elements of a reinterpret_cast are not known to be elements of the memref under it
func.func @reinterpret_dynamic_offset(%G: memref<8xi32, strided<[1], offset: ?>>, %L: memref<i32, 3>, %i: index) {
  %s = memref.reinterpret_cast %G to offset: [0], sizes: [8], strides: [1] : memref<8xi32, strided<[1], offset: ?>> to memref<8xi32>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the elements of a reinterpret_cast are not known to be elements of the memref under it
func.func @reinterpret_padding(%G: memref<4x6xi32, strided<[8, 1]>>, %L: memref<i32, 3>, %i: index) {
  %s = memref.reinterpret_cast %G to offset: [0], sizes: [24], strides: [1] : memref<4x6xi32, strided<[8, 1]>> to memref<24xi32>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<24xi32>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the elements of a reinterpret_cast are not known to be elements of the memref under it
func.func @reinterpret_past_the_end(%G: memref<4xi32>, %L: memref<i32, 3>, %i: index) {
  %s = memref.reinterpret_cast %G to offset: [0], sizes: [8], strides: [1] : memref<4xi32> to memref<8xi32>
  amdgpu.gather_to_lds %s[%i], %L[] : i32, memref<8xi32>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: a cast of an unranked memref changes its rank
func.func @rank_changes(%G: memref<8xi32>, %L: memref<i32, 3>) {
  %u = memref.cast %G : memref<8xi32> to memref<*xi32>
  %s = memref.cast %u : memref<*xi32> to memref<i32>
  amdgpu.gather_to_lds %s[], %L[] : i32, memref<i32>, memref<i32, 3>
  return
}

// CHECK: remark: {{.*}}the source stays a view: the view is a view of itself
func.func @unreachable_cycle(%L: memref<i32, 3>) {
  return
^unreachable:
  %a = memref.cast %b : memref<?xi32> to memref<8xi32>
  %b = memref.cast %a : memref<8xi32> to memref<?xi32>
  %i = arith.addi %i, %i : index
  amdgpu.gather_to_lds %a[%i], %L[] : i32, memref<8xi32>, memref<i32, 3>
  return
}

// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s --implicit-check-not=memref.cast < %t
// RUN: transform-opt %t %apply(all) | diff %t -

!Dynamic = memref<?x?xf32, strided<[?, ?], offset: ?>>

// CHECK-LABEL: @subview_and_transpose
// CHECK: to memref<2x?xf32, strided<[16, -1], offset: 15>>
// CHECK: to memref<?x2xf32, strided<[-1, 16], offset: 15>>
func.func @subview_and_transpose(%m: memref<4x8xf32>, %n: index) {
  %d = memref.cast %m : memref<4x8xf32> to !Dynamic
  %s = memref.subview %d[1, 7] [2, %n] [2, -1] : !Dynamic to memref<2x?xf32, strided<[?, ?], offset: ?>>
  %t = memref.transpose %s (i, j) -> (j, i)
      : memref<2x?xf32, strided<[?, ?], offset: ?>> to memref<?x2xf32, strided<[?, ?], offset: ?>>
  return
}

// CHECK-LABEL: @several_unit_dimensions
// CHECK: to memref<1x?x?xf32, strided<[120, 30, 1]>>
func.func @several_unit_dimensions(%m: memref<3x4x5x6xf32>, %n: index) {
  %d = memref.cast %m : memref<3x4x5x6xf32> to memref<?x?x?x?xf32>
  %s = memref.subview %d[0, 0, 0, 0] [1, %n, 1, %n] [1, 1, 1, 1]
      : memref<?x?x?x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1]>>
  return
}

// CHECK-LABEL: @collapse
// CHECK: into memref<32xf32>
// CHECK: into memref<32xf32, strided<[2], offset: 3>>
func.func @collapse(%m: memref<4x8xf32>, %n: memref<4x8xf32, strided<[16, 2], offset: 3>>) {
  %d = memref.cast %m : memref<4x8xf32> to memref<?x?xf32>
  %c = memref.collapse_shape %d [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %e = memref.cast %n : memref<4x8xf32, strided<[16, 2], offset: 3>> to !Dynamic
  %f = memref.collapse_shape %e [[0, 1]] : !Dynamic into memref<?xf32, strided<[?], offset: ?>>
  return
}

// The arithmetic for sizes that became static is erased.
// CHECK-LABEL: @expand
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [8, 4, %arg1, 2] : memref<32x?xf32> into memref<8x4x?x2xf32>
// CHECK-NEXT: return
func.func @expand(%m: memref<32x?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %d = memref.cast %m : memref<32x?xf32> to memref<?x?xf32>
  %size = memref.dim %d, %c0 : memref<?x?xf32>
  %rows = arith.divui %size, %c4 : index
  %e = memref.expand_shape %d [[0, 1], [2, 3]] output_shape [%rows, %c4, %n, 2]
      : memref<?x?xf32> into memref<?x?x?x2xf32>
  return
}

// CHECK-LABEL: @results_of_their_own
// CHECK: memref.view %arg0
// CHECK: memref.extract_strided_metadata %arg0
// CHECK: memref.reshape %arg0(%arg1)
func.func @results_of_their_own(%m: memref<64xi8>, %shape: memref<2xindex>, %i: index) {
  %d = memref.cast %m : memref<64xi8> to memref<?xi8>
  %s = memref.cast %shape : memref<2xindex> to memref<2xindex, strided<[1]>>
  %v = memref.view %d[%i][] : memref<?xi8> to memref<4xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %d : memref<?xi8> -> memref<i8>, index, index, index
  %r = memref.reshape %d(%s) : (memref<?xi8>, memref<2xindex, strided<[1]>>) -> memref<8x8xi8>
  return
}

// CHECK-LABEL: @type_cast
// CHECK: vector.type_cast %arg0 : memref<8xf32> to
func.func @type_cast(%m: memref<8xf32>) {
  %d = memref.cast %m : memref<8xf32> to memref<8xf32, strided<[1]>>
  %t = memref.cast %d : memref<8xf32, strided<[1]>> to memref<*xf32>
  %u = memref.cast %t : memref<*xf32> to memref<8xf32>
  %v = vector.type_cast %u : memref<8xf32> to memref<vector<8xf32>>
  return
}

// CHECK-LABEL: @same_shape
// CHECK: memref.distinct_objects %arg0, %arg1 : memref<8xf32, 1>, memref<?xf32, 1>
// CHECK: memref.memory_space_cast {{.*}} to memref<8xf32>
// CHECK: to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
func.func @same_shape(%m: memref<8xf32, 1>, %n: memref<?xf32, 1>) {
  %d = memref.cast %m : memref<8xf32, 1> to memref<?xf32, 1>
  %a, %b = memref.distinct_objects %d, %n : memref<?xf32, 1>, memref<?xf32, 1>
  %g = memref.memory_space_cast %a : memref<?xf32, 1> to memref<?xf32>
  %f = amdgpu.fat_raw_buffer_cast %g : memref<?xf32> to memref<?xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

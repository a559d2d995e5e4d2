// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s --implicit-check-not=memory_space_cast < %t
// RUN: transform-opt %t %apply(all) | diff %t -

!L = memref<8xi32, 3>
!G = memref<8xi32>

// CHECK-LABEL: @chain_of_views
// CHECK: memref.view %arg0
// CHECK: memref.assume_alignment
// CHECK: memref.expand_shape
// CHECK: memref.collapse_shape
// CHECK: memref.reshape %{{.*}}(%arg1)
// CHECK: memref.transpose
// CHECK: memref.subview
// CHECK: memref.load {{.*}}, 3>
func.func @chain_of_views(%m: memref<64xi8, 3>, %shape: memref<2xindex, 5>, %i: index) -> i32 {
  %g = memref.memory_space_cast %m : memref<64xi8, 3> to memref<64xi8>
  %s = memref.memory_space_cast %shape : memref<2xindex, 5> to memref<2xindex>
  %0 = memref.view %g[%i][%i] : memref<64xi8> to memref<?xi32>
  %1 = memref.assume_alignment %0, 4 : memref<?xi32>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [%i, 2] : memref<?xi32> into memref<?x2xi32>
  %3 = memref.collapse_shape %2 [[0, 1]] : memref<?x2xi32> into memref<?xi32>
  %4 = memref.reshape %3(%s) : (memref<?xi32>, memref<2xindex>) -> memref<2x4xi32>
  %5 = memref.transpose %4 (i, j) -> (j, i) : memref<2x4xi32> to memref<4x2xi32, strided<[1, 4]>>
  %6 = memref.subview %5[0, 0] [1, 1] [1, 1] : memref<4x2xi32, strided<[1, 4]>> to memref<i32, strided<[]>>
  %v = memref.load %6[] : memref<i32, strided<[]>>
  return %v : i32
}

// CHECK-LABEL: @distinct_objects
// CHECK: memref.distinct_objects %arg0, %arg1 : memref<8xi32, 3>, memref<8xi32>
// CHECK: memref.copy {{.*}} : memref<8xi32, 3> to memref<8xi32>
func.func @distinct_objects(%m: !L, %n: !G) {
  %g = memref.memory_space_cast %m : !L to !G
  %a, %b = memref.distinct_objects %g, %n : !G, !G
  memref.copy %a, %b : !G to !G
  return
}

// CHECK-LABEL: @type_cast
// CHECK: vector.type_cast %arg0 : memref<8xi32, 3> to memref<vector<8xi32>, 3>
func.func @type_cast(%m: !L) -> vector<8xi32> {
  %g = memref.memory_space_cast %m : !L to !G
  %t = vector.type_cast %g : !G to memref<vector<8xi32>>
  %v = memref.load %t[] : memref<vector<8xi32>>
  return %v : vector<8xi32>
}

// CHECK-LABEL: @fat_raw_buffer
// CHECK: amdgpu.fat_raw_buffer_cast %arg0 : memref<8xi32, 1> to memref<8xi32, #amdgpu
func.func @fat_raw_buffer(%m: memref<8xi32, 1>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 1> to !G
  %f = amdgpu.fat_raw_buffer_cast %g : !G to memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// The memref.cast proves the unit stride, so it stays.
// CHECK-LABEL: @unit_stride
// CHECK: %[[U:.*]] = memref.cast %arg0
// CHECK: vector.load %[[U]][%arg1] : memref<8xi32, 1>
func.func @unit_stride(%m: memref<8xi32, strided<[?]>, 1>, %i: index) -> vector<4xi32> {
  %g = memref.memory_space_cast %m : memref<8xi32, strided<[?]>, 1> to memref<8xi32, strided<[?]>>
  %u = memref.cast %g : memref<8xi32, strided<[?]>> to memref<8xi32>
  %v = vector.load %u[%i] : memref<8xi32>, vector<4xi32>
  return %v : vector<4xi32>
}

// CHECK-LABEL: @tagged
// CHECK: %[[VIEW:.*]] = memref.subview %arg0[2] [4] [1] {view.tag}
// CHECK: %[[CAST:.*]] = memref.memory_space_cast %[[VIEW]] {cast.tag}
// CHECK: memref.load %[[VIEW]][%arg1] {alignment = 16 : i64, load.tag, nontemporal = true}
// CHECK: return %{{.*}}, %[[CAST]]
func.func @tagged(%m: memref<8xi32, 1>, %i: index) -> (i32, memref<4xi32, strided<[1], offset: 2>>) {
  %g = memref.memory_space_cast %m {cast.tag} : memref<8xi32, 1> to memref<8xi32>
  %s = memref.subview %g[2] [4] [1] {view.tag} : memref<8xi32> to memref<4xi32, strided<[1], offset: 2>>
  %v = memref.load %s[%i] {alignment = 16, nontemporal = true, load.tag} : memref<4xi32, strided<[1], offset: 2>>
  return %v, %s : i32, memref<4xi32, strided<[1], offset: 2>>
}

// CHECK-LABEL: @out_and_back
// CHECK: %[[LDS:.*]] = memref.memory_space_cast %arg0 : memref<8xi32> to memref<8xi32, 3>
// CHECK: memref.load %[[LDS]]
func.func @out_and_back(%m: memref<8xi32>, %i: index) -> i32 {
  %s = memref.memory_space_cast %m : memref<8xi32> to memref<8xi32, 3>
  %g = memref.memory_space_cast %s : memref<8xi32, 3> to memref<8xi32>
  %v = memref.load %g[%i] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: @back_and_out
// CHECK: return %arg0
func.func @back_and_out(%m: !L) -> !L {
  %g = memref.memory_space_cast %m : !L to !G
  %l = memref.memory_space_cast %g : !G to !L
  return %l : !L
}

// CHECK-LABEL: @cast_that_does_nothing
// CHECK: memref.load %arg0
func.func @cast_that_does_nothing(%m: !L, %i: index) -> i32 {
  %g = memref.memory_space_cast %m : !L to !G
  %h = memref.memory_space_cast %g : !G to !G
  %v = memref.load %h[%i] : !G
  return %v : i32
}

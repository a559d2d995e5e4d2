// RUN: transform-opt %s %apply(all) --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=memref.

// CHECK-LABEL: func @transpose_load(
// CHECK-SAME: %[[L:arg0]]: {{.*}}%[[I:arg1]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 16)>(%[[I]])
// CHECK: amdgpu.transpose_load %[[L]][%[[R]], %c32]
func.func @transpose_load(%L: memref<64x64xf16, 3>, %i: index) -> vector<4xf16> {
  %c0 = arith.constant 0 : index
  %s = memref.subview %L[16, 32] [16, 32] [1, 1] : memref<64x64xf16, 3> to memref<16x32xf16, strided<[64, 1], offset: 1056>, 3>
  %v = amdgpu.transpose_load %s[%i, %c0] : memref<16x32xf16, strided<[64, 1], offset: 1056>, 3> -> vector<4xf16>
  return %v : vector<4xf16>
}

// CHECK-LABEL: func @dma_base(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK: %[[R:.+]] = affine.apply affine_map<(d0) -> (d0 + 16)>(%[[I]])
// CHECK: amdgpu.make_dma_base %[[G]][%[[R]], %c32], %[[L]][%c0]
func.func @dma_base(%G: memref<64x64xi32>, %L: memref<1024xi32, 3>, %i: index) -> !amdgpu.tdm_base<i32> {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[16, 32] [16, 32] [1, 1] : memref<64x64xi32> to memref<16x32xi32, strided<[64, 1], offset: 1056>>
  %b = amdgpu.make_dma_base %s[%i, %c0], %L[%c0] : memref<16x32xi32, strided<[64, 1], offset: 1056>>, memref<1024xi32, 3> -> !amdgpu.tdm_base<i32>
  return %b : !amdgpu.tdm_base<i32>
}

// CHECK-LABEL: func @gather_dma_base(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]: {{.*}}%[[J:arg3]]:
// CHECK: %[[TO:.+]] = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1)>(%[[I]], %[[J]])
// CHECK: amdgpu.make_gather_dma_base %[[G]][%[[I]], %c3], %[[L]][%[[TO]]]
func.func @gather_dma_base(%G: memref<8x8xi32>, %L: memref<64xi32, 3>, %i: index, %j: index) -> !amdgpu.tdm_gather_base<i32, i16> {
  %s = memref.subview %G[0, 3] [8, 1] [1, 1] : memref<8x8xi32> to memref<8xi32, strided<[8], offset: 3>>
  %d = memref.expand_shape %L [[0, 1]] output_shape [8, 8] : memref<64xi32, 3> into memref<8x8xi32, 3>
  %b = amdgpu.make_gather_dma_base %s[%i], %d[%i, %j] : memref<8xi32, strided<[8], offset: 3>>, memref<8x8xi32, 3> -> !amdgpu.tdm_gather_base<i32, i16>
  return %b : !amdgpu.tdm_gather_base<i32, i16>
}

// The gather drops the loaded index, and the result still holds the load.
// CHECK-LABEL: func @folded_load_that_dies(
// CHECK-SAME: %[[G:arg0]]: {{.*}}%[[L:arg1]]: {{.*}}%[[I:arg2]]:
// CHECK: amdgpu.transpose_load %[[L]][%[[I]]]
// CHECK-NEXT: gather_to_lds %[[G]][], %[[L]][%[[I]]]
func.func @folded_load_that_dies(%G: memref<i16>, %L: memref<64xi16, 3>, %i: index) {
  %l = memref.cast %L : memref<64xi16, 3> to memref<?xi16, 3>
  %v = amdgpu.transpose_load %l[%i] : memref<?xi16, 3> -> vector<4xi16>
  %e = vector.extract %v[0] : i16 from vector<4xi16>
  %zero = arith.index_cast %e : i16 to index
  %s = memref.expand_shape %G [] output_shape [1] : memref<i16> into memref<1xi16>
  amdgpu.gather_to_lds %s[%zero], %L[%i] : i16, memref<1xi16>, memref<64xi16, 3>
  return
}

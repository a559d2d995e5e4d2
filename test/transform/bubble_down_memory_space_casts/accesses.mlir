// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s --implicit-check-not=memory_space_cast < %t
// RUN: transform-opt %t %apply(all) | diff %t -

!L = memref<8xi32, 3>
!G = memref<8xi32>

// CHECK-LABEL: @memref_accesses
// CHECK-COUNT-4: %arg0[%arg1]{{.*}}memref<8xi32, 3>
func.func @memref_accesses(%m: !L, %i: index) {
  %g = memref.memory_space_cast %m : !L to !G
  %v = memref.load %g[%i] : !G
  memref.store %v, %g[%i] : !G
  %w = memref.atomic_rmw addi %v, %g[%i] : (i32, !G) -> i32
  %x = memref.generic_atomic_rmw %g[%i] : !G {
  ^bb0(%old: i32):
    memref.atomic_yield %v : i32
  }
  return
}

// CHECK-LABEL: @vector_accesses
// CHECK-COUNT-10: vector.{{.*}}%arg0[%arg1]{{.*}}memref<8xi32, 3>
func.func @vector_accesses(%m: !L, %i: index, %k: vector<4xi1>, %v: vector<4xi32>, %pad: i32) {
  %g = memref.memory_space_cast %m : !L to !G
  %0 = vector.load %g[%i] : !G, vector<4xi32>
  vector.store %v, %g[%i] : !G, vector<4xi32>
  %1 = vector.maskedload %g[%i], %k, %v : !G, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %g[%i], %k, %v : !G, vector<4xi1>, vector<4xi32>
  %2 = vector.expandload %g[%i], %k, %v : !G, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %g[%i], %k, %v : !G, vector<4xi1>, vector<4xi32>
  %3 = vector.gather %g[%i][%v], %k, %v : !G, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %g[%i][%v], %k, %v : !G, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %4 = vector.mask %k { vector.transfer_read %g[%i], %pad : !G, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.transfer_write %v, %g[%i] : vector<4xi32>, !G
  return
}

// CHECK-LABEL: @query
// CHECK: memref.prefetch %arg0
// CHECK: memref.dim %arg0
// CHECK: memref.rank %arg1
func.func @query(%m: memref<?xi32, 1>, %u: memref<*xi32, 1>, %i: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %g = memref.memory_space_cast %m : memref<?xi32, 1> to memref<?xi32>
  %h = memref.memory_space_cast %u : memref<*xi32, 1> to memref<*xi32>
  memref.prefetch %g[%i], read, locality<3>, data : memref<?xi32>
  %n = memref.dim %g, %c0 : memref<?xi32>
  %r = memref.rank %h : memref<*xi32>
  return %n, %r : index, index
}

// CHECK-LABEL: @device_ops
// CHECK: gpu.subgroup_mma_load_matrix %arg0
// CHECK: amdgpu.raw_buffer_load %arg0
// CHECK: amdgpu.gather_to_lds %arg0
func.func @device_ops(%m: memref<16x16xf16, 1>, %lds: memref<64xf16, 3>, %i: index, %j: i32) -> (!gpu.mma_matrix<16x16xf16, "AOp">, f16) {
  %g = memref.memory_space_cast %m : memref<16x16xf16, 1> to memref<16x16xf16>
  %a = gpu.subgroup_mma_load_matrix %g[%i, %i] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
  %b = amdgpu.raw_buffer_load %g[%j, %j] : memref<16x16xf16>, i32, i32 -> f16
  amdgpu.gather_to_lds %g[%i, %i], %lds[%i] : f16, memref<16x16xf16>, memref<64xf16, 3>
  return %a, %b : !gpu.mma_matrix<16x16xf16, "AOp">, f16
}

// CHECK-LABEL: @host_ops
// CHECK: gpu.memcpy %arg0, %arg1
// CHECK: gpu.memset %arg0
// CHECK: affine.prefetch %arg0
func.func @host_ops(%m: memref<8xi32, 1>, %host: !G, %v: i32) {
  %g = memref.memory_space_cast %m : memref<8xi32, 1> to !G
  gpu.memcpy %g, %host : !G, !G
  gpu.memset %g, %v : !G, i32
  affine.prefetch %g[0], read, locality<3>, data : !G
  return
}

// CHECK-LABEL: @two_spaces_in_one_op
// CHECK: linalg.copy ins(%arg0 : memref<8xi32, 3>) outs(%arg1 : memref<8xi32, 1>)
func.func @two_spaces_in_one_op(%m: !L, %n: memref<8xi32, 1>) {
  %g = memref.memory_space_cast %m : !L to !G
  %h = memref.memory_space_cast %n : memref<8xi32, 1> to !G
  linalg.copy ins(%g : !G) outs(%h : !G)
  return
}

// CHECK-LABEL: @memref_of_memrefs
// CHECK: memref.store %arg1, %arg0[] : memref<memref<8xi32>, 3>
func.func @memref_of_memrefs(%slot: memref<!G, 3>, %m: !G) {
  %g = memref.memory_space_cast %slot : memref<!G, 3> to memref<!G>
  memref.store %m, %g[] : memref<!G>
  return
}

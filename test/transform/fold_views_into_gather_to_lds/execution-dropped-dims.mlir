// MLIR 22 cannot lower these subviews, so they run only once they are folded.
// Each global element holds its own address.

// RUN: transform-opt %s %apply(require-all) | sed -E -f %S/Inputs/model-gather.sed \
// RUN:   | %execute | FileCheck %s

// CHECK: ( 4, -1, -1, -1, -1, -1, -1, -1 )
func.func @strided_unit_dimension(%G: memref<4x4x4xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[0, 0, 0] [1, 2, 1] [2, 1, 1] : memref<4x4x4xi32> to memref<1x2xi32, strided<[32, 4]>>
  amdgpu.gather_to_lds %s[%c0, %i], %L[%c0] : i32, memref<1x2xi32, strided<[32, 4]>>, memref<16xi32, 3>
  return
}

// CHECK-NEXT: ( 16, 17, 18, 19, -1, -1, -1, -1 )
func.func @dynamic_shape(%G: memref<?x?x?x?xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[0, 0, 0, 0] [1, 2, 1, 4] [1, 1, 1, 1] : memref<?x?x?x?xi32> to memref<1x2x4xi32, strided<[?, ?, 1]>>
  amdgpu.gather_to_lds %s[%c0, %i, %c0], %L[%c0] : vector<4xi32>, memref<1x2x4xi32, strided<[?, ?, 1]>>, memref<16xi32, 3>
  return
}

func.func @print_and_clear(%L: memref<16xi32, 3>) {
  %c0 = arith.constant 0 : index
  %out = vector.load %L[%c0] : memref<16xi32, 3>, vector<8xi32>
  vector.print %out : vector<8xi32>
  %blank = arith.constant dense<-1> : vector<16xi32>
  vector.store %blank, %L[%c0] : memref<16xi32, 3>, vector<16xi32>
  return
}

memref.global "private" @lds : memref<16xi32, 3> = dense<-1>

func.func @main() {
  %c1 = arith.constant 1 : index
  %flat = memref.alloca() : memref<64xi32>
  affine.for %k = 0 to 64 {
    %v = arith.index_cast %k : index to i32
    affine.store %v, %flat[%k] : memref<64xi32>
  }
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [4, 4, 4] : memref<64xi32> into memref<4x4x4xi32>
  %static = memref.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 2, 4, 4] : memref<64xi32> into memref<2x2x4x4xi32>
  %dynamic = memref.cast %static : memref<2x2x4x4xi32> to memref<?x?x?x?xi32>
  %L = memref.get_global @lds : memref<16xi32, 3>
  call @strided_unit_dimension(%cube, %L, %c1) : (memref<4x4x4xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @dynamic_shape(%dynamic, %L, %c1) : (memref<?x?x?x?xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  return
}

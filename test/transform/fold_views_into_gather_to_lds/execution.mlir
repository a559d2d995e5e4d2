// Each global element holds its own address.

// RUN: transform-opt %s | sed -E -f %S/Inputs/model-gather.sed \
// RUN:   | %execute | FileCheck %s
// RUN: transform-opt %s %apply(require-all) | sed -E -f %S/Inputs/model-gather.sed \
// RUN:   | %execute | FileCheck %s

// CHECK: ( 0, 2, 4, 6, -1, -1, -1, -1 )
func.func @stride_is_a_loop_variable(%G: memref<64xi32>, %L: memref<16xi32, 3>) {
  affine.for %step = 1 to 3 {
    %s = memref.subview %G[0] [4] [%step] : memref<64xi32> to memref<4xi32, strided<[?]>>
    affine.for %k = 0 to 4 {
      amdgpu.gather_to_lds %s[%k], %L[%k] : i32, memref<4xi32, strided<[?]>>, memref<16xi32, 3>
    }
  }
  return
}

// CHECK-NEXT: ( 20, 21, 22, 23, -1, -1, -1, -1 )
func.func @assume_alignment(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.subview %G[%i, 0] [4, 8] [1, 1] : memref<8x8xi32> to memref<4x8xi32, strided<[8, 1], offset: ?>>
  %s = memref.assume_alignment %a, 16 : memref<4x8xi32, strided<[8, 1], offset: ?>>
  amdgpu.gather_to_lds %s[%c1, %c4], %L[%c0] : vector<4xi32>, memref<4x8xi32, strided<[8, 1], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-NEXT: ( 20, 21, 22, 23, -1, -1, -1, -1 )
func.func @cast(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.subview %G[%i, 0] [4, 8] [1, 1] : memref<8x8xi32> to memref<4x8xi32, strided<[8, 1], offset: ?>>
  %s = memref.cast %a : memref<4x8xi32, strided<[8, 1], offset: ?>> to memref<?x?xi32, strided<[?, 1], offset: ?>>
  amdgpu.gather_to_lds %s[%c1, %c4], %L[%c0] : vector<4xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-NEXT: ( 20, 21, 22, 23, -1, -1, -1, -1 )
func.func @reinterpret_cast(%G: memref<64xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %s = memref.reinterpret_cast %G to offset: [8], sizes: [4, 8], strides: [8, 1] : memref<64xi32> to memref<4x8xi32, strided<[8, 1], offset: 8>>
  amdgpu.gather_to_lds %s[%i, %c4], %L[%c0] : vector<4xi32>, memref<4x8xi32, strided<[8, 1], offset: 8>>, memref<16xi32, 3>
  return
}

// CHECK-NEXT: ( 1, -1, -1, -1, -1, -1, -1, -1 )
func.func @collapse(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.collapse_shape %G [[0, 1]] : memref<8x8xi32> into memref<64xi32>
  amdgpu.gather_to_lds %s[%i], %L[%c0] : i32, memref<64xi32>, memref<16xi32, 3>
  return
}

// CHECK-NEXT: ( -1, -1, -1, -1, 20, 21, 22, 23 )
func.func @chains(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %a = memref.subview %G[%i, 0] [4, 8] [1, 1] : memref<8x8xi32> to memref<4x8xi32, strided<[8, 1], offset: ?>>
  %b = memref.collapse_shape %a [[0, 1]] : memref<4x8xi32, strided<[8, 1], offset: ?>> into memref<32xi32, strided<[1], offset: ?>>
  %s = memref.subview %b[4] [16] [1] : memref<32xi32, strided<[1], offset: ?>> to memref<16xi32, strided<[1], offset: ?>>
  %e = memref.expand_shape %L [[0, 1]] output_shape [4, 4] : memref<16xi32, 3> into memref<4x4xi32, 3>
  %d = memref.subview %e[%i, 0] [1, 4] [1, 1] : memref<4x4xi32, 3> to memref<4xi32, strided<[1], offset: ?>, 3>
  amdgpu.gather_to_lds %s[%c8], %d[%c0] : vector<4xi32>, memref<16xi32, strided<[1], offset: ?>>, memref<4xi32, strided<[1], offset: ?>, 3>
  return
}

// CHECK-NEXT: ( 62, -1, -1, -1, -1, -1, -1, -1 )
func.func @negative_stride(%G: memref<64xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[63] [8] [-1] : memref<64xi32> to memref<8xi32, strided<[-1], offset: 63>>
  amdgpu.gather_to_lds %s[%i], %L[%c0] : i32, memref<8xi32, strided<[-1], offset: 63>>, memref<16xi32, 3>
  return
}

// CHECK-NEXT: ( 55, -1, -1, -1, -1, -1, -1, -1 )
func.func @strided_rank_reducing(%G: memref<4x4x4xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = memref.subview %G[1, %i, 1] [2, 1, 2] [2, 1, 2] : memref<4x4x4xi32> to memref<2x2xi32, strided<[32, 2], offset: ?>>
  amdgpu.gather_to_lds %s[%c1, %i], %L[%c0] : i32, memref<2x2xi32, strided<[32, 2], offset: ?>>, memref<16xi32, 3>
  return
}

// CHECK-NEXT: ( 11, -1, -1, -1, -1, -1, -1, -1 )
func.func @rank_zero(%G: memref<8x8xi32>, %L: memref<16xi32, 3>, %i: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %G[%i, 3] [1, 1] [1, 1] : memref<8x8xi32> to memref<i32, strided<[], offset: ?>>
  amdgpu.gather_to_lds %s[], %L[%c0] : i32, memref<i32, strided<[], offset: ?>>, memref<16xi32, 3>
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
  %square = memref.expand_shape %flat [[0, 1]] output_shape [8, 8] : memref<64xi32> into memref<8x8xi32>
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [4, 4, 4] : memref<64xi32> into memref<4x4x4xi32>
  %L = memref.get_global @lds : memref<16xi32, 3>
  call @stride_is_a_loop_variable(%flat, %L) : (memref<64xi32>, memref<16xi32, 3>) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @assume_alignment(%square, %L, %c1) : (memref<8x8xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @cast(%square, %L, %c1) : (memref<8x8xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @reinterpret_cast(%flat, %L, %c1) : (memref<64xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @collapse(%square, %L, %c1) : (memref<8x8xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @chains(%square, %L, %c1) : (memref<8x8xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @negative_stride(%flat, %L, %c1) : (memref<64xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @strided_rank_reducing(%cube, %L, %c1) : (memref<4x4x4xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  call @rank_zero(%square, %L, %c1) : (memref<8x8xi32>, memref<16xi32, 3>, index) -> ()
  call @print_and_clear(%L) : (memref<16xi32, 3>) -> ()
  return
}

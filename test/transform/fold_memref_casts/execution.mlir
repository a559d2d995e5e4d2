// A chain of sharpened views reads the same elements.
//
// RUN: transform-opt %s %apply(require-all) -o %t
// RUN: not grep -F "?" %t
// RUN: %execute < %s | FileCheck %s
// RUN: %execute < %t | FileCheck %s

!Flat = memref<?xi32, strided<[?], offset: ?>>
!Matrix = memref<?x4xi32, strided<[?, ?], offset: ?>>
!Block = memref<2x4xi32, strided<[?, ?], offset: ?>>
!Turned = memref<4x2xi32, strided<[?, ?], offset: ?>>
!Row = memref<2xi32, strided<[?], offset: ?>>
!Line = memref<8xi32, strided<[?], offset: ?>>

func.func private @show(%flat: !Flat, %rows: index) {
  %matrix = memref.expand_shape %flat [[0, 1]] output_shape [%rows, 4] : !Flat into !Matrix
  %block = memref.subview %matrix[1, 0] [2, 4] [1, 1] : !Matrix to !Block
  %turned = memref.transpose %block (i, j) -> (j, i) : !Block to !Turned
  %row = memref.subview %turned[3, 0] [1, 2] [1, 1] : !Turned to !Row
  %line = memref.collapse_shape %block [[0, 1]] : !Block into !Line
  // CHECK: {{^}}7{{$}}
  // CHECK-NEXT: {{^}}4{{$}}
  // CHECK-NEXT: {{^}}11{{$}}
  // CHECK-NEXT: {{^}}9{{$}}
  affine.for %i = 0 to 2 {
    %v = affine.load %row[%i] : !Row
    vector.print %v : i32
    %w = affine.load %line[%i * 5] : !Line
    vector.print %w : i32
  }
  return
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<12xi32>
  affine.for %i = 0 to 12 {
    %v = arith.index_cast %i : index to i32
    affine.store %v, %m[%i] : memref<12xi32>
  }
  %flat = memref.cast %m : memref<12xi32> to !Flat
  call @show(%flat, %c3) : (!Flat, index) -> ()
  return
}

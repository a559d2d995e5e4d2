// RUN: transform-opt %s %apply(raise-loops) -o %t
// RUN: FileCheck %s < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// The vectors are only 4-byte aligned; without the attribute this crashes.

// CHECK-LABEL: func @copy
// CHECK: memref.load {{.*}} {alignment = 4
// CHECK: memref.store {{.*}} {alignment = 4
// CHECK-LABEL: func @main

// OUT: 0

func.func @copy(%src: memref<2xvector<4xf32>>, %dst: memref<2xvector<4xf32>>) {
  affine.for %i = 0 to 2 {
    %v = memref.load %src[%i] {alignment = 4} : memref<2xvector<4xf32>>
    memref.store %v, %dst[%i] {alignment = 4} : memref<2xvector<4xf32>>
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c68 = arith.constant 68 : index
  %zero = arith.constant 0 : i8
  %bytes = memref.alloc() {alignment = 64} : memref<128xi8>
  linalg.fill ins(%zero : i8) outs(%bytes : memref<128xi8>)
  %src = memref.view %bytes[%c4][] : memref<128xi8> to memref<2xvector<4xf32>>
  %dst = memref.view %bytes[%c68][] : memref<128xi8> to memref<2xvector<4xf32>>
  call @copy(%src, %dst) : (memref<2xvector<4xf32>>, memref<2xvector<4xf32>>) -> ()
  %b = memref.load %bytes[%c68] : memref<128xi8>
  vector.print %b : i8
  return
}

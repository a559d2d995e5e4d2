// Each kernel loses all its casts, and prints the same before and after.
//
// RUN: transform-opt %s %apply(require-all) -o %t
// RUN: not grep memory_space_cast %t
// RUN: %execute < %s | FileCheck %s
// RUN: %execute < %t | FileCheck %s

!Buffer = memref<8xi32, 1>

// CHECK: {{^}}( 4, 5, 6, 7, 4, 5, 4, 5 ){{$}}
func.func @affine_accesses(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %a[%i + 4] : memref<8xi32>
    affine.store %v, %a[%i] : memref<8xi32>
  }
  %w = affine.vector_load %a[0] : memref<8xi32>, vector<2xi32>
  affine.vector_store %w, %a[6] : memref<8xi32>, vector<2xi32>
  return
}

// CHECK-NEXT: {{^}}1{{$}}
// CHECK-NEXT: {{^}}( 0, 1, 2, 3, 4, 5, 6, 7 ){{$}}
func.func @block_argument(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %c1 = arith.constant 1 : index
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  %b = memref.memory_space_cast %B : memref<8xi32, 1> to memref<8xi32>
  cf.cond_br %flag, ^join(%a : memref<8xi32>), ^join(%b : memref<8xi32>)
^join(%m: memref<8xi32>):
  %v = memref.load %m[%c1] : memref<8xi32>
  vector.print %v : i32
  return
}

// CHECK-NEXT: {{^}}( 5, 6, 7, 8, 9, 10, 11, 12 ){{$}}
func.func @copy_and_linalg(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  %b = memref.memory_space_cast %B : memref<8xi32, 1> to memref<8xi32>
  %k = arith.constant 5 : i32
  memref.copy %a, %b : memref<8xi32> to memref<8xi32>
  linalg.fill ins(%k : i32) outs(%a : memref<8xi32>)
  linalg.add ins(%a, %b : memref<8xi32>, memref<8xi32>) outs(%a : memref<8xi32>)
  return
}

// CHECK-NEXT: {{^}}9{{$}}
// CHECK-NEXT: {{^}}( 0, 9, 2, 3, 4, 5, 6, 7 ){{$}}
func.func private @touch(%m: memref<8xi32>) -> memref<8xi32> {
  %c1 = arith.constant 1 : index
  %k = arith.constant 9 : i32
  memref.store %k, %m[%c1] : memref<8xi32>
  return %m : memref<8xi32>
}
func.func @private_call(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %c1 = arith.constant 1 : index
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  %r = call @touch(%a) : (memref<8xi32>) -> memref<8xi32>
  %v = memref.load %r[%c1] : memref<8xi32>
  vector.print %v : i32
  return
}

// CHECK-NEXT: {{^}}11{{$}}
// CHECK-NEXT: {{^}}( 0, 1, 2, 3, 4, 5, 6, 11 ){{$}}
func.func @swapping_buffers(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  %b = memref.memory_space_cast %B : memref<8xi32, 1> to memref<8xi32>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%src = %a, %dst = %b) -> (memref<8xi32>, memref<8xi32>) {
    %x = memref.load %src[%i] : memref<8xi32>
    memref.store %x, %dst[%c7] : memref<8xi32>
    scf.yield %dst, %src : memref<8xi32>, memref<8xi32>
  }
  %v = memref.load %r#0[%c1] : memref<8xi32>
  vector.print %v : i32
  return
}

// CHECK-NEXT: {{^}}1{{$}}
// CHECK-NEXT: {{^}}11{{$}}
// CHECK-NEXT: {{^}}( 0, 1, 2, 3, 4, 5, 6, 7 ){{$}}
func.func @conditionals(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %c1 = arith.constant 1 : index
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  %b = memref.memory_space_cast %B : memref<8xi32, 1> to memref<8xi32>
  %m = scf.if %flag -> memref<8xi32> {
    scf.yield %a : memref<8xi32>
  } else {
    scf.yield %b : memref<8xi32>
  }
  %v = memref.load %m[%c1] : memref<8xi32>
  vector.print %v : i32
  %n = scf.index_switch %c1 -> memref<8xi32>
  case 0 {
    scf.yield %a : memref<8xi32>
  }
  default {
    scf.yield %b : memref<8xi32>
  }
  %w = memref.load %n[%c1] : memref<8xi32>
  vector.print %w : i32
  return
}

// CHECK-NEXT: {{^}}1{{$}}
// CHECK-NEXT: {{^}}( 0, 1, 2, 3, 4, 5, 6, 7 ){{$}}
func.func @select(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %c1 = arith.constant 1 : index
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  %b = memref.memory_space_cast %B : memref<8xi32, 1> to memref<8xi32>
  %m = arith.select %flag, %a, %b : memref<8xi32>
  %v = memref.load %m[%c1] : memref<8xi32>
  vector.print %v : i32
  return
}

// CHECK-NEXT: {{^}}3{{$}}
// CHECK-NEXT: {{^}}( 0, 1, 2, 3, 4, 5, 6, 7 ){{$}}
func.func @strided_metadata(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %c1 = arith.constant 1 : index
  %a = memref.memory_space_cast %A : memref<8xi32, 1> to memref<8xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<8xi32> -> memref<i32>, index, index, index
  %r = memref.reinterpret_cast %base to offset: [2], sizes: [4], strides: [1] : memref<i32> to memref<4xi32, strided<[1], offset: 2>>
  %v = memref.load %r[%c1] : memref<4xi32, strided<[1], offset: 2>>
  vector.print %v : i32
  return
}

// CHECK-NEXT: {{^}}1{{$}}
// CHECK-NEXT: {{^}}2{{$}}
// CHECK-NEXT: {{^}}( 0, 1, 2, 3, 4, 5, 6, 7 ){{$}}
func.func @unranked(%A: memref<8xi32, 1>, %B: memref<8xi32, 1>, %flag: i1) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %u = memref.cast %A : memref<8xi32, 1> to memref<*xi32, 1>
  %g = memref.memory_space_cast %u : memref<*xi32, 1> to memref<*xi32>
  %r = memref.reinterpret_cast %g to offset: [0], sizes: [8], strides: [1] : memref<*xi32> to memref<8xi32>
  %s = memref.cast %g : memref<*xi32> to memref<8xi32>
  %v = memref.load %r[%c1] : memref<8xi32>
  vector.print %v : i32
  %w = memref.load %s[%c2] : memref<8xi32>
  vector.print %w : i32
  return
}

func.func @fill(%A: !Buffer, %B: !Buffer) {
  %c0 = arith.constant 0 : index
  %low = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi32>
  %high = arith.constant dense<[10, 11, 12, 13, 14, 15, 16, 17]> : vector<8xi32>
  vector.store %low, %A[%c0] : !Buffer, vector<8xi32>
  vector.store %high, %B[%c0] : !Buffer, vector<8xi32>
  return
}

func.func @print(%A: !Buffer) {
  %c0 = arith.constant 0 : index
  %all = vector.load %A[%c0] : !Buffer, vector<8xi32>
  vector.print %all : vector<8xi32>
  return
}

func.func @main() {
  %true = arith.constant true
  %A = memref.alloc() : !Buffer
  %B = memref.alloc() : !Buffer
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @affine_accesses(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @block_argument(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @copy_and_linalg(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @private_call(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @swapping_buffers(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @conditionals(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @select(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @strided_metadata(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  call @fill(%A, %B) : (!Buffer, !Buffer) -> ()
  call @unranked(%A, %B, %true) : (!Buffer, !Buffer, i1) -> ()
  call @print(%A) : (!Buffer) -> ()
  return
}

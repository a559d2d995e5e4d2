// MLIR 22's canonicalizer miscompiles an affine division of a remainder of a
// loop variable that does not start at 0, so the fold must not write one.
// Each global element holds its own address.

// RUN: transform-opt %s | sed -E -f %S/Inputs/model-gather.sed \
// RUN:   | %execute | FileCheck %s
// RUN: transform-opt %s %apply(require-all) --canonicalize \
// RUN:   | sed -E -f %S/Inputs/model-gather.sed | %execute | FileCheck %s

// CHECK: ( -1, -1, 2, 3, 4, 5, 6, 7, 8, 9 )
func.func @collapse_of_three(%G: memref<4x2x2xi32>, %L: memref<10xi32, 3>) {
  %flat = memref.collapse_shape %G [[0, 1, 2]] : memref<4x2x2xi32> into memref<16xi32>
  affine.for %i = 2 to 10 {
    amdgpu.gather_to_lds %flat[%i], %L[%i] : i32, memref<16xi32>, memref<10xi32, 3>
  }
  return
}

// CHECK-NEXT: ( -1, -1, 2, 3, 4, 5, 6, 7, 8, 9 )
func.func @collapse_of_collapse(%G: memref<4x2x2xi32>, %L: memref<10xi32, 3>) {
  %rows = memref.collapse_shape %G [[0], [1, 2]] : memref<4x2x2xi32> into memref<4x4xi32>
  %flat = memref.collapse_shape %rows [[0, 1]] : memref<4x4xi32> into memref<16xi32>
  affine.for %i = 2 to 10 {
    amdgpu.gather_to_lds %flat[%i], %L[%i] : i32, memref<16xi32>, memref<10xi32, 3>
  }
  return
}

// CHECK-NEXT: ( -1, -1, -1, -1, 4, 5, 0, 1, 2, 3 )
func.func @index_is_a_remainder(%G: memref<4x2x2xi32>, %L: memref<10xi32, 3>) {
  %c6 = arith.constant 6 : index
  %flat = memref.collapse_shape %G [[0, 1, 2]] : memref<4x2x2xi32> into memref<16xi32>
  affine.for %i = 4 to 10 {
    %j = arith.remui %i, %c6 : index
    amdgpu.gather_to_lds %flat[%j], %L[%i] : i32, memref<16xi32>, memref<10xi32, 3>
  }
  return
}

// CHECK-NEXT: ( 2, 3, 0, 1, 2, 3, 0, 1, 2, 3 )
func.func @offset_makes_the_start(%G: memref<4x2x2xi32>, %L: memref<10xi32, 3>) {
  %flat = memref.collapse_shape %G [[0, 1, 2]] : memref<4x2x2xi32> into memref<16xi32>
  affine.for %i = 0 to 10 {
    %j = affine.apply affine_map<(i) -> ((i + 2) mod 4)>(%i)
    amdgpu.gather_to_lds %flat[%j], %L[%i] : i32, memref<16xi32>, memref<10xi32, 3>
  }
  return
}

// CHECK-NEXT: ( -1, -1, 2, 3, 0, 1, 2, 3, 0, 1 )
func.func @remainder_is_a_difference(%G: memref<4x2x2xi32>, %L: memref<10xi32, 3>) {
  %c4 = arith.constant 4 : index
  %flat = memref.collapse_shape %G [[0, 1, 2]] : memref<4x2x2xi32> into memref<16xi32>
  affine.for %i = 2 to 10 {
    %quotient = arith.divui %i, %c4 : index
    %whole = arith.muli %quotient, %c4 : index
    %j = arith.subi %i, %whole : index
    amdgpu.gather_to_lds %flat[%j], %L[%i] : i32, memref<16xi32>, memref<10xi32, 3>
  }
  return
}

// CHECK-NEXT: ( -1, -1, 2, 3, 0, 1, 2, 3, 0, 1 )
func.func @remainder_under_a_cancelled_split(%G: memref<4x2x2xi32>, %L: memref<10xi32, 3>) {
  %flat = memref.collapse_shape %G [[0, 1, 2]] : memref<4x2x2xi32> into memref<16xi32>
  affine.for %i = 2 to 10 {
    %j = affine.apply affine_map<(i) -> (i mod 4)>(%i)
    %digits:2 = affine.delinearize_index %j into (3) : index, index
    %k = affine.linearize_index [%digits#0, %digits#1] by (3) : index
    amdgpu.gather_to_lds %flat[%k], %L[%i] : i32, memref<16xi32>, memref<10xi32, 3>
  }
  return
}

func.func @print_and_clear(%L: memref<10xi32, 3>) {
  %c0 = arith.constant 0 : index
  %out = vector.load %L[%c0] : memref<10xi32, 3>, vector<10xi32>
  vector.print %out : vector<10xi32>
  %blank = arith.constant dense<-1> : vector<10xi32>
  vector.store %blank, %L[%c0] : memref<10xi32, 3>, vector<10xi32>
  return
}

memref.global "private" @lds : memref<10xi32, 3> = dense<-1>
memref.global "private" constant @addresses : memref<4x2x2xi32> = dense<[
  [[0, 1], [2, 3]], [[4, 5], [6, 7]], [[8, 9], [10, 11]], [[12, 13], [14, 15]]]>

func.func @main() {
  %G = memref.get_global @addresses : memref<4x2x2xi32>
  %L = memref.get_global @lds : memref<10xi32, 3>
  call @collapse_of_three(%G, %L) : (memref<4x2x2xi32>, memref<10xi32, 3>) -> ()
  call @print_and_clear(%L) : (memref<10xi32, 3>) -> ()
  call @collapse_of_collapse(%G, %L) : (memref<4x2x2xi32>, memref<10xi32, 3>) -> ()
  call @print_and_clear(%L) : (memref<10xi32, 3>) -> ()
  call @index_is_a_remainder(%G, %L) : (memref<4x2x2xi32>, memref<10xi32, 3>) -> ()
  call @print_and_clear(%L) : (memref<10xi32, 3>) -> ()
  call @offset_makes_the_start(%G, %L) : (memref<4x2x2xi32>, memref<10xi32, 3>) -> ()
  call @print_and_clear(%L) : (memref<10xi32, 3>) -> ()
  call @remainder_is_a_difference(%G, %L) : (memref<4x2x2xi32>, memref<10xi32, 3>) -> ()
  call @print_and_clear(%L) : (memref<10xi32, 3>) -> ()
  call @remainder_under_a_cancelled_split(%G, %L) : (memref<4x2x2xi32>, memref<10xi32, 3>) -> ()
  call @print_and_clear(%L) : (memref<10xi32, 3>) -> ()
  return
}

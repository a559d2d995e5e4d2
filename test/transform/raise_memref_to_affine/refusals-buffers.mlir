// RUN: transform-opt %s %apply(raise-loops) --remarks-filter-missed=transform-ext \
// RUN:   --verify-diagnostics -o %t
// RUN: transform-opt %s | diff %t -

func.func private @make() -> memref<8xf32>
func.func private @change(memref<8xf32>)
func.func private @change_any(memref<?xf32>)
func.func private @tick()
memref.global @counter : memref<f32> = dense<0.0>

func.func @select(%a: memref<8xf32>, %b: memref<8xf32>, %flag: i1, %i: index) {
  %either = arith.select %flag, %a, %b : memref<8xf32>
  // expected-remark @below {{several memrefs may be this written buffer, and they have no common root}}
  %x = memref.load %either[%i] : memref<8xf32>
  // expected-remark @below {{they have no common root}}
  memref.store %x, %b[%i] : memref<8xf32>
  return
}

func.func @swapped(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 iter_args(%p = %a, %q = %b) -> (memref<8xf32>, memref<8xf32>) {
    // expected-remark @below {{they have no common root}}
    memref.store %x, %p[%i] : memref<8xf32>
    affine.yield %q, %p : memref<8xf32>, memref<8xf32>
  }
  return
}

func.func @branches(%a: memref<8xf32>, %i: index) {
  cf.br ^next(%a : memref<8xf32>)
^next(%b: memref<8xf32>):
  // expected-remark @below {{they have no common root}}
  %x = memref.load %a[%i] : memref<8xf32>
  // expected-remark @below {{they have no common root}}
  memref.store %x, %b[%i] : memref<8xf32>
  return
}

func.func @moving_view(%a: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %square = arith.muli %i, %i : index
    %view = memref.subview %a[%square] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
    // expected-remark @below {{on their common root, the index multiplies two values}}
    memref.store %x, %view[%i] : memref<8xf32, strided<[1], offset: ?>>
  }
  return
}

func.func @affine_view(%a: memref<8xf32>, %i: index) {
  %view = memref.cast %a : memref<8xf32> to memref<?xf32>
  %x = affine.load %view[0] : memref<?xf32>
  // expected-remark @below {{an access outside the target, or an affine one, uses a view}}
  memref.store %x, %a[%i] : memref<8xf32>
  return
}

func.func @uncomputed_size(%a: memref<?x?xf32>, %i: index) {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  // expected-remark @below {{a view needs a size that the payload does not compute}}
  %x = memref.load %flat[%i] : memref<?xf32>
  // expected-remark @below {{a view needs a size that the payload does not compute}}
  memref.store %x, %a[%i, %i] : memref<?x?xf32>
  return
}

func.func @vector_across_rows(%a: memref<8x2xf32>, %x: f32, %i: index) {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<8x2xf32> into memref<16xf32>
  // expected-remark @below {{a vector has another shape under its view}}
  %v = vector.load %flat[%i] : memref<16xf32>, vector<4xf32>
  // expected-remark @below {{a vector has another shape under its view}}
  memref.store %x, %a[%i, %i] : memref<8x2xf32>
  return
}

func.func @unknown(%a: memref<8xf32>, %i: index) {
  %b = call @make() : () -> memref<8xf32>
  // expected-remark @below {{a memref of unknown origin may be the same buffer as another, and one of them is written}}
  %x = memref.load %b[%i] : memref<8xf32>
  // expected-remark @below {{a memref of unknown origin}}
  memref.store %x, %a[%i] : memref<8xf32>
  return
}

func.func @copy(%a: memref<8xf32>, %b: memref<8xf32>, %i: index) {
  // expected-remark @below {{a caller passes this written buffer twice}}
  %x = memref.load %a[%i] : memref<8xf32>
  // expected-remark @below {{a caller passes this written buffer twice}}
  memref.store %x, %b[%i] : memref<8xf32>
  return
}
func.func @forward(%a: memref<8xf32>, %b: memref<8xf32>, %i: index) {
  call @copy(%b, %a, %i) : (memref<8xf32>, memref<8xf32>, index) -> ()
  return
}
func.func @pass_twice(%a: memref<8xf32>, %i: index) {
  call @forward(%a, %a, %i) : (memref<8xf32>, memref<8xf32>, index) -> ()
  return
}

func.func @reset(%a: memref<f32>) {
  %counter = memref.get_global @counter : memref<f32>
  // expected-remark @below {{they have no common root}}
  %x = memref.load %a[] : memref<f32>
  // expected-remark @below {{they have no common root}}
  memref.store %x, %counter[] : memref<f32>
  return
}
func.func @pass_global() {
  %counter = memref.get_global @counter : memref<f32>
  call @reset(%counter) : (memref<f32>) -> ()
  return
}

// Code motion would hoist these loads over the calls.
func.func @calls_in_loop(%a: memref<8xf32>, %n: index) {
  %counter = memref.get_global @counter : memref<f32>
  affine.for %i = 0 to 8 {
    // expected-remark @below {{a call or another op with unknown effects in the same loop nest may change this buffer}}
    %x = memref.load %a[%n] : memref<8xf32>
    func.call @change(%a) : (memref<8xf32>) -> ()
  }
  affine.for %i = 0 to 8 {
    // expected-remark @below {{in the same loop nest may change this buffer}}
    %x = memref.load %counter[] : memref<f32>
    func.call @tick() : () -> ()
  }
  return
}

// Fusion would move the first loop past the call.
func.func @call_between_loops(%a: memref<8xf32>, %x: f32) {
  %any = memref.cast %a : memref<8xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    // expected-remark @below {{an op in or between the loops uses this written buffer through another memref}}
    memref.store %x, %a[%i] : memref<8xf32>
  }
  call @change_any(%any) : (memref<?xf32>) -> ()
  affine.for %i = 0 to 8 {
    // expected-remark @below {{an op in or between the loops}}
    %y = memref.load %a[%i] : memref<8xf32>
  }
  return
}

func.func @affine_on_moving_view(%a: memref<64xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  // expected-remark @below {{the loop holds affine accesses to a written buffer that other memrefs or calls may reach}}
  scf.for %i = %c1 to %n step %c1 {
    %view = memref.subview %a[%i] [2] [1] : memref<64xf32> to memref<2xf32, strided<[1], offset: ?>>
    %x = affine.load %view[0] : memref<2xf32, strided<[1], offset: ?>>
    affine.store %x, %view[1] : memref<2xf32, strided<[1], offset: ?>>
  }
  return
}

func.func @sliding_vector(%a: memref<64xf32>, %v: vector<4xf32>) {
  affine.for %i = 0 to 8 step 2 {
    // expected-remark @below {{a vector access to this written buffer may overlap another access in part}}
    vector.store %v, %a[%i] : memref<64xf32>, vector<4xf32>
  }
  return
}

func.func @scalar_under_affine_vector(%a: memref<64xf32>, %v: vector<4xf32>) {
  %c1 = arith.constant 1 : index
  affine.vector_store %v, %a[0] : memref<64xf32>, vector<4xf32>
  // expected-remark @below {{may overlap another access in part}}
  %x = memref.load %a[%c1] : memref<64xf32>
  return
}

func.func @vectors_between_loops(%v: vector<4xf32>) {
  %a = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 step 4 {
    // expected-remark @below {{loop fusion would shrink this buffer, which passes vectors from one loop to another, below the size of a vector}}
    vector.store %v, %a[%i] : memref<8xf32>, vector<4xf32>
  }
  affine.for %i = 0 to 8 step 4 {
    // expected-remark @below {{loop fusion would shrink this buffer}}
    %w = vector.load %a[%i] : memref<8xf32>, vector<4xf32>
  }
  return
}

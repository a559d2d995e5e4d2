// Each payload stays as it is, and each refusal says why.
//
// RUN: transform-opt %s --split-input-file --allow-unregistered-dialect -o %t
// RUN: transform-opt %s --split-input-file --allow-unregistered-dialect %apply(all) \
// RUN:   --remarks-filter-missed=transform-ext --verify-diagnostics | diff %t -

func.func @adds_and_forgets(%m: memref<4x?xf32>, %i: index) {
  // expected-remark @below {{the cast also adds information}}
  %d = memref.cast %m : memref<4x?xf32> to memref<?x8xf32>
  %v = memref.load %d[%i, %i] : memref<?x8xf32>
  return
}

// -----

// The identity layout also says that the outermost stride leaves no gaps.
func.func @adds_contiguity(%m: memref<4x?x8xf32, strided<[?, 8, 1]>>, %i: index) {
  // expected-remark @below {{the cast also adds information}}
  %d = memref.cast %m : memref<4x?x8xf32, strided<[?, 8, 1]>> to memref<?x?x8xf32>
  %v = memref.load %d[%i, %i, %i] : memref<?x?x8xf32>
  return
}

// -----

// With a static length this would verify, and then crash MLIR's lowering.
func.func @shape_of_an_unranked_result(%m: memref<8xf32>, %shape: memref<2xindex>) {
  %d = memref.cast %shape : memref<2xindex> to memref<?xindex>
  // expected-remark @below {{'memref.reshape' does not accept the static type of the cast's source}}
  %r = memref.reshape %m(%d) : (memref<8xf32>, memref<?xindex>) -> memref<*xf32>
  return
}

// -----

// These are faults only if they run, but static types would not verify.
func.func @contradictions(%m: memref<4xf32>, %n: memref<8xf32>, %scalar: memref<f32>, %i: index) {
  %d = memref.cast %m : memref<4xf32> to memref<?xf32>
  %e = memref.cast %n : memref<8xf32> to memref<?xf32>
  %u = memref.cast %scalar : memref<f32> to memref<*xf32>
  // expected-remark @below {{'memref.copy' does not accept the static type of the cast's source}}
  memref.copy %d, %e : memref<?xf32> to memref<?xf32>
  // expected-remark @below {{'linalg.copy' does not accept the static type of the cast's source}}
  linalg.copy ins(%d : memref<?xf32>) outs(%e : memref<?xf32>)
  // expected-remark @below {{'memref.cast' does not accept the static type of the cast's source}}
  %wider = memref.cast %d : memref<?xf32> to memref<8xf32>
  // expected-remark @below {{'memref.subview' does not accept the static type of the cast's source}}
  %beyond = memref.subview %d[2] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: 2>>
  // expected-remark @below {{'memref.expand_shape' does not accept the static type of the cast's source}}
  %thirds = memref.expand_shape %d [[0, 1]] output_shape [%i, 3] : memref<?xf32> into memref<?x3xf32>
  // expected-remark @below {{'memref.dim' does not accept the static type of the cast's source}}
  %size = memref.dim %u, %i : memref<*xf32>
  return
}

// -----

!Dynamic = memref<?x?xf32, strided<[?, ?], offset: ?>>
func.func @views_without_a_type(%m: memref<4x8xf32, strided<[16, 1]>>, %i: index) {
  %d = memref.cast %m : memref<4x8xf32, strided<[16, 1]>> to !Dynamic
  // expected-remark @below {{does not accept the static type of the cast's source}}
  %gaps = memref.collapse_shape %d [[0, 1]] : !Dynamic into memref<?xf32, strided<[?], offset: ?>>
  // expected-remark @below {{does not accept the static type of the cast's source}}
  %unknown = memref.expand_shape %d [[0, 1], [2]] output_shape [%i, %i, %i]
      : !Dynamic into memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
  // expected-remark @below {{does not accept the static type of the cast's source}}
  %stepped = memref.subview %d[0, 0] [1, 1] [2, 2] : !Dynamic to memref<1xf32, strided<[?], offset: ?>>
  %c1 = arith.constant 1 : index
  // expected-remark @below {{does not accept the static type of the cast's source}}
  %by_operand = memref.subview %d[0, 0] [1, 1] [%c1, %c1] : !Dynamic to memref<1xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @needs_the_identity_layout(%m: memref<4x8xi8, strided<[8, 1]>>, %shape: memref<1xindex>, %v: i8) {
  %d = memref.cast %m : memref<4x8xi8, strided<[8, 1]>> to memref<?x?xi8>
  // expected-remark @below {{does not accept the static type of the cast's source}}
  %w = memref.reshape %d(%shape) : (memref<?x?xi8>, memref<1xindex>) -> memref<32xi8>
  // expected-remark @below {{does not accept the static type of the cast's source}}
  gpu.memset %d, %v : memref<?x?xi8>, i8
  return
}

// -----

// expected-remark @below {{the callers of @either differ in static type}}
func.func private @either(%a: memref<?xf32>) { return }
// expected-remark @below {{the returns of @choose differ in static type}}
func.func private @choose(%m: memref<4xf32>, %n: memref<?xf32>, %p: i1) -> memref<?xf32> {
  %d = memref.cast %m : memref<4xf32> to memref<?xf32>
  cf.cond_br %p, ^left, ^right
^left:
  return %d : memref<?xf32>
^right:
  return %n : memref<?xf32>
}
func.func @merges(%m: memref<4xf32>, %n: memref<8xf32>, %p: i1) {
  %d = memref.cast %m : memref<4xf32> to memref<?xf32>
  %e = memref.cast %n : memref<8xf32> to memref<?xf32>
  // expected-remark @below {{'arith.select' merges memrefs that differ in static type}}
  %s = arith.select %p, %d, %e : memref<?xf32>
  call @either(%d) : (memref<?xf32>) -> ()
  call @either(%e) : (memref<?xf32>) -> ()
  %r = call @choose(%m, %s, %p) : (memref<4xf32>, memref<?xf32>, i1) -> memref<?xf32>
  // expected-remark @below {{is not known to work with another static type}}
  "some.op"(%d) : (memref<?xf32>) -> ()
  return
}

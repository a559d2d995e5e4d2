// RUN: transform-opt %s %apply(raise-all) --mlir-print-local-scope -o %t
// RUN: FileCheck %s --implicit-check-not=arith. < %t
// RUN: %plugin-opt %s %apply(raise-all) --mlir-print-local-scope | diff %t -
// RUN: transform-opt %t %apply(raise-all) --mlir-print-local-scope | diff %t -

// CHECK-LABEL: func @shifts_and_masks
// CHECK: affine.for %[[I:.*]] = -8 to 8
// CHECK-NEXT: [%[[I]] * 8, %[[I]] floordiv 8]
// CHECK-NEXT: [%[[I]] mod 4, (%[[I]] floordiv 4) * 4]
// CHECK-NEXT: [%[[I]] * 8 + 3, -%[[I]] - 1]
func.func @shifts_and_masks(%a: memref<?x?xf32>, %x: f32) {
  %c3 = arith.constant 3 : index
  %high = arith.constant -4 : index
  %all = arith.constant -1 : index
  affine.for %i = -8 to 8 {
    %left = arith.shli %i, %c3 : index
    %right = index.shrs %i, %c3
    memref.store %x, %a[%left, %right] : memref<?x?xf32>
    %lane = arith.andi %i, %c3 : index
    %base = arith.andi %high, %i : index
    memref.store %x, %a[%lane, %base] : memref<?x?xf32>
    %joined = arith.ori %left, %c3 : index
    %flipped = arith.xori %i, %all : index
    memref.store %x, %a[%joined, %flipped] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: func @negative_divisors
// CHECK: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: [-(%[[I]] floordiv 3), %[[I]] mod 3, (-%[[I]]) floordiv 3]
func.func @negative_divisors(%a: memref<?x?x?xf32>, %x: f32) {
  %d = arith.constant -3 : index
  affine.for %i = 0 to 8 {
    %q = arith.divsi %i, %d : index
    %r = arith.remsi %i, %d : index
    %f = arith.floordivsi %i, %d : index
    memref.store %x, %a[%q, %r, %f] : memref<?x?x?xf32>
  }
  return
}

// CHECK-LABEL: func @sign_from_loop_bounds
// CHECK: affine.for %[[I:.*]] = 0 to %[[N:.*]] {
// CHECK-NEXT: affine.for %[[J:.*]] = affine_map
// CHECK-NEXT: [(%[[J]] * 3) floordiv 2, (-%[[I]] + %[[J]]) floordiv 2, (-%[[J]] + symbol(%[[N]])) mod 2]
func.func @sign_from_loop_bounds(%a: memref<?x?x?xf32>, %x: f32, %n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to %n {
    scf.for %j = %i to %n step %c1 {
      %triple = arith.muli %j, %c3 : index
      %p = arith.divui %triple, %c2 : index
      %gap = arith.subi %j, %i : index
      %q = arith.divsi %gap, %c2 : index
      %rest = arith.subi %n, %j : index
      %r = index.remu %rest, %c2
      memref.store %x, %a[%p, %q, %r] : memref<?x?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @simplified
// CHECK: affine.for %[[I:.*]] = 0 to %
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 8
// CHECK-NEXT: [%[[I]], %[[J]]]
// CHECK-NEXT: [%[[I]], 0]
func.func @simplified(%a: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 8 {
      %flat = affine.linearize_index [%i, %j] by (8) : index
      %row, %column = affine.delinearize_index %flat into (8) : index, index
      memref.store %x, %a[%row, %column] : memref<?x?xf32>
      %d:3 = affine.delinearize_index %i into (5, 3, 4) : index, index, index
      %again = affine.linearize_index [%d#0, %d#1, %d#2] by (5, 3, 4) : index
      %zero = arith.subi %again, %i : index
      memref.store %x, %a[%again, %zero] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @dynamic_basis
// CHECK: affine.for %[[I:.*]] = 0 to 64
// CHECK-NEXT: [%[[I]] floordiv symbol(%[[N:.*]]), %[[I]] mod symbol(%[[N]])]
func.func @dynamic_basis(%a: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 64 {
    %row, %column = affine.delinearize_index %i into (%n) : index, index
    memref.store %x, %a[%row, %column] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: func @proved_not_to_wrap
// CHECK: %[[N:.*]] = arith.index_cast %{{.*}} : i32 to index
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to %[[N]]
// CHECK-NEXT: [-%[[I]] + symbol(%[[N]]), %[[I]] + 1]
func.func @proved_not_to_wrap(%a: memref<?x?xf32>, %x: f32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 : i32 {
    %rest = arith.subi %n, %i : i32
    %p = arith.index_castui %rest : i32 to index
    %next = arith.addi %i, %c1 : i32
    %wide = arith.extsi %next : i32 to i64
    %q = index.casts %wide : i64 to index
    memref.store %x, %a[%p, %q] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: func @hoisted_symbols
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0
// CHECK-NEXT: %[[SIZE:.*]] = memref.dim %{{.*}}, %[[C0]]
// CHECK-NEXT: %[[AREA:.*]] = arith.muli %[[SIZE]], %{{.*}}
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 4
// CHECK-NEXT: [%[[I]] + symbol(%[[AREA]])]
func.func @hoisted_symbols(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %size = memref.dim %a, %c0 : memref<?xf32>
    %area = arith.muli %size, %n : index
    %at = arith.addi %area, %i : index
    memref.store %x, %a[%at] : memref<?xf32>
  }
  return
}

// A symbol may be the result of an op that is itself raised.
// CHECK-LABEL: func @raised_symbols
// CHECK-NEXT: %[[P:.*]] = affine.load %{{.*}}[] : memref<i32>
// CHECK-NEXT: %[[CAST:.*]] = arith.index_cast %[[P]]
// CHECK-NEXT: %[[Q:.*]] = affine.load %{{.*}}[] : memref<index>
// CHECK: [symbol(%[[CAST]]), symbol(%[[Q]])]
func.func @raised_symbols(%a: memref<?x?xf32>, %x: f32, %b: memref<i32>, %c: memref<index>) {
  %p = memref.load %b[] : memref<i32>
  %q = memref.load %c[] : memref<index>
  affine.for %i = 0 to 4 {
    %row = arith.index_cast %p : i32 to index
    memref.store %x, %a[%row, %q] : memref<?x?xf32>
  }
  return
}

// A load whose value cancels out of an index is still raised and returned.
// CHECK-LABEL: func @cancelled_load
// CHECK: affine.load
// CHECK-NEXT: affine.prefetch %{{.*}}[0], read, locality<2>, data
func.func @cancelled_load(%a: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    %x = memref.load %a[%i] : memref<?xindex>
    %zero = arith.subi %x, %x : index
    memref.prefetch %a[%zero], read, locality<2>, data : memref<?xindex>
  }
  return
}

// The variable of a loop around a launch is a symbol in it.
// CHECK-LABEL: func @nested_scope
// CHECK: affine.for %[[I:.*]] = 0 to 4
// CHECK-NEXT: gpu.launch {{.*}} threads(%[[TX:[a-z0-9]*]],
// CHECK-NEXT: affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
// CHECK-NEXT: vector.print
// CHECK-NEXT: [symbol(%[[I]]) floordiv 2, symbol(%[[TX]]) mod 2]
func.func @nested_scope(%a: memref<?x?xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      %twice = affine.apply affine_map<()[s] -> (s * 2)>()[%i]
      vector.print %twice : index
      %p = arith.divui %i, %c2 : index
      %q = arith.remui %tx, %c2 : index
      memref.store %x, %a[%p, %q] : memref<?x?xf32>
      gpu.terminator
    }
  }
  return
}

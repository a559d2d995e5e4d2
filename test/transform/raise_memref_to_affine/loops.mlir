// RUN: transform-opt %s %apply(raise-all) --mlir-print-local-scope -o %t
// RUN: FileCheck %s --implicit-check-not=scf. < %t
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %execute < %t | FileCheck %s --check-prefix=OUT --match-full-lines

// CHECK-LABEL: func @integer_variable
// CHECK: %[[N:.*]] = arith.index_cast %{{.*}} : i32 to index
// CHECK: affine.for %[[I:.*]] = -2 to %[[N]] step 3 iter_args(%[[SUM:.*]] = %{{.*}}) -> (i32)
// CHECK-NEXT: %[[NARROW:.*]] = arith.index_cast %[[I]] : index to i32
// CHECK-NEXT: arith.addi %[[SUM]], %[[NARROW]]
// OUT: 13
func.func @integer_variable(%n: i32) {
  %from = arith.constant -2 : i32
  %c3 = arith.constant 3 : i32
  %total = scf.for %i = %from to %n step %c3 iter_args(%sum = %c3) -> i32 : i32 {
    %next = arith.addi %sum, %i : i32
    scf.yield %next : i32
  }
  vector.print %total : i32
  return
}

// Tiling bounds the inner loop by the size of what is left.
// CHECK-LABEL: func @tiled
// CHECK: affine.for %[[T:.*]] = 0 to %[[N:.*]] step 4
// CHECK-NEXT: affine.for %{{.*}} = max affine_map<(d0) -> (d0, 6)>(%[[T]]) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%[[T]])[%[[N]]]
// OUT-NEXT: 6
// OUT-NEXT: 7
// OUT-NEXT: 8
func.func @tiled(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  scf.for %t = %c0 to %n step %c4 {
    %size = affine.min affine_map<(t)[n] -> (4, n - t)>(%t)[%n]
    %end = arith.addi %t, %size : index
    %is_later = arith.cmpi sgt, %t, %c6 : index
    %start = arith.select %is_later, %t, %c6 : index
    scf.for %i = %start to %end step %c1 {
      vector.print %i : index
    }
  }
  return
}

// CHECK-LABEL: func @reductions
// CHECK: %[[R:.*]]:2 = affine.parallel (%{{.*}}, %{{.*}}) = (0, 1) to (symbol(%{{.*}}), 4) step (4, 1) reduce ("addi", "addi")
// CHECK: %[[SUM:.*]] = arith.addi %{{.*}}, %[[R]]#1
// CHECK-NEXT: vector.print %[[R]]#0
// CHECK-NEXT: vector.print %[[SUM]]
// OUT-NEXT: 63
// OUT-NEXT: 70
func.func @reductions(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %r:2 = scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c4) step (%c4, %c1)
      init (%zero, %seven) -> (i32, i32) {
    scf.reduce(%seven, %seven : i32, i32) {
    ^bb0(%x: i32, %y: i32):
      %sum = arith.addi %x, %y : i32
      scf.reduce.return %sum : i32
    }, {
    ^bb0(%x: i32, %y: i32):
      %sum = arith.addi %y, %x : i32
      scf.reduce.return %sum : i32
    }
  }
  vector.print %r#0 : i32
  vector.print %r#1 : i32
  return
}

// CHECK-LABEL: func @conditions
// CHECK: affine.if affine_set<(d0)[s0] : (d0 - 2 >= 0, -d0 + s0 - 1 >= 0, d0 - 1 >= 0)>
// CHECK: else
// CHECK: affine.if affine_set<(d0) : (d0 - 2 >= 0, -d0 + 2 >= 0)>
// OUT-NEXT: 9
// OUT-NEXT: 9
// OUT-NEXT: 2
// OUT-NEXT: 0
func.func @conditions(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %true = arith.constant true
  affine.for %i = 0 to 3 {
    %low = arith.cmpi slt, %i, %c2 : index
    %high = index.cmp sge(%i, %n)
    %outside = arith.ori %low, %high : i1
    %inside = arith.xori %outside, %true : i1
    %later = arith.cmpi ne, %i, %c0 : index
    %both = arith.andi %inside, %later : i1
    %x = scf.if %both -> index {
      scf.yield %i : index
    } else {
      scf.yield %n : index
    }
    vector.print %x : index
    %shifted = arith.subi %i, %c2 : index
    %in_range = arith.cmpi ult, %shifted, %c1 : index
    scf.if %in_range {
      vector.print %shifted : index
    }
  }
  return
}

// Symbol operands that are now dimensions are rewritten, through other ops too.
// A product of two of them can only be arithmetic.
// CHECK-LABEL: func @former_symbols
// CHECK: affine.for %[[I:.*]] = 3 to 4
// CHECK-NEXT: %[[A:.*]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK-NEXT: %[[B:.*]] = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%[[A]])[%{{.*}}]
// CHECK-NEXT: affine.min affine_map<(d0) -> (d0, 99)>(%[[B]])
// CHECK-NEXT: arith.muli
// OUT-NEXT: 39
func.func @former_symbols(%n: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for unsigned %i = %c3 to %c4 step %c1 {
    %a = affine.apply affine_map<(d) -> (d + 1)>(%i)
    %b = affine.apply affine_map<()[s, t] -> (s + t)>()[%a, %n]
    %c = affine.min affine_map<()[s] -> (s, 99)>()[%b]
    %d = affine.apply affine_map<(d)[s] -> (d * s)>(%c)[%i]
    vector.print %d : index
  }
  return
}

// Hoisting %half makes %a a valid dimension.
// CHECK-LABEL: func @dimension_by_hoisting
// CHECK: affine.apply affine_map<(d0) -> (d0 * 2)>
// OUT-NEXT: 8
func.func @dimension_by_hoisting(%n: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 1 {
    %size = arith.index_cast %n : i32 to index
    %half = arith.divsi %size, %c2 : index
    %a = affine.apply affine_map<(d)[s] -> (d + s)>(%i)[%half]
    %b = affine.apply affine_map<()[s] -> (s * 2)>()[%a]
    scf.for %j = %c1 to %half step %c1 {
    }
    vector.print %b : index
  }
  return
}

// Only the type of its lower bound shows that %j fits 32 bits.
// CHECK-LABEL: func @bounds_from_integers
// CHECK-COUNT-2: affine.for
// CHECK: affine.if
// OUT-NEXT: 8
func.func @bounds_from_integers(%n: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i32
  %end = arith.index_cast %n : i32 to index
  scf.for %i = %c0 to %c2 step %c1 {
    %i32 = arith.index_cast %i : index to i32
    %back = arith.subi %n, %i32 overflow<nsw> : i32
    %from = arith.index_cast %back : i32 to index
    scf.for %j = %from to %end step %c1 {
      %j32 = arith.index_cast %j : index to i32
      %late = arith.cmpi sgt, %j32, %seven : i32
      scf.if %late {
        vector.print %j : index
      }
    }
  }
  return
}

// CHECK-LABEL: func @selects_as_conjunctions
// CHECK-COUNT-4: affine.if
// OUT-NEXT: 3
// OUT-NEXT: 4
// OUT-NEXT: 6
// OUT-NEXT: 7
func.func @selects_as_conjunctions() {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %true = arith.constant true
  %false = arith.constant false
  affine.for %i = 0 to 8 {
    %from3 = arith.cmpi sge, %i, %c3 : index
    %below4 = arith.cmpi slt, %i, %c4 : index
    %is3 = arith.select %from3, %below4, %false : i1
    scf.if %is3 {
      vector.print %i : index
    }
    %at_most4 = arith.cmpi sle, %i, %c4 : index
    %is4 = arith.select %below4, %false, %at_most4 : i1
    scf.if %is4 {
      vector.print %i : index
    }
    %below6 = arith.cmpi slt, %i, %c6 : index
    %from7 = arith.cmpi sge, %i, %c7 : index
    %not6 = arith.select %below6, %true, %from7 : i1
    %is6 = arith.xori %not6, %true : i1
    scf.if %is6 {
      vector.print %i : index
    }
    %not7 = arith.select %from7, %below6, %true : i1
    %is7 = arith.xori %not7, %true : i1
    scf.if %is7 {
      vector.print %i : index
    }
  }
  return
}

func.func @main() {
  %n = arith.constant 9 : index
  %narrow = arith.constant 9 : i32
  call @integer_variable(%narrow) : (i32) -> ()
  call @tiled(%n) : (index) -> ()
  call @reductions(%n) : (index) -> ()
  call @conditions(%n) : (index) -> ()
  call @former_symbols(%n) : (index) -> ()
  call @dimension_by_hoisting(%narrow) : (i32) -> ()
  call @bounds_from_integers(%narrow) : (i32) -> ()
  call @selects_as_conjunctions() : () -> ()
  return
}

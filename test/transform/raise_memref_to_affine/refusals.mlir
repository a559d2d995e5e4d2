// RUN: transform-opt %s %apply(raise-loops) --remarks-filter-missed=transform-ext \
// RUN:   --verify-diagnostics -o %t
// RUN: transform-opt %s | diff %t -

func.func @indices(%a: memref<?xf32>, %x: f32, %n: index, %m: index, %narrow: i32) {
  %c2 = arith.constant 2 : index
  %huge = arith.constant 4611686018427387904 : index
  affine.for %i = -4 to %n iter_args(%carried = %n) -> index {
    // expected-remark @below {{the index depends on a block argument of 'affine.for', which is neither affine nor known to be loop-invariant}}
    memref.store %x, %a[%carried] : memref<?xf32>
    %square = arith.muli %i, %i : index
    %half_square = arith.divsi %square, %c2 : index
    // expected-remark @below {{the index multiplies two values that both vary in the loops}}
    memref.store %x, %a[%half_square] : memref<?xf32>
    %share = arith.floordivsi %i, %m : index
    // expected-remark @below {{the index divides or shifts by a value that is not known to be invariant and positive}}
    memref.store %x, %a[%share] : memref<?xf32>
    %half = arith.shrui %i, %c2 : index
    // expected-remark @below {{the index applies 'arith.shrui' to a value that may be negative}}
    memref.store %x, %a[%half] : memref<?xf32>
    %cut = arith.index_cast %i : index to i32
    %back = arith.index_cast %cut : i32 to index
    // expected-remark @below {{the index depends on an 'arith.index_cast' of a value that may not fit}}
    memref.store %x, %a[%back] : memref<?xf32>
    %clamped = arith.maxsi %i, %c2 : index
    // expected-remark @below {{the index takes a minimum or maximum that an affine op cannot express there}}
    memref.store %x, %a[%clamped] : memref<?xf32>
    // The loop may not run, and %m may be zero.
    %ratio = arith.floordivsi %n, %m : index
    // expected-remark @below {{the index depends on a loop-invariant 'arith.floordivsi' that is not safe to hoist}}
    memref.store %x, %a[%ratio] : memref<?xf32>
    affine.yield %square : index
  }
  affine.for %i = 4 to %n {
    %wrapped = arith.muli %i, %huge : index
    // expected-remark @below {{the index overflows the range of an affine map}}
    memref.store %x, %a[%wrapped] : memref<?xf32>
  }
  affine.for %i = -1 to 4 {
    %cut = arith.index_cast %i : index to i32
    %sum = arith.addi %cut, %narrow : i32
    %signed = arith.index_cast %sum : i32 to index
    // expected-remark @below {{the index depends on an 'arith.addi' that may wrap and is not 'nsw'}}
    memref.store %x, %a[%signed] : memref<?xf32>
    %unsigned = arith.index_castui %cut : i32 to index
    // expected-remark @below {{the index applies 'arith.index_castui' to a value that may be negative}}
    memref.store %x, %a[%unsigned] : memref<?xf32>
  }
  return
^unreachable:
  %cycle = arith.addi %cycle, %c2 : index
  // expected-remark @below {{the index is defined in terms of itself}}
  memref.store %x, %a[%cycle] : memref<?xf32>
  return
}

func.func @attributes(%a: memref<8xf32>, %b: memref<8xvector<4xf32>>, %i: index) {
  // expected-remark @below {{an affine access cannot carry 'alignment'}}
  %x = vector.load %a[%i] {alignment = 16} : memref<8xf32>, vector<4xf32>
  // expected-remark @below {{an affine access cannot carry 'nontemporal'}}
  %y = memref.load %a[%i] {nontemporal = true} : memref<8xf32>
  // expected-remark @below {{an affine vector access needs a memref of scalars}}
  %z = vector.load %b[%i] : memref<8xvector<4xf32>>, vector<4xf32>
  // expected-remark @below {{an affine vector access needs at least one dimension}}
  %w = vector.load %a[%i] : memref<8xf32>, vector<f32>
  return
}

func.func @control(%a: memref<?xf32>, %x: f32, %n: index, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{the step is not a positive constant}}
  scf.for %i = %c0 to %n step %n {
    // expected-remark @below {{the index depends on the variable of an 'scf.for' that is not raised}}
    memref.store %x, %a[%i] : memref<?xf32>
    // expected-remark @below {{the lower bound depends on the variable of an 'scf.for' that is not raised}}
    scf.for %j = %i to %n step %c1 {
    }
  }
  // expected-remark @below {{the loop is unsigned and a bound may be negative}}
  scf.for unsigned %i = %c0 to %n step %c1 {
  }
  // expected-remark @below {{'affine.parallel' has no such reduction}}
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      %most = arith.maxnumf %p, %q : f32
      scf.reduce.return %most : f32
    }
  }
  affine.for %i = 0 to 8 {
    %most = arith.maxsi %i, %n : index
    // expected-remark @below {{the upper bound takes a minimum or maximum that an affine op cannot express there}}
    scf.for %j = %c0 to %most step %c1 {
    }
    %other = arith.cmpi ne, %i, %n : index
    // expected-remark @below {{the condition is not a conjunction of affine comparisons}}
    scf.if %other {
    }
  }
  // expected-remark @below {{the condition is not a conjunction of affine comparisons}}
  scf.if %flag {
  }
  return
}

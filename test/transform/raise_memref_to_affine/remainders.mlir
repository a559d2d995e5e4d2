// MLIR 22's canonicalizer misjudges the range of a remainder of a loop variable
// that does not start at a multiple of the divisor.

// RUN: transform-opt %s %apply(raise-all) | FileCheck %s
// RUN: %execute < %s | FileCheck %s --check-prefix=OUT
// RUN: transform-opt %s %apply(raise-all) --canonicalize | %execute \
// RUN:   | FileCheck %s --check-prefix=OUT

memref.global constant @iota : memref<4xindex> = dense<[0, 1, 2, 3]>

func.func private @show(%x: index) {
  vector.print %x : index punctuation <comma>
  return
}

// CHECK-LABEL: func @divided
// CHECK: affine.load %{{.*}}[(-((-%{{.*}} - 1) mod 4) + 3) floordiv 2]
// OUT: divided: 1, 1, 0, 0, 1, {{$}}
func.func @divided(%iota: memref<4xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  vector.print str "divided: "
  scf.for %i = %c2 to %c7 step %c1 {
    %low = arith.remui %i, %c4 : index
    %half = arith.divui %low, %c2 : index
    %x = memref.load %iota[%half] : memref<4xindex>
    func.call @show(%x) : (index) -> ()
  }
  vector.print punctuation <newline>
  return
}

// CHECK-LABEL: func @aligned_start
// CHECK: affine.load %{{.*}}[(%{{.*}} mod 4) floordiv 2]
// OUT: aligned_start: 0, 0, 1, 1, 0, {{$}}
func.func @aligned_start(%iota: memref<4xindex>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  vector.print str "aligned_start: "
  affine.for %i = 4 to 9 {
    %low = arith.remui %i, %c4 : index
    %half = arith.divui %low, %c2 : index
    %x = memref.load %iota[%half] : memref<4xindex>
    func.call @show(%x) : (index) -> ()
  }
  vector.print punctuation <newline>
  return
}

// OUT: bound: 1, 3, {{$}}
func.func @bound() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  vector.print str "bound: "
  affine.for %i = 1 to 5 {
    %odd = arith.remui %i, %c2 : index
    scf.for %j = %c0 to %odd step %c1 {
      func.call @show(%i) : (index) -> ()
    }
  }
  vector.print punctuation <newline>
  return
}

// These maps were safe while the canonicalizer knew nothing about %i.
// OUT: earlier_maps: 1, 2, 1, 1, 2, 1, 0, 0, 0, 0, 1, 0, {{$}}
func.func @earlier_maps() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  vector.print str "earlier_maps: "
  scf.for %i = %c0 to %c4 step %c1 {
    %whole = affine.apply affine_map<()[i] -> (((i + 2) mod 4) floordiv 2)>()[%i]
    %least = affine.min affine_map<(i) -> ((i + 2) mod 4, 2)>(%i)
    %moved = affine.apply affine_map<(i) -> (i + 2)>(%i)
    %low = affine.apply affine_map<(i) -> (i mod 4)>(%moved)
    %stepwise = affine.apply affine_map<(i) -> (i floordiv 2)>(%low)
    func.call @show(%whole) : (index) -> ()
    func.call @show(%least) : (index) -> ()
    func.call @show(%stepwise) : (index) -> ()
  }
  vector.print punctuation <newline>
  return
}

func.func @main() {
  %iota = memref.get_global @iota : memref<4xindex>
  call @divided(%iota) : (memref<4xindex>) -> ()
  call @aligned_start(%iota) : (memref<4xindex>) -> ()
  call @bound() : () -> ()
  call @earlier_maps() : () -> ()
  return
}

// Every way to run the rewrite gives the same payload.
//
// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(all) | diff %t -
// RUN: transform-opt %s --ext-fold-memref-casts | diff %t -
// RUN: %plugin-opt %s --pass-pipeline="builtin.module(func.func(ext-fold-memref-casts))" | diff %t -
//
// DEFINE: %{pipeline} = --pass-pipeline="builtin.module(cse, \
// DEFINE:   transform-interpreter{entry-point=embedded}, convert-scf-to-cf)"
// RUN: transform-opt %s %{pipeline} | FileCheck %s --check-prefix=PIPELINE
// RUN: %plugin-opt %s %{pipeline} | FileCheck %s --check-prefix=PIPELINE
//
// RUN: transform-opt %s %apply(all) --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=LOCATIONS

!Precise = memref<8xi32>
!General = memref<?xi32>

// CHECK-LABEL: @kernel
// CHECK: %[[R:.*]] = scf.for {{.*}} -> (memref<8xi32>)
// CHECK: memref.store {{.*}} {store.tag} : memref<8xi32>
// CHECK: } {loop.tag}
// CHECK: memref.cast %[[R]] {cast.tag}
// PIPELINE: ^bb1(%{{.*}}: index, %{{.*}}: memref<8xi32>)
// LOCATIONS: memref.store {{.*}} loc("store")
// LOCATIONS: } {loop.tag} loc("loop")
// LOCATIONS: memref.cast {{.*}} loc("cast")
func.func @kernel(%m: !Precise, %i: index, %v: i32) -> !General {
  %g = memref.cast %m {cast.tag} : !Precise to !General loc("cast")
  %r = scf.for %k = %i to %i step %i iter_args(%a = %g) -> !General {
    memref.store %v, %a[%k] {store.tag} : !General loc("store")
    scf.yield %a : !General
  } {loop.tag} loc("loop")
  return %r : !General
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @embedded(%root: !transform.any_op {transform.readonly}) {
    %r = transform.ext.fold_memref_casts %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

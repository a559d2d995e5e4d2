// Every way to run the rewrite gives the same payload.
//
// RUN: transform-opt %s %apply(all) -o %t
// RUN: FileCheck %s < %t
// RUN: %plugin-opt %s %apply(all) | diff %t -
// RUN: transform-opt %s --ext-bubble-down-memory-space-casts | diff %t -
// RUN: %plugin-opt %s --pass-pipeline="builtin.module(func.func(ext-bubble-down-memory-space-casts))" | diff %t -
//
// DEFINE: %{pipeline} = --pass-pipeline="builtin.module(cse, \
// DEFINE:   transform-interpreter{entry-point=embedded}, convert-scf-to-cf)"
// RUN: transform-opt %s %{pipeline} | FileCheck %s --check-prefix=PIPELINE
// RUN: %plugin-opt %s %{pipeline} | FileCheck %s --check-prefix=PIPELINE
//
// RUN: transform-opt %s %apply(all) --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=LOCATIONS

!Precise = memref<8xi32, 3>
!General = memref<8xi32>

// CHECK-LABEL: @kernel
// CHECK: %[[R:.*]] = scf.for {{.*}} -> (memref<8xi32, 3>)
// CHECK: memref.store {{.*}} {store.tag} : memref<8xi32, 3>
// CHECK: } {loop.tag}
// CHECK: memref.memory_space_cast %[[R]] {cast.tag}
// PIPELINE: ^bb1(%{{.*}}: index, %{{.*}}: memref<8xi32, 3>)
// LOCATIONS: memref.store {{.*}} loc("store")
// LOCATIONS: } {loop.tag} loc("loop")
// LOCATIONS: memref.memory_space_cast {{.*}} loc("cast")
func.func @kernel(%m: !Precise, %i: index, %v: i32) -> !General {
  %g = memref.memory_space_cast %m {cast.tag} : !Precise to !General loc("cast")
  %r = scf.for %k = %i to %i step %i iter_args(%a = %g) -> !General {
    memref.store %v, %a[%k] {store.tag} : !General loc("store")
    scf.yield %a : !General
  } {loop.tag} loc("loop")
  return %r : !General
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @embedded(%root: !transform.any_op {transform.readonly}) {
    %r = transform.ext.bubble_down_memory_space_casts %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

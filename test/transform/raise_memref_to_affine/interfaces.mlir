// RUN: transform-opt %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --pass-pipeline='builtin.module(cse, transform-interpreter{entry-point=loops}, symbol-dce)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LOOPS
// RUN: %plugin-opt %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --pass-pipeline='builtin.module(cse, transform-interpreter{entry-point=loops}, symbol-dce)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LOOPS
// RUN: %plugin-opt %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --pass-pipeline='builtin.module(func.func(ext-raise-memref-to-affine{raise-loops}))' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LOOPS
// RUN: transform-opt %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --ext-raise-memref-to-affine | FileCheck %s --check-prefixes=CHECK,ACCESSES
// RUN: transform-opt %s --ext-raise-memref-to-affine --remarks-filter=transform-ext \
// RUN:   --remark-format=yaml --remarks-output-file=%t.yaml -o /dev/null
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

// Attributes and locations survive.
// CHECK-LABEL: func @kernel
// LOOPS-NEXT: affine.for
// ACCESSES: scf.for
// CHECK-NEXT: affine.load {{.*}} {user.tag = "in"} : memref<?xf32> loc("load")
// LOOPS-NEXT: affine.store {{.*}} {user.tag = "out"} : memref<?xf32> loc("store")
// ACCESSES-NEXT: memref.store
// CHECK-NEXT: } {user.tag = "loop"} loc("loop")

// YAML: --- !Missed
// YAML: Name: raise_memref_to_affine
// YAML: the index depends on the variable of an ''scf.for'' that is not raised
// YAML: --- !Passed
// YAML: affine.load
func.func @kernel(%a: memref<?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %x = memref.load %a[%n] {nontemporal = false, user.tag = "in"} : memref<?xf32> loc("load")
    memref.store %x, %a[%i] {user.tag = "out"} : memref<?xf32> loc("store")
  } {user.tag = "loop"} loc("loop")
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @loops(%root: !transform.any_op {transform.readonly}) {
    transform.ext.raise_memref_to_affine %root {raise_loops} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

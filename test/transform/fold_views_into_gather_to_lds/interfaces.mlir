// Each way to run the fold gives the same payload, and a second run keeps it.

// RUN: transform-opt %s %apply(all) --mlir-print-debuginfo --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: transform-opt %s %apply(all) -o %t
// RUN: transform-opt %t %apply(all) | diff - %t
// RUN: %plugin-opt %s %apply(all) | diff - %t
// RUN: transform-opt %s %apply(patterns) | diff - %t
// RUN: %plugin-opt %s %apply(patterns) | diff - %t
// RUN: transform-opt %s --ext-fold-views-into-gather-to-lds | diff - %t
// RUN: %plugin-opt %s --pass-pipeline='builtin.module(func.func(ext-fold-views-into-gather-to-lds))' | diff - %t

// RUN: transform-opt %s %apply(all) --remarks-filter=transform-ext -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARKS
// RUN: transform-opt %s %apply(all) --remarks-filter-missed=transform-ext --remark-format=yaml \
// RUN:   --remarks-output-file=%t.yaml -o /dev/null
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

// REMARKS: kernel.py:7:1: remark: [Missed] fold_views_into_gather_to_lds
// REMARKS: kernel.py:7:1: remark: [Passed] fold_views_into_gather_to_lds

// YAML: --- !Missed
// YAML: kernel.py
// YAML: the source stays a view: {{.*}}memref.view

!half = memref<32xi32, strided<[1], offset: 32>>

// The fold goes as deep as it can, and says why it goes no deeper.
// CHECK: %[[VIEW:.+]] = memref.view
// CHECK-NEXT: %[[I:.+]] = affine.apply affine_map<(d0) -> (d0 + 32)>{{.*}} loc("kernel.py":7:1)
// CHECK-NEXT: gather_to_lds %[[VIEW]][%[[I]]]{{.*}} {stage = 1 : i64} {{.*}} loc("kernel.py":7:1)
func.func @partial(%bytes: memref<256xi8>, %L: memref<i32, 3>, %i: index) {
  %G = memref.view %bytes[%i][] : memref<256xi8> to memref<64xi32>
  %s = memref.subview %G[32] [32] [1] : memref<64xi32> to !half
  amdgpu.gather_to_lds %s[%i], %L[] {stage = 1} : i32, !half, memref<i32, 3> loc("kernel.py":7:1)
  return
}

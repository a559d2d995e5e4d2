// RUN: not transform-opt %s %apply(require-all) 2>&1 | FileCheck %s --check-prefix=OP
// RUN: not transform-opt %s --ext-bubble-down-memory-space-casts=require-all 2>&1 | FileCheck %s --check-prefix=PASS
// RUN: transform-opt %s -o %t
// RUN: transform-opt %s %apply(try-require-all) | diff %t -
// RUN: transform-opt %s %apply(all) --remarks-filter=transform-ext --remark-format=yaml \
// RUN:   --remarks-output-file=%t.yaml -o /dev/null
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

!Precise = memref<8xi32, 3>
!General = memref<8xi32>

// YAML: --- !Missed
// YAML: Name: bubble_down_memory_space_casts
// YAML: frees the memref
// YAML: --- !Passed
// YAML: Op: memref.load
func.func private @read(%m: !General, %i: index) {
  %v = memref.load %m[%i] : !General
  return
}

func.func @kernel(%m: !Precise, %i: index) {
  %g = memref.memory_space_cast %m : !Precise to !General
  call @read(%g, %i) : (!General, index) -> ()
  // OP: Inputs/require-all.mlir:3:{{.*}} error: 'memref.dealloc' frees the memref
  // OP: require-all.mlir:[[@LINE+2]]:3: note: left alone: 'memref.dealloc' frees
  // PASS: error: 'memref.dealloc' frees the memref
  memref.dealloc %g : !General
  return
}

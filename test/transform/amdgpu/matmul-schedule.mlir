// DEFINE: %{schedule} = \
// DEFINE:   --transform-preload-library=transform-library-paths=%examples/amdgpu/matmul.schedule.mlir \
// DEFINE:   --transform-interpreter

// Other functions may stand beside the matmul, and both hosts agree.
// RUN: transform-opt %s %{schedule} > %t
// RUN: FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=linalg. < %t
// RUN: %plugin-opt %s %{schedule} | diff %t -
// RUN: transform-sim %t --compare %s

// Stock passes can lower the result too.
// RUN: %plugin-opt %t --gpu-launch-sink-index-computations --gpu-kernel-outlining --lower-affine \
// RUN:   --convert-scf-to-cf --convert-gpu-to-rocdl=chipset=gfx950 --reconcile-unrealized-casts \
// RUN:   --rocdl-attach-target=chip=gfx950 --gpu-module-to-binary=format=llvm -o /dev/null

// RUN: sed 's/72/0/' %s | not transform-opt %{schedule} 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: K must be static, and not 0
// RUN: sed 's/70/?/' %s | not transform-opt %{schedule} 2>&1 | FileCheck %s --check-prefix=ROWS
// ROWS: M must be static
// RUN: sed 's/40/?/' %s | not transform-opt %{schedule} 2>&1 | FileCheck %s --check-prefix=COLUMNS
// COLUMNS: N must be static
// RUN: echo 'module {}' | not transform-opt %{schedule} 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: The payload must have a linalg.matmul

// RUN: not transform-opt %examples/amdgpu/matmul.mlir %{schedule} --set chip=gfx942 \
// RUN:   --set BM=128 --set BN=128 --set BK=128 --set double_buffer=1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: the kernel needs 131072 bytes of LDS, but gfx942 has 65536: memref<128x128xf16> takes 32768,

!a = tensor<70x72xf16>
!b = tensor<72x40xf16>
!c = tensor<70x40xf32>

// The share of C stays in registers even though it is ragged.
// CHECK-LABEL: @matmul
// CHECK-SAME: (%[[A:[^:]*]]: {{[^%]*}}%[[B:[^:]*]]: {{[^%]*}}%[[C:[^:]*]]:
// CHECK: gpu.launch
// CHECK: vector.maskedload %[[C]]
// CHECK: scf.for
// CHECK: amdgpu.gather_to_lds %[[A]]
// CHECK: amdgpu.gather_to_lds %[[B]]
// CHECK: scf.yield
// CHECK: scf.yield
// CHECK: vector.maskedstore %[[C]]
func.func private @matmul(%a: !a, %b: !b, %c: !c) -> !c {
  %sum = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  return %sum : !c
}

func.func @twice(%a: !a, %b: !b, %c: !c) -> !c {
  %once = call @matmul(%a, %b, %c) : (!a, !b, !c) -> !c
  %twice = call @matmul(%a, %b, %once) : (!a, !b, !c) -> !c
  return %twice : !c
}

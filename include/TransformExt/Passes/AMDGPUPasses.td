//===- AMDGPUPasses.td - Passes that bring tiles into LDS --*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_AMDGPUPASSES_TD
#define TRANSFORMEXT_PASSES_AMDGPUPASSES_TD

include "TransformExt/Passes/RewritePassBase.td"

class TransformExt_ChipPass<string name, list<Option> extraOptions = []>
    : TransformExt_RewritePass<name, !listconcat([
        Option<"chip", "chip", "std::string", /*default=*/"",
               "The GPU: gfx90a, gfx942 or gfx950">
      ], extraOptions)>;

def PlaceLDSPass : TransformExt_ChipPass<"place-lds"> {
  let summary = "Turn workgroup allocations into static LDS of their kernels";
  let dependentDialects = ["gpu::GPUDialect"];
}

def DoubleBufferLDSPass : TransformExt_ChipPass<"double-buffer-lds"> {
  let summary = "Copy the next tiles into LDS while a loop uses these";
  let dependentDialects = ["arith::ArithDialect", "gpu::GPUDialect"];
}

def LowerLDSCopiesPass : TransformExt_ChipPass<"lower-lds-copies", [
  Option<"via", "via", "std::string", /*default=*/"\"gather\"",
         "The kind of copy: gather or registers">
]> {
  let summary = "Share copies into LDS among the threads of a workgroup";
  let dependentDialects = [
    "amdgpu::AMDGPUDialect", "arith::ArithDialect", "gpu::GPUDialect",
    "memref::MemRefDialect", "scf::SCFDialect", "ub::UBDialect",
    "vector::VectorDialect"
  ];
}

#endif // TRANSFORMEXT_PASSES_AMDGPUPASSES_TD

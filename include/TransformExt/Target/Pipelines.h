//===- Pipelines.h - From a scheduled payload to AMDGPU ---------*- C++ -*-===//

#ifndef TRANSFORMEXT_TARGET_PIPELINES_H
#define TRANSFORMEXT_TARGET_PIPELINES_H

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace mlir::transform_ext {

struct Chip;

/// Adds passes, for a `builtin.module`, that outline each `gpu.launch` and
/// lower each `gpu.module` to the LLVM and ROCDL dialects, ready for
/// `KernelCompiler`. Host code keeps its dialects. The context must have the
/// ConvertToLLVM extensions, as `registerAllExtensions` gives it.
void buildLowerToROCDLPipeline(OpPassManager &passes, const Chip &chip);

/// Registers that pipeline as `ext-lower-to-rocdl`, and `ext-lower-to-amdgpu`,
/// which goes on to a code object. Call it once in a process.
void registerAMDGPUPipelines();

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_TARGET_PIPELINES_H

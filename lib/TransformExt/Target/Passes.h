//===- Passes.h - The steps of the AMDGPU pipelines -------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TARGET_PASSES_H
#define LIB_TRANSFORMEXT_TARGET_PASSES_H

#include "TransformExt/Support/Chip.h"
#include "mlir/Pass/Pass.h"

#include <memory>

namespace mlir::transform_ext {

/// `ext-prepare-launches`, on a module: fixes the name and the arguments that
/// outlining gives to the kernel of each `gpu.launch`.
std::unique_ptr<Pass> createPrepareLaunchesPass();

/// `ext-expand-kernel-ops`, on a `gpu.module`: expands the ops that have no
/// conversion to the LLVM dialect.
std::unique_ptr<Pass> createExpandKernelOpsPass();

/// `ext-convert-kernels`, on a `gpu.module`: converts it to the LLVM and ROCDL
/// dialects, with the simplest calling convention that its kernels allow.
std::unique_ptr<Pass>
createConvertKernelsPass(StringRef chip = defaultChipName);

/// `ext-compile-kernels`, on a module: runs LLVM's backend and the linker.
std::unique_ptr<Pass> createCompileKernelsPass();

/// Adds that pass with the given `options`, after the lowering for its chip.
LogicalResult
addLowerToAMDGPU(OpPassManager &passes, StringRef options,
                 function_ref<LogicalResult(const Twine &)> onError);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_TARGET_PASSES_H

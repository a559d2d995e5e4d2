//===- KernelLaunch.h - How to launch a kernel ------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TARGET_KERNELLAUNCH_H
#define TRANSFORMEXT_TARGET_KERNELLAUNCH_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace mlir::transform_ext {

/// A kernel's symbol and its launch sizes, each as x, y and z. A size is absent
/// unless the payload fixes it.
struct KernelLaunch {
  using Sizes = std::array<int64_t, 3>;

  std::string name;
  /// The workgroups in the grid.
  std::optional<Sizes> grid;
  /// The work-items in a workgroup.
  std::optional<Sizes> block;
};

/// Returns the kernels of a payload that `buildLowerToROCDLPipeline` has
/// lowered, in payload order.
SmallVector<KernelLaunch> getKernelLaunches(ModuleOp payload);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_TARGET_KERNELLAUNCH_H

//===- KernelLaunch.cpp - How to launch a kernel --------------------------===//

#include "TransformExt/Target/KernelLaunch.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::transform_ext;

using Sizes = std::optional<KernelLaunch::Sizes>;

static Sizes getSizes(DenseI32ArrayAttr known) {
  if (!known || known.size() != 3)
    return std::nullopt;
  return {{known[0], known[1], known[2]}};
}

static Sizes getSizes(gpu::KernelDim3 operands) {
  auto values = getConstantIntValues({operands.x, operands.y, operands.z});
  if (!values)
    return std::nullopt;
  return {{(*values)[0], (*values)[1], (*values)[2]}};
}

SmallVector<KernelLaunch> transform_ext::getKernelLaunches(ModuleOp payload) {
  // The sizes on which all of a kernel's launches agree.
  DenseMap<StringAttr, std::pair<Sizes, Sizes>> launched;
  payload.walk([&](gpu::LaunchFuncOp launch) {
    Sizes grid = getSizes(launch.getGridSizeOperandValues());
    Sizes block = getSizes(launch.getBlockSizeOperandValues());
    auto &agreed =
        launched.try_emplace(launch.getKernelName(), grid, block).first->second;
    if (agreed.first != grid)
      agreed.first.reset();
    if (agreed.second != block)
      agreed.second.reset();
  });

  SmallVector<KernelLaunch> kernels;
  payload.walk([&](LLVM::LLVMFuncOp function) {
    if (!function->hasAttr("rocdl.kernel"))
      return;
    auto [grid, block] = launched.lookup(function.getSymNameAttr());
    if (!grid)
      grid = getSizes(
          function->getAttrOfType<DenseI32ArrayAttr>("gpu.known_grid_size"));
    if (!block)
      block = getSizes(
          function->getAttrOfType<DenseI32ArrayAttr>("gpu.known_block_size"));
    kernels.push_back({function.getName().str(), grid, block});
  });
  return kernels;
}

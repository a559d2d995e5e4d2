//===- PrepareLaunches.cpp - Give each kernel a predictable ABI -----------===//
//
// Outlining alone passes a kernel every value that its body captures, in the
// order of first use, and may give two kernels one name. Whoever loads the code
// object needs names and arguments that do not change with the schedule.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

/// Makes the body use constant launch sizes in place of asking for them.
static void propagateSizes(gpu::LaunchOp launch) {
  auto propagate = [](gpu::KernelDim3 inside, gpu::KernelDim3 outside) {
    for (auto [argument, size] :
         {std::pair(inside.x, outside.x), std::pair(inside.y, outside.y),
          std::pair(inside.z, outside.z)})
      if (matchPattern(size, m_Constant()))
        argument.replaceAllUsesWith(size);
  };
  propagate(launch.getGridSize(), launch.getGridSizeOperandValues());
  propagate(launch.getBlockSize(), launch.getBlockSizeOperandValues());
}

/// Returns true for constants, views, index arithmetic and the addresses of
/// LDS.
static bool isRecomputedInKernel(Operation *op) {
  // Outlining would give the kernel a copy of any other global.
  if (auto global = dyn_cast<memref::GetGlobalOp>(op))
    return gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(global.getType());
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
      !llvm::all_of(op->getOperandTypes(),
                    llvm::IsaPred<IndexType, IntegerType, MemRefType>))
    return false;
  return op->hasTrait<OpTrait::ConstantLike>() ||
         isa<ViewLikeOpInterface>(op) ||
         llvm::all_of(op->getResultTypes(), llvm::IsaPred<IndexType>);
}

/// Leaves `launch` capturing only what it cannot recompute, with the arguments
/// of `function` first and in order.
static void arrangeCaptures(gpu::LaunchOp launch,
                            FunctionOpInterface function) {
  SetVector<Value> needed;
  SetVector<Operation *> recomputed;
  getUsedValuesDefinedAbove(launch.getBody(), needed);
  for (size_t i = 0; i < needed.size(); ++i)
    if (Operation *op = needed[i].getDefiningOp();
        op && isRecomputedInKernel(op) && recomputed.insert(op))
      needed.insert_range(op->getOperands());

  // A dead op at the top of the body is the first use of each argument.
  auto builder = OpBuilder::atBlockBegin(&launch.getBody().front());
  UnrealizedConversionCastOp::create(
      builder, launch.getLoc(), builder.getNoneType(),
      llvm::filter_to_vector<4>(ValueRange(function.getArguments()),
                                [&](Value v) { return needed.contains(v); }));

  IRMapping copies;
  for (Operation *op : topologicalSort(recomputed))
    builder.clone(*op, copies);
  launch.getBody().walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      operand.set(copies.lookupOrDefault(operand.get()));
  });
}

namespace {
struct PrepareLaunchesPass
    : PassWrapper<PrepareLaunchesPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrepareLaunchesPass)

  StringRef getArgument() const override { return "ext-prepare-launches"; }
  StringRef getDescription() const override {
    return "Fix the names and arguments of the kernels to be outlined";
  }

  void runOnOperation() override {
    llvm::StringMap<unsigned> counts;
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      function.walk([&](gpu::LaunchOp launch) {
        propagateSizes(launch);
        arrangeCaptures(launch, function);
        if (launch.getFunction())
          return;
        std::string name = (function.getName() + "_kernel").str();
        if (unsigned earlier = counts[name]++)
          name += "_" + std::to_string(earlier);
        launch.setFunction(name);
      });
    }
  }
};
} // namespace

std::unique_ptr<Pass> transform_ext::createPrepareLaunchesPass() {
  return std::make_unique<PrepareLaunchesPass>();
}

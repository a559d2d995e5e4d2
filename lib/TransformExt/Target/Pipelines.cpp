//===- Pipelines.cpp - From a scheduled payload to AMDGPU -----------------===//

#include "TransformExt/Target/Pipelines.h"

#include "Passes.h"

#include "TransformExt/Support/Chip.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::transform_ext;

void transform_ext::buildLowerToROCDLPipeline(OpPassManager &passes,
                                              const Chip &chip) {
  passes.addPass(createPrepareLaunchesPass());
  passes.addPass(createGpuKernelOutliningPass());
  OpPassManager &kernels = passes.nest<gpu::GPUModuleOp>();
  kernels.addPass(createExpandKernelOpsPass());
  kernels.addPass(createLowerAffinePass());
  kernels.addPass(createCSEPass());
  kernels.addPass(createSCFToControlFlowPass());
  kernels.addPass(createConvertKernelsPass(chip.name));
}

namespace {
struct LoweringOptions : PassPipelineOptions<LoweringOptions> {
  Option<std::string> chip{*this, "chip", llvm::cl::desc("The GPU"),
                           llvm::cl::init(defaultChipName.str())};
};
} // namespace

static LogicalResult
addLowerToROCDL(OpPassManager &passes, StringRef text,
                function_ref<LogicalResult(const Twine &)> onError) {
  LoweringOptions options;
  if (failed(options.parseFromString(text)))
    return failure();
  llvm::Expected<const Chip &> chip = lookupChip(options.chip);
  if (!chip)
    return onError(toString(chip.takeError()));
  buildLowerToROCDLPipeline(passes, *chip);
  return success();
}

void transform_ext::registerAMDGPUPipelines() {
  using OptionHandler = function_ref<void(const detail::PassOptions &)>;
  registerPass(createPrepareLaunchesPass);
  registerPass(createExpandKernelOpsPass);
  registerPass([] { return createConvertKernelsPass(); });
  registerPass(createCompileKernelsPass);
  registerPassPipeline(
      "ext-lower-to-rocdl",
      "Outline kernels and lower them to the LLVM and ROCDL dialects",
      addLowerToROCDL, [](OptionHandler handle) { handle(LoweringOptions()); });
  registerPassPipeline(
      "ext-lower-to-amdgpu",
      "Lower kernels to an AMDGPU code object, with the options of "
      "ext-compile-kernels",
      addLowerToAMDGPU, [](OptionHandler) {});
}

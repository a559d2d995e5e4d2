//===- CompileKernels.cpp - The pass that runs the backend ----------------===//

#include "Passes.h"

#include "TransformExt/Support/Chip.h"
#include "TransformExt/Support/Output.h"
#include "TransformExt/Target/KernelCompiler.h"
#include "TransformExt/Target/KernelLaunch.h"
#include "TransformExt/Target/KernelStatistics.h"
#include "TransformExt/Target/Linker.h"
#include "TransformExt/Target/Pipelines.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/ROCDL/ROCDLToLLVMIRTranslation.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::transform_ext;

static void printSizes(raw_ostream &os,
                       const std::optional<KernelLaunch::Sizes> &sizes) {
  if (sizes)
    llvm::interleave(*sizes, os, "x");
  else
    os << "set at launch";
}

static llvm::Expected<std::string> summarize(ModuleOp payload, StringRef object,
                                             const Chip &chip) {
  auto kernels = readKernelStatistics(object, chip);
  if (!kernels)
    return kernels.takeError();
  llvm::StringMap<KernelLaunch> launches;
  for (const KernelLaunch &launch : getKernelLaunches(payload))
    launches[launch.name] = launch;

  std::string text;
  llvm::raw_string_ostream os(text);
  for (const KernelStatistics &kernel : *kernels) {
    os << "kernel " << kernel.name << " for " << chip.name << "\n  grid: ";
    printSizes(os, launches[kernel.name].grid);
    os << "\n  workgroup: ";
    printSizes(os, launches[kernel.name].block);
    os << "\n";
    printStatistics(os, kernel);
  }
  return text;
}

/// Replaces each `gpu.module` with a `gpu.binary` that holds `codeObject`.
static void embed(ModuleOp payload, StringRef codeObject, const Chip &chip,
                  unsigned level) {
  IRRewriter rewriter(payload.getContext());
  auto target = ROCDL::ROCDLTargetAttr::get(payload.getContext(), level,
                                            "amdgcn-amd-amdhsa", chip.name);
  Attribute object = gpu::ObjectAttr::get(
      target, gpu::CompilationTarget::Binary,
      rewriter.getStringAttr(codeObject), nullptr, nullptr);
  payload.walk([&](gpu::GPUModuleOp module) {
    rewriter.setInsertionPoint(module);
    rewriter.replaceOpWithNewOp<gpu::BinaryOp>(
        module, module.getName(), module.getOffloadingHandlerAttr(),
        rewriter.getArrayAttr(object));
  });
}

namespace {
struct CompileKernelsPass
    : PassWrapper<CompileKernelsPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CompileKernelsPass)

  enum class Format { CodeObject, ISA, LLVMIR, Summary };

  CompileKernelsPass() = default;
  CompileKernelsPass(const CompileKernelsPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "ext-compile-kernels"; }
  StringRef getDescription() const override {
    return "Compile lowered kernels with LLVM's AMDGPU backend";
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registerGPUDialectTranslation(registry);
    registerLLVMDialectTranslation(registry);
    registerROCDLDialectTranslation(registry);
  }

  LogicalResult initializeOptions(
      StringRef options,
      function_ref<LogicalResult(const Twine &)> onError) override {
    if (failed(Pass::initializeOptions(options, onError)))
      return failure();
    if (llvm::Error error = lookupChip(chipName).takeError())
      return onError(toString(std::move(error)));
    if (!llvm::CodeGenOpt::getLevel(level))
      return onError("the option O must be 0, 1, 2 or 3");
    return success();
  }

  /// Turns what the compiler returned into the chosen format, and delivers it.
  llvm::Error deliver(std::string bytes, const Chip &chip) {
    if (format == Format::Summary)
      if (llvm::Error error =
              summarize(getOperation(), bytes, chip).moveInto(bytes))
        return error;
    if (format == Format::CodeObject) {
      if (llvm::Error error = linkCodeObject(bytes, linker).moveInto(bytes))
        return error;
      embed(getOperation(), bytes, chip, level);
    }
    if (!output.empty())
      return writeOutput(output, bytes);
    if (format != Format::CodeObject)
      llvm::outs() << bytes;
    return flushStandardOutput();
  }

  void runOnOperation() override {
    using Output = KernelCompiler::Output;
    const Chip &chip = llvm::cantFail(lookupChip(chipName));
    FailureOr<std::string> bytes =
        KernelCompiler(chip, *llvm::CodeGenOpt::getLevel(level))
            .compile(getOperation(), format == Format::ISA ? Output::ISA
                                     : format == Format::LLVMIR
                                         ? Output::LLVMIR
                                         : Output::Object);
    if (failed(bytes))
      return signalPassFailure();
    if (llvm::Error error = deliver(std::move(*bytes), chip)) {
      emitError(getOperation().getLoc(), toString(std::move(error)));
      signalPassFailure();
    }
  }

  Option<std::string> chipName{*this, "chip", llvm::cl::desc("The GPU"),
                               llvm::cl::init(defaultChipName.str())};
  Option<int> level{*this, "O", llvm::cl::desc("LLVM's optimization level"),
                    llvm::cl::init(3)};
  Option<Format> format{
      *this, "format", llvm::cl::desc("What to produce"),
      llvm::cl::init(Format::CodeObject),
      llvm::cl::values(
          clEnumValN(Format::CodeObject, "hsaco", "A code object"),
          clEnumValN(Format::ISA, "isa", "Assembly text"),
          clEnumValN(Format::LLVMIR, "llvm", "Optimized LLVM IR"),
          clEnumValN(Format::Summary, "summary",
                     "Each kernel's resources and instruction mix"))};
  Option<std::string> output{
      *this, "output",
      llvm::cl::desc("The file to write; text goes to stdout by default")};
  Option<std::string> linker{*this, "linker",
                             llvm::cl::desc("The path of ld.lld")};
};
} // namespace

std::unique_ptr<Pass> transform_ext::createCompileKernelsPass() {
  return std::make_unique<CompileKernelsPass>();
}

LogicalResult transform_ext::addLowerToAMDGPU(
    OpPassManager &passes, StringRef options,
    function_ref<LogicalResult(const Twine &)> onError) {
  auto compile = std::make_unique<CompileKernelsPass>();
  if (failed(compile->initializeOptions(options, onError)))
    return failure();
  buildLowerToROCDLPipeline(passes,
                            llvm::cantFail(lookupChip(compile->chipName)));
  passes.addPass(std::move(compile));
  return success();
}

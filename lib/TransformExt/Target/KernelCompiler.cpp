//===- KernelCompiler.cpp - LLVM's AMDGPU backend -------------------------===//

#include "TransformExt/Target/KernelCompiler.h"

#include "GatherWaits.h"
#include "LLVMTarget.h"
#include "Masks.h"
#include "SunkArithmetic.h"

#include "TransformExt/Support/Chip.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar.h"

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
/// Reports LLVM's errors and warnings through MLIR. Without a handler, LLVM
/// ends the process on an error.
struct DiagnosticForwarder : llvm::DiagnosticHandler {
  explicit DiagnosticForwarder(Location loc) : loc(loc) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    bool isError = info.getSeverity() == llvm::DS_Error;
    if (!isError && info.getSeverity() != llvm::DS_Warning)
      return true;
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    StringRef message = StringRef(text).rtrim();
    message.consume_front("<unknown>:0:0: ");
    (isError ? emitError(loc) : emitWarning(loc)) << message;
    return true;
  }

  Location loc;
};

/// Adds the time of each stage to a total.
class Stopwatch {
public:
  void lap(CompileTimes::Seconds &total) {
    Clock::time_point now = Clock::now();
    total += now - std::exchange(start, now);
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
};
} // namespace

/// Defines a function of ROCm's device library that `gpu.grid_dim` or
/// `gpu.block_dim` lowers to. It reads the element for its dimension from an
/// array at `offset` in the hidden kernel arguments.
static void defineSizeQuery(llvm::Module &module, StringRef name,
                            unsigned offset, unsigned elementBits) {
  llvm::Function *query = module.getFunction(name);
  if (!query || !query->isDeclaration())
    return;
  llvm::IRBuilder<> builder(
      llvm::BasicBlock::Create(module.getContext(), "", query));
  llvm::Type *element = builder.getIntNTy(elementBits);
  llvm::Value *hidden =
      builder.CreateIntrinsic(llvm::Intrinsic::amdgcn_implicitarg_ptr, {});
  llvm::Value *array = builder.CreatePtrAdd(hidden, builder.getInt64(offset));
  llvm::Value *size = builder.CreateLoad(
      element, builder.CreateGEP(element, array, query->getArg(0)));
  builder.CreateRet(builder.CreateZExt(size, query->getReturnType()));
  query->setLinkage(llvm::GlobalValue::InternalLinkage);
  query->addFnAttr(llvm::Attribute::AlwaysInline);
}

/// Hides what only kernels can reach, since outlining copies it into the module
/// of each kernel that uses it.
static void internalize(llvm::Module &module) {
  for (llvm::Function &function : module)
    if (!function.isDeclaration() &&
        function.getCallingConv() != llvm::CallingConv::AMDGPU_KERNEL)
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

static LogicalResult checkSelfContained(llvm::Module &module, Location loc) {
  for (llvm::GlobalValue &symbol : module.global_values()) {
    // An undefined LDS array is the dynamic part of LDS.
    if (!symbol.isDeclaration() || symbol.use_empty() ||
        symbol.getName().starts_with("llvm.") ||
        symbol.getAddressSpace() == llvm::AMDGPUAS::LOCAL_ADDRESS)
      continue;
    InFlightDiagnostic error = emitError(loc)
                               << "a kernel uses '" << symbol.getName()
                               << "', which the payload does not define";
    if (symbol.getName() == "malloc")
      error.attachNote() << "a kernel cannot allocate; place each memref.alloc "
                            "in LDS or on the stack";
    else if (symbol.getName().starts_with("__oc"))
      error.attachNote() << "ROCm's device libraries are not linked";
    return error;
  }
  return success();
}

KernelCompiler::KernelCompiler(const Chip &chip, llvm::CodeGenOptLevel level) {
  llvm::TargetOptions options;
  // The comments of a listing give registers, occupancy and loops.
  options.MCOptions.AsmVerbose = true;
  machine.reset(getAMDGPUTarget().createTargetMachine(
      getAMDGPUTriple(), chip.name, /*Features=*/"", options, llvm::Reloc::PIC_,
      /*CM=*/std::nullopt, level));
}

KernelCompiler::~KernelCompiler() = default;

std::unique_ptr<llvm::Module>
KernelCompiler::translate(ModuleOp payload, llvm::LLVMContext &context) {
  context.setDiagnosticHandler(
      std::make_unique<DiagnosticForwarder>(payload.getLoc()));
  std::unique_ptr<llvm::Module> whole;
  WalkResult result =
      payload.walk<WalkOrder::PreOrder>([&](gpu::GPUModuleOp source) {
        std::unique_ptr<llvm::Module> part =
            translateModuleToLLVMIR(source, context, source.getName());
        if (!part)
          return WalkResult::interrupt();
        part->setTargetTriple(machine->getTargetTriple());
        part->setDataLayout(machine->createDataLayout());
        internalize(*part);
        if (!whole)
          whole = std::move(part);
        else if (llvm::Linker::linkModules(*whole, std::move(part)))
          return WalkResult::interrupt();
        return WalkResult::skip();
      });
  if (result.wasInterrupted())
    return nullptr;
  if (!whole)
    emitError(payload.getLoc(), "the payload has no gpu.launch or gpu.module");
  return whole;
}

FailureOr<std::string>
KernelCompiler::compile(ModuleOp payload, Output output, CompileTimes *times,
                        function_ref<void(llvm::Module &)> inspect) {
  CompileTimes ignored;
  CompileTimes &total = times ? *times : ignored;
  Stopwatch stopwatch;

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = translate(payload, context);
  if (!module)
    return failure();
  defineSizeQuery(*module, "__ockl_get_num_groups", /*offset=*/0, 32);
  defineSizeQuery(*module, "__ockl_get_local_size", /*offset=*/12, 16);
  stopwatch.lap(total.translate);

  auto level = static_cast<unsigned>(machine->getOptLevel());
  llvm::cantFail(makeOptimizingTransformer(level, /*sizeLevel=*/0,
                                           machine.get())(module.get()));
  for (llvm::Function &function : *module) {
    dropNeedlessMasks(function);
    hoistSunkArithmetic(function);
    addGatherWaits(function);
  }
  stopwatch.lap(total.optimize);
  if (failed(checkSelfContained(*module, payload.getLoc())))
    return failure();

  if (inspect) {
    inspect(*module);
    stopwatch = Stopwatch();
  }

  SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  if (output == Output::LLVMIR) {
    stream << *module;
  } else {
    llvm::legacy::PassManager passes;
    // Left to the code generator, masked loads are split only after it has
    // marked which LDS buffer each load reads. They then wait for all gathers.
    passes.add(llvm::createTargetTransformInfoWrapperPass(
        machine->getTargetIRAnalysis()));
    passes.add(llvm::createScalarizeMaskedMemIntrinLegacyPass());
    machine->addPassesToEmitFile(passes, stream, /*DwoOut=*/nullptr,
                                 output == Output::ISA
                                     ? llvm::CodeGenFileType::AssemblyFile
                                     : llvm::CodeGenFileType::ObjectFile);
    passes.run(*module);
  }
  stopwatch.lap(total.generate);
  if (context.getDiagHandlerPtr()->HasErrors)
    return failure();
  return std::string(bytes);
}

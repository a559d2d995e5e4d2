//===- Lowering.cpp - A payload as LLVM IR for the CPU --------------------===//

#include "Lowering.h"

#include "TransformExt/Target/KernelCompiler.h"
#include "TransformExt/Target/Pipelines.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Export.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::sim;

static constexpr StringLiteral bufferizing =
    "convert-elementwise-to-linalg, one-shot-bufferize{"
    "bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map}";

/// It does not canonicalize, since a fold could hide or add a fault.
static constexpr StringLiteral hostLowering =
    "convert-bufferization-to-memref, convert-linalg-to-loops, "
    "func.func(lower-vector-mask, lower-vector-multi-reduction), "
    "convert-vector-to-scf, scf-forall-to-for, expand-strided-metadata, "
    "affine-expand-index-ops, lower-affine, convert-scf-to-cf, arith-expand, "
    "convert-vector-to-llvm, convert-to-llvm, reconcile-unrealized-casts";

static LogicalResult runPipeline(ModuleOp payload, StringRef pipeline) {
  PassManager passes(payload.getContext());
  return success(succeeded(parsePassPipeline(pipeline, passes)) &&
                 succeeded(passes.run(payload)));
}

static bool hasTensors(ModuleOp payload) {
  auto isTensor = llvm::IsaPred<TensorType>;
  return payload
      .walk([&](Operation *op) {
        return llvm::any_of(op->getOperandTypes(), isTensor)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Gives each op of the kernels a debug line of its own, and returns the
/// locations by line.
static std::vector<Location> numberSites(ModuleOp payload) {
  std::vector<Location> sites = {payload.getLoc()};
  auto file = StringAttr::get(payload.getContext(), "kernels");
  for (auto module : payload.getOps<gpu::GPUModuleOp>())
    module.walk([&](Operation *op) {
      sites.push_back(op->getLoc());
      op->setLoc(FileLineColLoc::get(file, sites.size() - 1, 1));
    });
  return sites;
}

static LogicalResult translateKernels(ModuleOp payload, const Chip &chip,
                                      llvm::LLVMContext &context,
                                      LoweredPayload &lowered) {
  auto modules = llvm::to_vector(payload.getOps<gpu::GPUModuleOp>());
  if (modules.empty())
    return success();
  lowered.sites = numberSites(payload);
  // Only the kernels get debug scopes, without which lines are dropped.
  OwningOpRef<ModuleOp> kernels = ModuleOp::create(payload.getLoc());
  for (gpu::GPUModuleOp module : modules)
    module->moveBefore(kernels->getBody(), kernels->end());
  if (failed(runPipeline(*kernels, "ensure-debug-info-scope-on-llvm-func")))
    return failure();
  lowered.kernels = KernelCompiler(chip).translate(*kernels, context);
  return success(lowered.kernels != nullptr);
}

static LogicalResult replaceLaunch(Operation *op, SymbolTable &symbols,
                                   std::vector<LaunchCall> &launches) {
  auto launch = dyn_cast<gpu::LaunchFuncOp>(op);
  if (!launch || launch.getAsyncToken() || launch.hasClusterSize())
    return emitError(op->getLoc())
           << "cannot simulate this '" << op->getName()
           << "'; host code may only launch kernels, synchronously";
  if (llvm::any_of(launch.getKernelOperands().getTypes(),
                   llvm::IsaPred<UnrankedMemRefType>))
    return emitError(op->getLoc(), "cannot simulate an unranked argument");

  OpBuilder builder(op);
  Location loc = op->getLoc();
  SmallVector<Value> operands;
  for (gpu::KernelDim3 sizes :
       {launch.getGridSizeOperandValues(), launch.getBlockSizeOperandValues()})
    for (Value size : {sizes.x, sizes.y, sizes.z})
      operands.push_back(size.getType().isIndex()
                             ? size
                             : arith::IndexCastOp::create(
                                   builder, loc, builder.getIndexType(), size));
  Value ldsBytes = launch.getDynamicSharedMemorySize();
  operands.push_back(
      ldsBytes ? ldsBytes : arith::ConstantIntOp::create(builder, loc, 0, 32));
  llvm::append_range(operands, launch.getKernelOperands());

  auto callee = func::FuncOp::create(
      loc, "launch." + std::to_string(launches.size()),
      builder.getFunctionType(ValueRange(operands).getTypes(), {}));
  callee.setPrivate();
  symbols.insert(callee);
  func::CallOp::create(builder, loc, callee, operands);
  launches.push_back(
      {loc, callee.getName().str(), launch.getKernelName().str(),
       SmallVector<Type>(launch.getKernelOperands().getTypes())});
  op->erase();
  return success();
}

/// Leaves host code that knows nothing of a GPU.
static LogicalResult detachHost(ModuleOp payload,
                                std::vector<LaunchCall> &launches) {
  payload.getContext()->loadDialect<arith::ArithDialect, func::FuncDialect>();
  SmallVector<Operation *> gpuOps;
  payload.walk([&](Operation *op) {
    if (isa_and_present<gpu::GPUDialect>(op->getDialect()))
      gpuOps.push_back(op);
  });
  SymbolTable symbols(payload);
  for (Operation *op : gpuOps)
    if (failed(replaceLaunch(op, symbols, launches)))
      return failure();

  // Outlining leaves the originals of the functions that kernels call.
  if (failed(runPipeline(payload, "symbol-dce")))
    return failure();

  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace({});
  });
  replacer.recursivelyReplaceElementsIn(payload, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return success();
}

/// Erases the schedules that are embedded in `payload`.
static void eraseScripts(ModuleOp payload) {
  for (Operation &op : llvm::make_early_inc_range(payload.getOps()))
    if (isa_and_present<transform::TransformDialect>(op.getDialect()) ||
        op.hasAttr(transform::TransformDialect::kWithNamedSequenceAttrName))
      op.erase();
}

FailureOr<LoweredPayload> sim::lowerPayload(ModuleOp payload, const Chip &chip,
                                            llvm::LLVMContext &context) {
  eraseScripts(payload);
  if (hasTensors(payload) && failed(runPipeline(payload, bufferizing)))
    return failure();
  PassManager kernelLowering(payload.getContext());
  buildLowerToROCDLPipeline(kernelLowering, chip);

  LoweredPayload lowered;
  if (failed(kernelLowering.run(payload)) ||
      failed(translateKernels(payload, chip, context, lowered)) ||
      failed(detachHost(payload, lowered.launches)) ||
      failed(runPipeline(payload, hostLowering)))
    return failure();
  lowered.host = translateModuleToLLVMIR(payload, context);
  if (!lowered.host)
    return failure();
  return lowered;
}

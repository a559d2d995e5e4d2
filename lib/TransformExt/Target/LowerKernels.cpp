//===- LowerKernels.cpp - From a gpu.module to the LLVM dialect -----------===//

#include "Passes.h"

#include "TransformExt/Support/Chip.h"
#include "mlir/Conversion/GPUToROCDL/GPUToROCDLPass.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// Returns true if a load or a store of `vector` can be a transfer, which is
/// split into rows where the conversion takes only single ones.
static bool isOfSeveralRows(VectorType vector, MemRefType memref) {
  return vector.getRank() > 1 &&
         vector.getElementType() == memref.getElementType();
}

static LogicalResult expandLoad(vector::LoadOp op, PatternRewriter &rewriter) {
  VectorType type = op.getVectorType();
  if (!isOfSeveralRows(type, op.getMemRefType()))
    return failure();
  SmallVector<bool> inBounds(type.getRank(), true);
  rewriter.replaceOpWithNewOp<vector::TransferReadOp>(
      op, type, op.getBase(), op.getIndices(), /*padding=*/std::nullopt,
      inBounds);
  return success();
}

static LogicalResult expandStore(vector::StoreOp op,
                                 PatternRewriter &rewriter) {
  VectorType type = op.getVectorType();
  if (!isOfSeveralRows(type, op.getMemRefType()))
    return failure();
  SmallVector<bool> inBounds(type.getRank(), true);
  rewriter.replaceOpWithNewOp<vector::TransferWriteOp>(
      op, op.getValueToStore(), op.getBase(), op.getIndices(), inBounds);
  return success();
}

/// Adds the patterns that leave only one-dimensional vector ops.
static void populateVectorExpansions(RewritePatternSet &patterns) {
  using namespace vector;
  patterns.add(expandLoad);
  patterns.add(expandStore);
  populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  populateVectorMultiReductionLoweringPatterns(
      patterns, VectorMultiReductionLowering::InnerParallel);
  populateVectorContractLoweringPatterns(patterns,
                                         VectorContractLowering::OuterProduct);
  populateVectorRankReducingFMAPattern(patterns);
  populateVectorBitCastLoweringPatterns(patterns);
  populateVectorBroadcastLoweringPatterns(patterns);
  populateVectorGatherLoweringPatterns(patterns);
  populateVectorInsertExtractStridedSliceTransforms(patterns);
  populateVectorInterleaveLoweringPatterns(patterns);
  populateVectorMaskOpLoweringPatterns(patterns);
  populateVectorMaskMaterializationPatterns(patterns,
                                            /*force32BitVectorIndices=*/false);
  populateVectorShapeCastLoweringPatterns(patterns);
  populateVectorStepLoweringPatterns(patterns);
  populateVectorTransposeLoweringPatterns(patterns,
                                          VectorTransposeLowering::EltWise);
  populateVectorFromElementsUnrollPatterns(patterns);
  populateVectorToElementsUnrollPatterns(patterns);
  populateVectorTransferPermutationMapLoweringPatterns(patterns);
  populateVectorTransferLoweringPatterns(patterns, /*maxTransferRank=*/1);
  // Loops over a transfer would go through scratch memory.
  populateVectorToSCFConversionPatterns(
      patterns, VectorTransferToSCFOptions().enableFullUnroll());
}

/// The stock conversion of a strided copy calls a runtime that a GPU lacks.
static LogicalResult expandCopy(memref::CopyOp op, PatternRewriter &rewriter) {
  if (!llvm::all_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>))
    return failure();
  rewriter.replaceOpWithNewOp<linalg::CopyOp>(op, op.getSource(),
                                              op.getTarget());
  return success();
}

/// So does that of an assertion, to print its message.
static LogicalResult expandAssert(cf::AssertOp op, PatternRewriter &rewriter) {
  auto check = scf::IfOp::create(rewriter, op.getLoc(), op.getArg(),
                                 /*withElseRegion=*/true);
  rewriter.setInsertionPointToStart(check.elseBlock());
  rewriter.replaceOpWithNewOp<LLVM::Trap>(op);
  return success();
}

/// Keeps a math op from ROCm's device library where LLVM's backend has a
/// precise expansion, which is for floats of up to `maxWidth` bits.
template <typename MathOp, unsigned maxWidth>
static LogicalResult useIntrinsic(MathOp op, PatternRewriter &rewriter) {
  Type type = op.getType();
  if (!LLVM::isCompatibleType(type) ||
      getElementTypeOrSelf(type).getIntOrFloatBitWidth() > maxWidth)
    return failure();
  // The conversion to ROCDL forbids the LLVM dialect's own op.
  StringAttr name =
      rewriter.getStringAttr("llvm." + op->getName().stripDialect());
  rewriter.replaceOpWithNewOp<LLVM::CallIntrinsicOp>(op, type, name,
                                                     op->getOperands());
  return success();
}

static void populateMathExpansions(RewritePatternSet &patterns) {
  patterns.add(useIntrinsic<math::CeilOp, 64>);
  patterns.add(useIntrinsic<math::FloorOp, 64>);
  patterns.add(useIntrinsic<math::ExpOp, 32>);
  patterns.add(useIntrinsic<math::Exp2Op, 32>);
  patterns.add(useIntrinsic<math::LogOp, 32>);
  patterns.add(useIntrinsic<math::Log2Op, 32>);
  patterns.add(useIntrinsic<math::Log10Op, 32>);
  math::populateExpansionPatterns(patterns, {"rsqrt"});
}

namespace {
struct ExpandLinalgOp : OpInterfaceRewritePattern<linalg::LinalgOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(linalg::LinalgOp op,
                                PatternRewriter &rewriter) const override {
    if (!op.hasPureBufferSemantics() ||
        failed(linalg::linalgOpToLoops(rewriter, op)))
      return failure();
    rewriter.eraseOp(op);
    return success();
  }
};

struct ExpandKernelOpsPass
    : PassWrapper<ExpandKernelOpsPass, OperationPass<gpu::GPUModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandKernelOpsPass)

  StringRef getArgument() const override { return "ext-expand-kernel-ops"; }
  StringRef getDescription() const override {
    return "Expand the linalg, math, view and vector ops of kernels";
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry
        .insert<affine::AffineDialect, arith::ArithDialect, index::IndexDialect,
                linalg::LinalgDialect, LLVM::LLVMDialect, memref::MemRefDialect,
                scf::SCFDialect, ub::UBDialect, vector::VectorDialect>();
  }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    set.add<ExpandLinalgOp>(context);
    set.add(expandCopy);
    set.add(expandAssert);
    populateMathExpansions(set);
    populateVectorExpansions(set);
    populateGpuSubgroupIdPatterns(set);
    memref::populateExpandStridedMetadataPatterns(set);
    affine::populateAffineExpandIndexOpsPatterns(set);
    arith::populateCeilFloorDivExpandOpsPatterns(set);
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal().setRegionSimplificationLevel(
        GreedySimplifyRegionLevel::Disabled);
    if (succeeded(applyPatternsGreedily(getOperation(), patterns, config)))
      return;
    getOperation().emitError("the expansion of kernel ops did not converge");
    signalPassFailure();
  }

  FrozenRewritePatternSet patterns;
};
} // namespace

/// Returns true if a pointer is enough for each memref argument in `module`.
static bool allowsBarePointers(gpu::GPUModuleOp module) {
  for (auto function : module.getOps<FunctionOpInterface>())
    for (Type type : function.getArgumentTypes())
      if (auto memref = dyn_cast<BaseMemRefType>(type);
          memref && !LLVMTypeConverter::canConvertToBarePtr(memref))
        return false;
  return true;
}

/// Names the first op that the conversion left. The translation to LLVM IR
/// would only name a cast beside it.
static LogicalResult checkConverted(gpu::GPUModuleOp module) {
  WalkResult result = module.walk([&](Operation *op) {
    if (op == module || isa<UnrealizedConversionCastOp>(op) ||
        isa_and_present<LLVM::LLVMDialect, ROCDL::ROCDLDialect>(
            op->getDialect()))
      return WalkResult::advance();
    emitError(op->getLoc())
        << "cannot lower '" << op->getName() << "' of type "
        << FunctionType::get(op->getContext(), op->getOperandTypes(),
                             op->getResultTypes())
        << " for an AMD GPU";
    return WalkResult::interrupt();
  });
  return failure(result.wasInterrupted());
}

namespace {
struct ConvertKernelsPass
    : PassWrapper<ConvertKernelsPass, OperationPass<gpu::GPUModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertKernelsPass)

  explicit ConvertKernelsPass(StringRef name) { chip = name.str(); }
  ConvertKernelsPass(const ConvertKernelsPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "ext-convert-kernels"; }
  StringRef getDescription() const override {
    return "Convert kernels to the LLVM and ROCDL dialects";
  }

  OpPassManager buildPipeline(bool useBarePointers) const {
    ConvertGpuOpsToROCDLOpsOptions options;
    options.chipset = chip;
    options.useBarePtrCallConv = useBarePointers;
    OpPassManager passes(gpu::GPUModuleOp::getOperationName());
    passes.addPass(createConvertGpuOpsToROCDLOps(options));
    passes.addPass(createReconcileUnrealizedCastsPass());
    return passes;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    buildPipeline(/*useBarePointers=*/true).getDependentDialects(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    if (llvm::Error error = lookupChip(chip).takeError())
      return emitError(UnknownLoc::get(context), toString(std::move(error)));
    return success();
  }

  void runOnOperation() override {
    OpPassManager passes = buildPipeline(allowsBarePointers(getOperation()));
    if (failed(runPipeline(passes, getOperation())) ||
        failed(checkConverted(getOperation())))
      signalPassFailure();
  }

  Option<std::string> chip{*this, "chip", llvm::cl::desc("The GPU")};
};
} // namespace

std::unique_ptr<Pass> transform_ext::createExpandKernelOpsPass() {
  return std::make_unique<ExpandKernelOpsPass>();
}

std::unique_ptr<Pass> transform_ext::createConvertKernelsPass(StringRef chip) {
  return std::make_unique<ConvertKernelsPass>(chip);
}

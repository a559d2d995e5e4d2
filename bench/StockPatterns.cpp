//===- StockPatterns.cpp - Stock patterns for apply_patterns --------------===//
//
// Stock MLIR has these patterns, but no ops that name them. With this plugin
// they run under the same driver as ours.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/AMDGPU/Transforms/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Transforms/BubbleDownMemorySpaceCasts.h"

using namespace mlir;

namespace {
template <typename OpTy>
using PatternsOp = Op<OpTy, transform::PatternDescriptorOpInterface::Trait>;

struct BubbleDownOp : PatternsOp<BubbleDownOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BubbleDownOp)
  using Op::Op;

  static StringRef getOperationName() { return "transform.stock.bubble_down"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  void populatePatterns(RewritePatternSet &patterns) {
    populateBubbleDownMemorySpaceCastPatterns(patterns, /*benefit=*/1);
  }
};

/// The stock pattern also replaces a gather that has no view, so the greedy
/// driver would never finish with it.
struct FoldViewsUntilDone : OpRewritePattern<amdgpu::GatherToLDSOp> {
  explicit FoldViewsUntilDone(MLIRContext *context)
      : OpRewritePattern(context), stock(context) {
    amdgpu::populateAmdgpuFoldMemRefOpsPatterns(stock);
  }

  LogicalResult matchAndRewrite(amdgpu::GatherToLDSOp op,
                                PatternRewriter &rewriter) const override {
    if (!op.getSrc().getDefiningOp() && !op.getDst().getDefiningOp())
      return failure();
    return stock.getNativePatterns().front()->matchAndRewrite(op, rewriter);
  }

  mutable RewritePatternSet stock;
};

struct FoldViewsOp : PatternsOp<FoldViewsOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldViewsOp)
  using Op::Op;

  static StringRef getOperationName() { return "transform.stock.fold_views"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  void populatePatterns(RewritePatternSet &patterns) {
    patterns.add<FoldViewsUntilDone>(patterns.getContext());
  }
};

struct Extension : transform::TransformDialectExtension<Extension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)
  using Base::Base;

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    registerTransformOps<BubbleDownOp, FoldViewsOp>();
  }
};
} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "StockPatterns", "1",
      [](DialectRegistry *registry) { registry->addExtensions<Extension>(); }};
}

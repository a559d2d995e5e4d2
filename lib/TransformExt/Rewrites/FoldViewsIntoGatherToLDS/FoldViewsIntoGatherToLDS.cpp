//===- FoldViewsIntoGatherToLDS.cpp - Views become indices ----------------===//
//
// `amdgpu.gather_to_lds`, `transpose_load`, `make_dma_base` and
// `make_gather_dma_base` use a memref and its indices only to form an address.
// They read neither its sizes nor its strides for any other purpose, so another
// memref and other indices with the same address mean the same:
//
//   %tile = memref.subview %a[%i, 32] [16, 32] [1, 1]
//   amdgpu.gather_to_lds %tile[%r, %c], ...
//
// becomes `amdgpu.gather_to_lds %a[%i + %r, %c + 32], ...`. `ViewChains` gives
// that address. The fold stops at the deepest memref that the op's verifier
// accepts, and wherever the view does more than form an address: it sets the
// bounds of a `fat_raw_buffer_cast` and of the `raw_buffer_*` ops.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/FoldViewsIntoGatherToLDS.h"

#include "IndexEmitter.h"
#include "Plan.h"
#include "TransformExt/Support/Edits.h"
#include "TransformExt/Support/Prefetch.h"
#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::fold_views;

/// Gives the op its new operands. Folds must come in payload order.
static void applyFold(RewriterBase &rewriter, IndexEmitter &emitter,
                      const Fold &fold) {
  emitter.setUser(fold.op);
  SmallVector<Value, 8> operands;
  for (auto [value, index] : fold.operands)
    operands.push_back(value ? value : emitter.emit(index));

  rewriter.modifyOpInPlace(fold.op, [&] {
    fold.op->setOperands(operands);
    TypeSwitch<Operation *>(fold.op)
        .Case<amdgpu::GatherToLDSOp, amdgpu::MakeDmaBaseOp,
              amdgpu::MakeGatherDmaBaseOp>([&](auto op) {
          int32_t rank = cast<MemRefType>(operands[0].getType()).getRank();
          int32_t otherRank = operands.size() - rank - 2;
          op.getProperties().operandSegmentSizes = {1, rank, 1, otherRank};
        });
  });
}

static SmallVector<Operation *> applyFolds(RewriterBase &rewriter,
                                           IndexAlgebra &algebra,
                                           const Targets &targets,
                                           ArrayRef<Fold> folds) {
  SmallVector<Operation *> rewritten;
  if (folds.empty())
    return rewritten;
  IndexEmitter emitter(rewriter, algebra, &targets);
  SmallVector<Value, 8> released;
  for (const Fold &fold : folds) {
    prefetchAhead(folds, rewritten.size());
    released.assign(fold.op->operand_begin(), fold.op->operand_end());
    applyFold(rewriter, emitter, fold);
    rewritten.push_back(fold.op);
    // What a later fold needs is still used by its op. An index may come from a
    // load that is itself folded, and the result must not lose that.
    eraseDeadDefinitions(rewriter, released,
                         llvm::IsaPred<amdgpu::TransposeLoadOp>);
  }
  return rewritten;
}

RewriteResult
transform_ext::foldViewsIntoGatherToLDS(RewriterBase &rewriter,
                                        ArrayRef<Operation *> targetOps,
                                        const RewriteOptions &options) {
  Targets targets(targetOps);
  IndexAlgebra algebra;
  Planner planner(algebra);
  SmallVector<Fold> folds;
  SmallVector<Refusal> refusals;
  targets.walk([&](Operation *op) {
    if (std::optional<Fold> fold = planner.plan(op, refusals))
      folds.push_back(*fold);
  });

  return commit("fold_views_into_gather_to_lds", options, std::move(refusals),
                [&] { return applyFolds(rewriter, algebra, targets, folds); });
}

static LogicalResult foldOneOp(Operation *op, PatternRewriter &rewriter) {
  IndexAlgebra algebra;
  SmallVector<Refusal, 2> refusals;
  std::optional<Fold> fold = Planner(algebra).plan(op, refusals);
  if (!fold)
    return rewriter.notifyMatchFailure(
        op, refusals.empty() ? StringRef("no view") : refusals.front().reason);
  IndexEmitter emitter(rewriter, algebra, /*targets=*/nullptr);
  applyFold(rewriter, emitter, *fold);
  return success();
}

template <typename... OpTys>
static void addPatterns(RewritePatternSet &patterns) {
  (patterns.add(+[](OpTys op, PatternRewriter &rewriter) {
    return foldOneOp(op, rewriter);
  }),
   ...);
}

void transform_ext::populateFoldViewsIntoGatherToLDSPatterns(
    RewritePatternSet &patterns) {
  addPatterns<amdgpu::GatherToLDSOp, amdgpu::TransposeLoadOp,
              amdgpu::MakeDmaBaseOp, amdgpu::MakeGatherDmaBaseOp>(patterns);
}

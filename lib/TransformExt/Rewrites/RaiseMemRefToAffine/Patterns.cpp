//===- Patterns.cpp - Raising one access under a driver -------------------===//
//
// A pattern keeps nothing between matches, so it cannot afford to read the
// function. It takes only the buffers whose own uses show that they have no
// other name.
//
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "TransformExt/Rewrites/RaiseMemRefToAffine.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

/// The longest chain of index arithmetic that a match follows.
static constexpr size_t kMaxDepth = 64;

/// A memref with this many affine accesses has been declared free of aliases
/// that often. Reading on would make a run quadratic.
static constexpr unsigned kEnoughAffineUses = 32;

static bool isOwnBuffer(Value memref) {
  if (Operation *op = memref.getDefiningOp())
    return hasEffect<MemoryEffects::Allocate>(op, memref);
  Block *block = memref.getParentBlock();
  return block->isEntryBlock() &&
         isa<FunctionOpInterface>(block->getParentOp());
}

/// Returns true if `user`, which is no access, gives a memref no other name and
/// changes it only where affine passes notice.
static bool isHarmless(Operation *user, Nesting &nesting) {
  if (llvm::any_of(user->getResultTypes(), llvm::IsaPred<BaseMemRefType>))
    return false;
  if (user->hasTrait<OpTrait::IsTerminator>())
    return !user->getNumSuccessors() &&
           isa<FunctionOpInterface>(user->getParentOp());
  return !user->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
         !(hasUndeclaredEffects(user) &&
           nesting.get(user->getBlock()).outerLoop);
}

static bool hasOnlyPlainUses(Value memref, Nesting &nesting) {
  unsigned numAffine = 0;
  for (Operation *user : memref.getUsers()) {
    std::optional<Access> access = Access::get(user);
    if (access ? access->memref != memref || (access->map && access->vector)
               : !isHarmless(user, nesting))
      return false;
    if (access && access->map && ++numAffine == kEnoughAffineUses)
      break;
  }
  return true;
}

namespace {
template <typename OpTy>
struct RaiseAccess final : OpRewritePattern<OpTy> {
  using OpRewritePattern<OpTy>::OpRewritePattern;

  LogicalResult matchAndRewrite(OpTy op,
                                PatternRewriter &rewriter) const override {
    Plan plan;
    Nesting nesting;
    AffineIndexAnalysis analysis(nesting, kMaxDepth);
    OrRefusal<Step> step =
        Planner(plan, nesting, analysis).planAccess(op, *Access::get(op));
    if (!step)
      return rewriter.notifyMatchFailure(op, step.getRefusal().reason);
    if (!isOwnBuffer(op.getMemref()) ||
        !hasOnlyPlainUses(op.getMemref(), nesting))
      return rewriter.notifyMatchFailure(
          op, "only the whole function can show that the buffer has no alias");
    plan.steps.push_back(*step);
    applyPlan(rewriter, plan);
    return success();
  }
};
} // namespace

void transform_ext::populateRaiseMemRefToAffinePatterns(
    RewritePatternSet &patterns) {
  patterns.getContext()->loadDialect<affine::AffineDialect>();
  patterns.add<RaiseAccess<memref::LoadOp>, RaiseAccess<memref::StoreOp>>(
      patterns.getContext());
}

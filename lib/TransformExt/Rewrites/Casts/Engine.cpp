//===- Engine.cpp - Removing casts that only forget -----------------------===//

#include "Engine.h"

#include "Plan.h"
#include "TransformExt/Support/Edits.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

RewriteResult casts::removeCasts(StringLiteral rewriteName, CastKind &kind,
                                 RewriterBase &rewriter,
                                 ArrayRef<Operation *> targets,
                                 const RewriteOptions &options) {
  FlowGraph graph(kind, targets);
  Inference inference(kind, graph);
  Plan plan = makePlan(kind, graph, inference);
  return commit(rewriteName, options, std::move(plan.refusals), [&] {
    return applyPlan(rewriter, kind, plan, graph.getTargetedOps());
  });
}

/// Lets the op of `use` take the source of `cast`, or says why it cannot.
static std::optional<Refusal> absorbCast(CastKind &kind,
                                         PatternRewriter &rewriter,
                                         OpOperand &use, Operation *cast) {
  Operation *op = use.getOwner();
  Value source = cast->getOperand(0);
  if (std::optional<Refusal> refusal = checkBypass(use, source))
    return refusal;
  Role role = kind.getRole(use);
  Type viewType;
  if (role == Role::View) {
    // In a cycle, the cast could move down forever.
    if (!mayHaveSSADominance(*op->getParentRegion()))
      return Refusal(op, "a view in a graph region is beyond a pattern");
    viewType = kind.inferViewType(use, {source.getType(), cast});
    if (!viewType)
      return kind.refuse(use, role);
  } else if (role == Role::ShapedAccess || role == Role::DeviceAccess) {
    SmallVector<Type> operandTypes(op->getOperandTypes());
    operandTypes[use.getOperandNumber()] = source.getType();
    if (!kind.accepts(op, role, operandTypes))
      return kind.refuse(use, role);
  } else if (role != Role::Access) {
    return Refusal(op, "only accesses and views are local to one op");
  }

  rewriter.modifyOpInPlace(op, [&] { use.set(source); });
  SmallVector<Value> released;
  if (viewType && viewType != getViewResult(use).getType()) {
    OpResult view = getViewResult(use);
    Type declared = view.getType();
    rewriter.modifyOpInPlace(op,
                             [&] { setResultType(view, viewType, released); });
    rewriter.setInsertionPointAfter(op);
    Operation *successor = kind.createCastLike(rewriter, cast, view, declared);
    rewriter.replaceAllUsesExcept(view, successor->getResult(0), successor);
  }
  if (cast->use_empty())
    rewriter.eraseOp(cast);
  eraseDeadDefinitions(rewriter, released);
  return std::nullopt;
}

LogicalResult casts::absorbCasts(CastKind &kind, PatternRewriter &rewriter,
                                 Operation *op) {
  bool hasChanged = false;
  // Retyping a view may remove operands.
  for (unsigned i = 0; i < op->getNumOperands(); ++i) {
    Operation *cast = op->getOperand(i).getDefiningOp();
    if (!cast || !kind.isCandidate(cast) ||
        !kind.onlyForgets(cast, {cast->getOperand(0).getType()}))
      continue;
    if (auto refusal = absorbCast(kind, rewriter, op->getOpOperand(i), cast))
      (void)rewriter.notifyMatchFailure(refusal->loc, refusal->reason);
    else
      hasChanged = true;
  }
  return success(hasChanged);
}

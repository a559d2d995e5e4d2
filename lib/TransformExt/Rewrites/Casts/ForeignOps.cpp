//===- ForeignOps.cpp - Ops that bubble casts down themselves -------------===//

#include "ForeignOps.h"

#include "Probe.h"
#include "TransformExt/Support/Edits.h"
#include "mlir/Interfaces/MemOpInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

/// Returns the last op between `previous` and `op` that could take the place of
/// `op`. The interface returns only values, and a store has none.
static Operation *findSuccessor(Operation *previous, Operation *op) {
  for (Operation *created = op->getPrevNode(); created != previous;
       created = created->getPrevNode())
    if (!isa<MemorySpaceCastOpInterface>(created) &&
        created->getNumResults() == op->getNumResults())
      return created;
  return nullptr;
}

BubbledOp casts::bubbleDownCasts(RewriterBase &rewriter, Operation *op) {
  SmallVector<Value> results(op->getResults());
  // One call may take in only one cast.
  for (unsigned calls = op->getNumOperands(); calls > 0; --calls) {
    auto consumer = dyn_cast_if_present<MemorySpaceCastConsumerOpInterface>(op);
    if (!consumer)
      break;
    Operation *previous = op->getPrevNode();
    rewriter.setInsertionPoint(op);
    FailureOr<std::optional<SmallVector<Value>>> outcome =
        consumer.bubbleDownCasts(rewriter);
    if (failed(outcome))
      break;
    if (!*outcome) {
      rewriter.modifyOpInPlace(op, [] {});
      continue;
    }

    ArrayRef<Value> replacements = **outcome;
    for (Value &result : results)
      if (result.getDefiningOp() == op)
        result = replacements[cast<OpResult>(result).getResultNumber()];
    rewriter.replaceAllOpUsesWith(op, replacements);
    Operation *successor = findSuccessor(previous, op);
    if (successor)
      replaceWithSuccessor(rewriter, op, successor);
    else
      rewriter.eraseOp(op);
    op = successor;
  }
  return {op, std::move(results)};
}

Forecast casts::forecast(const CastKind &kind, Operation *op,
                         ArrayRef<Fact> operands) {
  Probe probe(op);
  IRRewriter rewriter(probe.getOp());
  SmallVector<std::pair<unsigned, Operation *>> casts;
  for (auto [index, fact] : llvm::enumerate(operands)) {
    if (!fact.isPrecise())
      continue;
    Operation *cast = kind.createCastLike(
        rewriter, fact.origin, probe.setOperandType(index, fact.type),
        op->getOperand(index).getType());
    probe.getOp()->setOperand(index, cast->getResult(0));
    casts.emplace_back(index, cast);
  }
  BubbledOp bubbled = bubbleDownCasts(rewriter, probe.getOp());

  Forecast forecast{llvm::SmallBitVector(operands.size()), {}};
  for (auto [index, cast] : casts)
    forecast.takenOperands[index] = cast->use_empty();
  for (Value result : bubbled.results) {
    Fact &fact = forecast.results.emplace_back(Fact{result.getType()});
    // The cast must be a new one, and like one that the op took in.
    Operation *cast = result.getDefiningOp();
    if (!cast || !kind.isCandidate(cast) || !cast->use_empty() ||
        cast->getBlock()->getParent())
      continue;
    for (auto [index, model] : casts)
      if (model->use_empty() && model->getName() == cast->getName())
        fact = {cast->getOperand(0).getType(), operands[index].origin};
  }
  return forecast;
}

//===- Rewrite.cpp - Carrying out a plan ----------------------------------===//
//
// A new loop takes over the block of the old one, so its variables and carried
// values stay the same `Value`s, and nothing in its body is visited.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "TransformExt/Support/Edits.h"
#include "TransformExt/Support/Prefetch.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::affine;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

namespace {
class Raiser {
public:
  Raiser(RewriterBase &rewriter, const Plan &plan)
      : rewriter(rewriter), plan(plan) {}

  /// Replaces the step's op, erases what that leaves dead, and returns the new
  /// op.
  Operation *raise(const Step &step);
  ArrayRef<Value> getNewVariables() const { return newVariables; }

private:
  Value getCurrent(Value planned) const {
    return successors.lookup_or(planned, planned);
  }
  Value getIndex(Value planned);
  SmallVector<Value, 8> getOperands(const BoundMap &map) {
    return llvm::map_to_vector<8>(
        map.operands, [&](Value planned) { return getIndex(planned); });
  }
  Value castToIndex(Value symbol);
  void moveBody(Region &from, Region &to);

  Operation *createAccess(const Step &step);
  Operation *createFor(scf::ForOp loop, const LoopPlan &bounds);
  Operation *createParallel(scf::ParallelOp loop, const LoopPlan &bounds);
  Operation *createIf(scf::IfOp branch, const Step &step);
  SmallVector<Value> addInitialValues(scf::ParallelOp loop, const Step &step,
                                      ValueRange reduced);

  RewriterBase &rewriter;
  const Plan &plan;
  /// What stands for a value of the plan now. The key may be erased.
  DenseMap<Value, Value> successors;
  SmallVector<Value> newVariables;
};
} // namespace

/// Casts `symbol` where it is defined, so that one cast serves all its users.
Value Raiser::castToIndex(Value symbol) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointAfterValue(symbol);
  // The payload, or an earlier run, may have a cast there.
  for (Operation &op : llvm::make_range(rewriter.getInsertionPoint(),
                                        rewriter.getBlock()->end())) {
    if (!isa<arith::IndexCastOp, arith::ConstantOp>(op))
      break;
    if (llvm::equal(op.getOperands(), ValueRange(symbol)) &&
        op.getResult(0).getType().isIndex())
      return op.getResult(0);
  }
  return arith::IndexCastOp::create(rewriter, symbol.getLoc(),
                                    rewriter.getIndexType(), symbol);
}

Value Raiser::getIndex(Value planned) {
  Value operand = getCurrent(planned);
  if (!isa<IndexType>(operand.getType()))
    successors[planned] = operand = castToIndex(operand);
  return operand;
}

/// Does the job of `OpTy::create` in half the time, without an
/// `OperationState` and its attribute dictionary.
template <typename OpTy>
static Operation *createWithMap(RewriterBase &rewriter, Operation *old,
                                ArrayRef<Value> operands, AffineMapAttr map) {
  typename OpTy::Properties properties;
  properties.map = map;
  MLIRContext *context = rewriter.getContext();
  return rewriter.insert(Operation::create(
      old->getLoc(),
      *RegisteredOperationName::lookup(TypeID::get<OpTy>(), context),
      old->getResultTypes(), operands, DictionaryAttr::get(context),
      &properties, /*successors=*/{}, /*numRegions=*/0));
}

Operation *Raiser::createAccess(const Step &step) {
  Operation *op = step.op;
  Access access = *Access::get(op);
  Value memref = step.root ? getCurrent(step.root) : access.memref;
  AffineMapAttr map = step.results.map;
  if (auto prefetch = dyn_cast<memref::PrefetchOp>(op))
    return AffinePrefetchOp::create(
        rewriter, op->getLoc(), memref, getOperands(step.results),
        prefetch.getIsWriteAttr(), prefetch.getLocalityHintAttr(),
        prefetch.getIsDataCacheAttr(), map);

  SmallVector<Value, 8> operands;
  if (access.stored)
    operands.push_back(access.stored);
  operands.push_back(memref);
  for (Value planned : step.results.operands)
    operands.push_back(getIndex(planned));
  auto create = access.vector
                    ? (access.stored ? createWithMap<AffineVectorStoreOp>
                                     : createWithMap<AffineVectorLoadOp>)
                    : (access.stored ? createWithMap<AffineStoreOp>
                                     : createWithMap<AffineLoadOp>);
  return create(rewriter, op, operands, map);
}

/// Puts the block of `from`, with an affine terminator, in place of `to`'s.
void Raiser::moveBody(Region &from, Region &to) {
  if (from.empty())
    return;
  rewriter.eraseBlock(&to.front());
  rewriter.inlineRegionBefore(from, to, to.end());
  Operation *terminator = to.front().getTerminator();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(terminator);
  replaceWithSuccessor(rewriter, terminator,
                       AffineYieldOp::create(rewriter, terminator->getLoc(),
                                             terminator->getOperands()));
}

Operation *Raiser::createFor(scf::ForOp loop, const LoopPlan &bounds) {
  SmallVector<Value, 8> lower = getOperands(bounds.lower.results);
  SmallVector<Value, 8> upper = getOperands(bounds.upper.results);
  auto raised = AffineForOp::create(
      rewriter, loop.getLoc(), lower, bounds.lower.results.map.getValue(),
      upper, bounds.upper.results.map.getValue(), bounds.steps[0],
      loop.getInitArgs(), [](OpBuilder &, Location, Value, ValueRange) {});
  moveBody(loop.getRegion(), raised.getRegion());

  Value variable = raised.getInductionVar();
  newVariables.push_back(variable);
  Type type = variable.getType();
  if (type.isIndex())
    return raised;
  rewriter.modifyOpInPlace(raised,
                           [&] { variable.setType(rewriter.getIndexType()); });
  if (!variable.use_empty()) {
    rewriter.setInsertionPointToStart(raised.getBody());
    auto narrow =
        arith::IndexCastOp::create(rewriter, variable.getLoc(), type, variable);
    rewriter.replaceAllUsesExcept(variable, narrow, narrow);
  }
  return raised;
}

/// Returns one map for each variable.
static SmallVector<AffineMap> getGroupMaps(const LoopBounds &bounds) {
  unsigned start = 0;
  return llvm::map_to_vector(bounds.groups, [&](unsigned size) {
    start += size;
    return bounds.results.map.getValue().getSliceMap(start - size, size);
  });
}

Operation *Raiser::createParallel(scf::ParallelOp loop,
                                  const LoopPlan &bounds) {
  SmallVector<Value, 8> lower = getOperands(bounds.lower.results);
  SmallVector<Value, 8> upper = getOperands(bounds.upper.results);
  auto raised = AffineParallelOp::create(
      rewriter, loop.getLoc(), loop.getResultTypes(), bounds.reductions,
      getGroupMaps(bounds.lower), lower, getGroupMaps(bounds.upper), upper,
      bounds.steps);
  moveBody(loop.getRegion(), raised.getRegion());
  llvm::append_range(newVariables, raised.getIVs());
  return raised;
}

/// `affine.parallel` starts each reduction from its identity.
SmallVector<Value> Raiser::addInitialValues(scf::ParallelOp loop,
                                            const Step &step,
                                            ValueRange reduced) {
  SmallVector<Value> results;
  for (auto [kind, initial, result] :
       llvm::zip_equal(step.loop->reductions, loop.getInitVals(), reduced)) {
    TypedAttr constant;
    bool isIdentity =
        matchPattern(initial, m_Constant(&constant)) &&
        constant == arith::getIdentityValueAttr(kind, result.getType(),
                                                rewriter, loop.getLoc());
    results.push_back(isIdentity
                          ? result
                          : arith::getReductionOp(kind, rewriter, loop.getLoc(),
                                                  initial, result));
  }
  return results;
}

Operation *Raiser::createIf(scf::IfOp branch, const Step &step) {
  AffineMap map = step.results.map.getValue();
  SmallVector<bool> isEquality;
  for (unsigned number : llvm::seq(map.getNumResults()))
    isEquality.push_back(step.equalities >> number & 1);
  auto raised = AffineIfOp::create(
      rewriter, branch.getLoc(), branch.getResultTypes(),
      IntegerSet::get(map.getNumDims(), map.getNumSymbols(), map.getResults(),
                      isEquality),
      getOperands(step.results), !branch.getElseRegion().empty());
  moveBody(branch.getThenRegion(), raised.getThenRegion());
  moveBody(branch.getElseRegion(), raised.getElseRegion());
  return raised;
}

Operation *Raiser::raise(const Step &step) {
  Operation *op = step.op, *raised = nullptr;
  rewriter.setInsertionPoint(op);
  if (auto loop = dyn_cast<scf::ForOp>(op))
    raised = createFor(loop, *step.loop);
  else if (auto parallel = dyn_cast<scf::ParallelOp>(op))
    raised = createParallel(parallel, *step.loop);
  else if (auto branch = dyn_cast<scf::IfOp>(op))
    raised = createIf(branch, step);
  else
    raised = createAccess(step);

  ValueRange results = raised->getResults();
  SmallVector<Value> totals;
  if (auto parallel = dyn_cast<scf::ParallelOp>(op)) {
    results = totals = addInitialValues(parallel, step, results);
    rewriter.replaceAllOpUsesWith(op, results);
  }
  for (OpResult old : op->getResults())
    if (plan.heldResults.contains(old))
      successors[old] = results[old.getResultNumber()];

  // In unreachable code, an op may use its own result.
  SmallVector<Value, 8> released;
  for (Value operand : op->getOperands())
    if (Operation *definition = operand.getDefiningOp();
        definition && definition != op)
      released.push_back(operand);
  replaceWithSuccessor(rewriter, op, raised);
  // The steps to come still use their symbols through their old operands, so
  // none of those can die here. An unused load is a step or a result itself.
  eraseDeadDefinitions(rewriter, released, [](Operation *dead) {
    return Access::get(dead).has_value();
  });
  return raised;
}

SmallVector<Operation *> raising::applyPlan(RewriterBase &rewriter,
                                            const Plan &plan) {
  OpBuilder::InsertionGuard guard(rewriter);
  SmallVector<Value> hoisted;
  for (auto [op, anchor] : plan.hoists) {
    rewriter.moveOpBefore(op, anchor);
    llvm::append_range(hoisted, op->getResults());
  }

  Raiser raiser(rewriter, plan);
  SmallVector<Operation *> raised;
  raised.reserve(plan.steps.size());
  for (const Step &step : plan.steps) {
    prefetchAhead(ArrayRef(plan.steps), raised.size());
    raised.push_back(raiser.raise(step));
    if (plan.hasRemainders)
      hideRemainders(rewriter, raised.back());
  }
  turnSymbolsIntoDims(rewriter, raiser.getNewVariables(), hoisted);
  return raised;
}

//===- Rewrite.cpp - The edits that promote some tensors ------------------===//

#include "Plan.h"
#include "Sizes.h"
#include "TransformExt/Support/Edits.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/DenseSet.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::promotion;

namespace {
class Promoter {
public:
  Promoter(RewriterBase &rewriter, Plan &plan,
           const PromoteTensorOptions &options)
      : rewriter(rewriter), plan(plan), options(options) {}

  SmallVector<Operation *> run();

private:
  Value promote(const Promotion &promotion, ArrayRef<OpOperand *> uses,
                ArrayRef<Exit> exits);
  Value allocate(Value like, RankedTensorType type, Location loc);
  Value copy(Value source, Value destination, bool useLinalg);
  Value fill(Operation *model, Value destination);
  void leave(ArrayRef<Exit> exits);
  Value getOriginal(Value anchor);
  void setUse(OpOperand &use, Value value);
  void eraseDeadOps();

  RewriterBase &rewriter;
  Plan &plan;
  const PromoteTensorOptions &options;

  SmallVector<Operation *> allocations;
  /// For each anchor, the same part of the original buffer.
  DenseMap<Value, Value> originals;
  /// Given values that lost all their uses, each with its promoted value.
  SmallVector<std::pair<Value, Value>> replaced;
  SmallVector<Value> released;
};
} // namespace

void Promoter::setUse(OpOperand &use, Value value) {
  rewriter.modifyOpInPlace(use.getOwner(), [&] { use.set(value); });
}

/// Allocates a tensor of `type`; returns the part that has the sizes of `like`.
Value Promoter::allocate(Value like, RankedTensorType type, Location loc) {
  auto likeType = cast<RankedTensorType>(like.getType());
  SmallVector<Value> sizes;
  for (unsigned dim : llvm::seq<unsigned>(likeType.getRank())) {
    if (!likeType.isDynamicDim(dim))
      continue;
    Value size = getSizeOperand(like, dim);
    sizes.push_back(size ? size
                         : tensor::DimOp::create(rewriter, loc, like, dim));
  }

  auto allocation = bufferization::AllocTensorOp::create(
      rewriter, loc, type, type == likeType ? ValueRange(sizes) : ValueRange(),
      /*copy=*/Value(), /*size_hint=*/Value(), options.memorySpace);
  allocations.push_back(allocation);
  if (type == likeType)
    return allocation;

  SmallVector<int64_t> offsets(type.getRank(), 0), strides(type.getRank(), 1);
  return tensor::ExtractSliceOp::create(rewriter, loc, likeType, allocation,
                                        ValueRange(), sizes, ValueRange(),
                                        offsets, likeType.getShape(), strides);
}

Value Promoter::copy(Value source, Value destination, bool useLinalg) {
  Location loc = source.getLoc();
  if (useLinalg)
    return linalg::CopyOp::create(rewriter, loc, source, destination)
        .getResult(0);
  return bufferization::MaterializeInDestinationOp::create(rewriter, loc,
                                                           source, destination)
      .getResult();
}

/// Fills `destination` as the `linalg.fill` `model` fills its own.
Value Promoter::fill(Operation *model, Value destination) {
  auto op = cast<linalg::FillOp>(model->clone());
  op.getDpsInitOperand(0)->set(destination);
  op.getResult(0).setType(destination.getType());
  return rewriter.insert(op)->getResult(0);
}

Value Promoter::promote(const Promotion &promotion, ArrayRef<OpOperand *> uses,
                        ArrayRef<Exit> exits) {
  Value value = plan.values[promotion.index];
  // A fill that nothing else needs is bypassed: its init stands for the buffer.
  auto ownFill =
      promotion.keepsOriginal ? nullptr : value.getDefiningOp<linalg::FillOp>();
  Value original = ownFill ? ownFill.getDpsInitOperand(0)->get() : value;
  if (ownFill)
    rewriter.setInsertionPoint(ownFill);
  else
    rewriter.setInsertionPointAfterValue(value);
  Value promoted = allocate(original, promotion.allocationType, value.getLoc());

  if (ownFill && promotion.fill) {
    setUse(*ownFill.getDpsInitOperand(0), promoted);
    released.push_back(original);
    promoted = value;
  } else {
    if (promotion.fill)
      promoted = fill(promotion.fill, promoted);
    else if (promotion.needsCopy)
      promoted = copy(value, promoted, options.linalgCopy);
    for (OpOperand *use : uses)
      setUse(*use, promoted);
  }

  if (!exits.empty())
    originals[value] = original;
  while (!exits.empty()) {
    Value tensor = exits.front().use->get();
    ArrayRef<Exit> group = exits.take_while(
        [&](const Exit &exit) { return exit.use->get() == tensor; });
    exits = exits.drop_front(group.size());
    leave(group);
  }

  if (value.use_empty() && !options.keepGivenValues)
    replaced.emplace_back(value, promoted);
  return promoted;
}

/// Repeats on the original buffer the views that lead to `anchor`.
Value Promoter::getOriginal(Value anchor) {
  SmallVector<Value> views;
  for (; !originals.contains(anchor); anchor = plan.parentAnchors.at(anchor))
    views.push_back(anchor);
  Value original = originals.at(anchor);
  for (Value view : llvm::reverse(views)) {
    rewriter.setInsertionPoint(view.getDefiningOp());
    Operation *clone = rewriter.clone(*view.getDefiningOp());
    setUse(clone->getOpOperand(0), original);
    original = originals[view] = clone->getResult(0);
  }
  return original;
}

/// Returns true if `use` yields the next value of the loop-carried `tensor`,
/// whose old elements are then no longer needed.
static bool replacesLoopCarried(OpOperand &use, Value tensor) {
  auto yield = dyn_cast<scf::YieldOp>(use.getOwner());
  auto loop = yield ? dyn_cast<scf::ForOp>(yield->getParentOp()) : nullptr;
  return loop && loop.getRegionIterArg(use.getOperandNumber()) == tensor &&
         !llvm::is_contained(tensor.getUsers(), yield);
}

/// Gives the `exits` of one tensor its elements in the original buffer.
void Promoter::leave(ArrayRef<Exit> exits) {
  Value result = getOriginal(exits.front().anchor);
  if (exits.front().needsCopy) {
    OpOperand &use = *exits.front().use;
    // A `linalg.copy` gets a new buffer if the original is read-only or still
    // needed, where `materialize_in_destination` would fail to bufferize. That
    // one serves where it cannot fail, since no later fold removes it.
    bool isInPlace = exits.size() == 1 && replacesLoopCarried(use, result);
    if (isInPlace)
      rewriter.setInsertionPoint(use.getOwner());
    else
      rewriter.setInsertionPointAfterValue(use.get());
    result = copy(use.get(), result, options.linalgCopy || !isInPlace);
  }
  for (const Exit &exit : exits)
    setUse(*exit.use, result);
}

void Promoter::eraseDeadOps() {
  for (auto [value, replacement] : replaced) {
    Operation *op = value.getDefiningOp();
    if (!op || op->getNumResults() != 1 || !isOpTriviallyDead(op) ||
        (op->getNumRegions() != 0 && !isa<linalg::FillOp>(op)))
      continue;
    llvm::append_range(released, op->getOperands());
    if (isa<tensor::EmptyOp>(op))
      replaceWithSuccessor(rewriter, op, replacement.getDefiningOp());
    else
      rewriter.replaceOp(op, replacement);
  }
  if (released.empty())
    return;
  DenseSet<Value> results(llvm::from_range, plan.values);
  eraseDeadDefinitions(rewriter, released, [&](Operation *op) {
    return llvm::any_of(op->getResults(),
                        [&](Value value) { return results.contains(value); });
  });
}

SmallVector<Operation *> Promoter::run() {
  OpBuilder::InsertionGuard guard(rewriter);
  allocations.reserve(plan.promotions.size());
  ArrayRef<OpOperand *> uses = plan.movedUses;
  ArrayRef<Exit> exits = plan.exits;
  for (const Promotion &promotion : plan.promotions) {
    plan.values[promotion.index] =
        promote(promotion, uses.take_front(promotion.numMovedUses),
                exits.take_front(promotion.numExits));
    uses = uses.drop_front(promotion.numMovedUses);
    exits = exits.drop_front(promotion.numExits);
  }
  eraseDeadOps();
  return std::move(allocations);
}

SmallVector<Operation *>
promotion::applyPlan(RewriterBase &rewriter, Plan &plan,
                     const PromoteTensorOptions &options) {
  return Promoter(rewriter, plan, options).run();
}

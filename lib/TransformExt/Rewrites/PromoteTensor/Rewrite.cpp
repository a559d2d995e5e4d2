//===- Rewrite.cpp - The edits that promote some tensors ------------------===//

#include "Plan.h"
#include "Prefetch.h"
#include "Sizes.h"
#include "Structured.h"
#include "TransformExt/Support/Edits.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::promotion;
using bufferization::AllocTensorOp;
using bufferization::MaterializeInDestinationOp;

namespace {
class Promoter {
public:
  Promoter(RewriterBase &rewriter, Plan &plan,
           const PromoteTensorOptions &options)
      : rewriter(rewriter), plan(plan), options(options) {}

  SmallVector<Operation *> run();

private:
  using AnchorMap = llvm::SmallDenseMap<Value, Value>;

  Value promote(const Promotion &promotion, ArrayRef<OpOperand *> uses,
                ArrayRef<Exit> exits);
  Value allocate(Value like, RankedTensorType type, Attribute space,
                 Location loc);
  Value createAllocation(RankedTensorType type, ValueRange sizes,
                         Attribute space, Location loc);
  Value create(OperationName name, Location loc, Type type, ValueRange operands,
               OpaqueProperties properties);
  Value copy(Value source, Value destination, bool useLinalg);
  Value fill(Operation *model, Value destination);
  void leave(ArrayRef<Exit> exits, Value value, Value original);
  Value getOriginal(Value anchor, AnchorMap &originals);
  Value copyBack(ArrayRef<Exit> exits, Value original);
  Value copyToSpare(Value tensor, Attribute space);
  void setUse(OpOperand &use, Value value);
  void eraseDeadOps();

  RewriterBase &rewriter;
  Plan &plan;
  const PromoteTensorOptions &options;
  OperationName allocationName{AllocTensorOp::getOperationName(),
                               rewriter.getContext()};
  OperationName materializeName{MaterializeInDestinationOp::getOperationName(),
                                rewriter.getContext()};
  DictionaryAttr noAttributes = rewriter.getDictionaryAttr({});

  SmallVector<Operation *> allocations;
  /// Given values that lost all their uses, each with its promoted value.
  SmallVector<std::pair<Value, Value>> replaced;
  SmallVector<Value> released;
  /// Fills that were repeated for a view of their result.
  SetVector<Operation *> viewedFills;
};
} // namespace

void Promoter::setUse(OpOperand &use, Value value) {
  rewriter.modifyOpInPlace(use.getOwner(), [&] { use.set(value); });
}

/// Creates an op with one result, in half the time of an op's own builder.
Value Promoter::create(OperationName name, Location loc, Type type,
                       ValueRange operands, OpaqueProperties properties) {
  Operation *op =
      Operation::create(loc, name, type, operands, noAttributes, properties,
                        /*successors=*/{}, /*numRegions=*/0);
  return rewriter.insert(op)->getResult(0);
}

Value Promoter::createAllocation(RankedTensorType type, ValueRange sizes,
                                 Attribute space, Location loc) {
  AllocTensorOp::Properties properties{
      space, {static_cast<int32_t>(sizes.size()), 0, 0}};
  Value allocation = create(allocationName, loc, type, sizes, &properties);
  allocations.push_back(allocation.getDefiningOp());
  return allocation;
}

/// Allocates a tensor of `type`; returns the part that has the sizes of `like`.
Value Promoter::allocate(Value like, RankedTensorType type, Attribute space,
                         Location loc) {
  auto likeType = cast<RankedTensorType>(like.getType());
  bool isExact = type == likeType;
  // Canonicalization drops the space of an allocation whose sizes it folds.
  RankedTensorType exactType = isExact ? getSharpestType(like) : likeType;
  SmallVector<Value> sizes;
  for (unsigned dim : llvm::seq<unsigned>(exactType.getRank())) {
    if (!exactType.isDynamicDim(dim))
      continue;
    Value size = getSizeOperand(like, dim);
    sizes.push_back(size ? size
                         : tensor::DimOp::create(rewriter, loc, like, dim));
  }

  if (isExact) {
    Value allocation = createAllocation(exactType, sizes, space, loc);
    if (exactType == likeType)
      return allocation;
    return tensor::CastOp::create(rewriter, loc, likeType, allocation);
  }
  Value allocation = createAllocation(type, /*sizes=*/{}, space, loc);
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
  return create(materializeName, loc, destination.getType(),
                {source, destination}, /*properties=*/nullptr);
}

/// Fills `destination` as the `linalg.fill` `model` fills its own.
Value Promoter::fill(Operation *model, Value destination) {
  Operation *op = model->clone();
  getStructuredInit(op->getOpResult(0)).set(destination);
  op->getResult(0).setType(destination.getType());
  return rewriter.insert(op)->getResult(0);
}

Value Promoter::promote(const Promotion &promotion, ArrayRef<OpOperand *> uses,
                        ArrayRef<Exit> exits) {
  Value value = plan.values[promotion.index];
  // A fill that nothing else needs is bypassed: its init stands for the buffer.
  OpOperand *fillInit = nullptr;
  if (!promotion.keepsOriginal && value.getDefiningOp<linalg::FillOp>())
    fillInit = &getStructuredInit(cast<OpResult>(value));
  Value original = fillInit ? fillInit->get() : value;
  if (fillInit)
    rewriter.setInsertionPoint(fillInit->getOwner());
  else
    rewriter.setInsertionPointAfterValue(value);
  Value promoted = allocate(original, promotion.allocationType,
                            options.memorySpace, value.getLoc());
  if (fillInit && promotion.fill) {
    setUse(*fillInit, promoted);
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

  if (promotion.fill && promotion.fill != value.getDefiningOp())
    viewedFills.insert(promotion.fill);
  if (!exits.empty())
    leave(exits, value, original);
  if (value.use_empty() && !options.keepGivenValues)
    replaced.emplace_back(value, promoted);
  return promoted;
}

/// Returns the part of the original buffer that `anchor` stands for. It repeats
/// the views that lead there from an anchor in `originals`, and records them.
Value Promoter::getOriginal(Value anchor, AnchorMap &originals) {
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

/// Copies the one tensor that `exits` use into `original`.
Value Promoter::copyBack(ArrayRef<Exit> exits, Value original) {
  OpOperand &use = *exits.front().use;
  // No fold removes `materialize_in_destination`, but it fails to bufferize if
  // the original is read-only or still needed. `linalg.copy` gets a new buffer.
  if (exits.size() == 1 && replacesLoopCarried(use, original)) {
    rewriter.setInsertionPoint(use.getOwner());
    return copy(use.get(), original, options.linalgCopy);
  }
  rewriter.setInsertionPointAfterValue(use.get());
  return copy(use.get(), original, /*useLinalg=*/true);
}

/// Copies `tensor` to a new buffer in `space`.
Value Promoter::copyToSpare(Value tensor, Attribute space) {
  rewriter.setInsertionPointAfterValue(tensor);
  Value spare = allocate(tensor, cast<RankedTensorType>(tensor.getType()),
                         space, tensor.getLoc());
  return copy(tensor, spare, /*useLinalg=*/true);
}

/// Gives the `exits` of the given `value` their tensors in the buffer of
/// `original`.
void Promoter::leave(ArrayRef<Exit> exits, Value value, Value original) {
  AnchorMap originals = {{value, original}};
  while (!exits.empty()) {
    const Exit &first = exits.front();
    ArrayRef<Exit> group = exits.take_while(
        [&](const Exit &exit) { return exit.use->get() == first.use->get(); });
    exits = exits.drop_front(group.size());

    Value result = first.anchor ? getOriginal(first.anchor, originals)
                                : copyToSpare(first.use->get(), first.space);
    if (first.anchor && first.needsCopy)
      result = copyBack(group, result);
    for (const Exit &exit : group)
      setUse(*exit.use, result);
  }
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
  auto isResult = [&](Operation *op) {
    return llvm::any_of(op->getResults(),
                        [&](Value value) { return results.contains(value); });
  };
  eraseDeadDefinitions(rewriter, released, isResult);

  // That stops at ops with regions.
  released.clear();
  for (Operation *op : viewedFills) {
    if (!op->use_empty() || isResult(op))
      continue;
    llvm::append_range(released, op->getOperands());
    rewriter.eraseOp(op);
  }
  eraseDeadDefinitions(rewriter, released, isResult);
}

SmallVector<Operation *> Promoter::run() {
  OpBuilder::InsertionGuard guard(rewriter);
  allocations.reserve(plan.promotions.size());
  ArrayRef<OpOperand *> uses = plan.movedUses;
  ArrayRef<Exit> exits = plan.exits;
  for (const Promotion &promotion : plan.promotions) {
    prefetchAfter(plan.values, promotion.index, /*withBodies=*/false);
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

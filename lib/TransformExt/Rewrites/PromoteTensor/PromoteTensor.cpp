//===- PromoteTensor.cpp - Give tensors a buffer of their own -------------===//
//
// Tensors are values, so a use may take any tensor with the same elements, and
// elements that no use observes may differ. That makes it sound to move uses to
// a copy, and to omit the copy when every path from the new allocation reads
// only the shape or overwrites everything first.
//
// The rest is about bufferization, which gives one buffer to a chain of writes
// and views, so that a promotion moves the whole chain to the new space. Some
// uses cannot follow: they name the buffer (a deallocation, a destination) or
// fix its type (a call, a return, a merge with another buffer). Each of these
// gets a tensor in the buffer that it had before: the original if nothing was
// written on the way, and otherwise a copy back into the original. What lies
// beyond such a use is thus bufferized as it was. If the original may be freed,
// or a loop needs it for another tensor, a spare buffer takes the copy.
//
// Where it stops: an overwrite is proved for one op or one tiled loop nest at a
// time, so the copy stays if other partial writes cover the tensor together.
// Functions are not entered, and block arguments other than those of loops keep
// their space.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/PromoteTensor.h"

#include "Flow.h"
#include "Origin.h"
#include "Plan.h"
#include "Prefetch.h"
#include "Sizes.h"
#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::promotion;

/// Returns why `value` cannot have an allocation, or nothing.
static StringRef findObstacle(Value value) {
  if (isa<UnrankedTensorType>(value.getType()))
    return "an unranked tensor cannot be allocated";
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type)
    return "the value is not a tensor";
  if (isa_and_present<sparse_tensor::SparseTensorEncodingAttr>(
          type.getEncoding()))
    return "a sparse tensor has no single buffer to promote";

  Operation *op = value.getDefiningOp();
  if (op && isa_and_present<vector::MaskOp>(op->getParentOp()))
    return "the tensor is defined inside vector.mask, which holds only one op; "
           "promote the result of the mask";
  if (op && op->getNumSuccessors() != 0)
    return "the tensor is defined by a branch, which no op can follow";
  return "";
}

namespace {
class Planner {
public:
  Planner(ArrayRef<Value> values, const PromoteTensorOptions &options);

  Plan plan;
  /// For each given value, its position in `plan.values`.
  SmallVector<unsigned> positions;
  SmallVector<Refusal> refusedValues, keptUses;

private:
  void planValues();
  void planValue(unsigned index, const Origin &origin, Flow &flow);
  void planUses(Promotion &promotion, const Flow &flow);
  void settleGivenValues(const Flow &flow);
  void reportKept(const Flow::Edge &edge);
  void planExits(Promotion &promotion, const Flow &flow, const Flow::Node &node,
                 const Origin &origin);
  bool needsSpareBuffer(const Flow &flow, const Flow::Node &node,
                        Value carrier);

  const PromoteTensorOptions &options;
  DenseMap<Value, unsigned> indices;
  /// The values that the promotion of an earlier tensor has dealt with.
  BitVector isSettled;
  YieldedChains yieldedChains;
  Deallocations deallocations;
};
} // namespace

Planner::Planner(ArrayRef<Value> values, const PromoteTensorOptions &options)
    : options(options), indices(values.size()) {
  positions.reserve(values.size());
  plan.values.reserve(values.size());
  plan.promotions.reserve(values.size());
  plan.movedUses.reserve(values.size());
  for (Value value : values) {
    auto [entry, isNew] = indices.try_emplace(value, plan.values.size());
    if (isNew)
      plan.values.push_back(value);
    positions.push_back(entry->second);
  }
  isSettled.resize(plan.values.size());
  planValues();
}

void Planner::planValues() {
  auto isGiven = [&](Value value) { return indices.contains(value); };
  std::optional<Targets> users;
  if (options.users)
    users.emplace(*options.users);
  Origins origins(options.memorySpace, isGiven);
  Flow flow(origins, users ? &*users : nullptr);

  // A value waits for those whose promotion may take it along.
  SmallVector<std::pair<unsigned, Origin>> waiting;
  for (auto [index, value] : llvm::enumerate(plan.values)) {
    prefetchAfter(plan.values, index, /*withBodies=*/true);
    if (StringRef obstacle = findObstacle(value); !obstacle.empty()) {
      refusedValues.emplace_back(value.getLoc(), obstacle);
      continue;
    }
    Origin origin = origins.get(value);
    if (origin.numGivenAncestors == 0)
      planValue(index, origin, flow);
    else
      waiting.emplace_back(index, origin);
  }
  llvm::sort(waiting, [](const auto &lhs, const auto &rhs) {
    return std::tie(lhs.second.numGivenAncestors, lhs.first) <
           std::tie(rhs.second.numGivenAncestors, rhs.first);
  });
  for (auto &[index, origin] : waiting)
    planValue(index, origin, flow);
}

void Planner::planValue(unsigned index, const Origin &origin, Flow &flow) {
  if (origin.isInSpace || isSettled[index])
    return;
  Value value = plan.values[index];
  flow.trace(value);

  Promotion promotion{index};
  planUses(promotion, flow);
  settleGivenValues(flow);
  if (promotion.numMovedUses == 0) {
    if (Value copy = flow.getEarlierCopy())
      plan.values[index] = copy;
    else if (flow.getNodes().front().numEdges == 0)
      keptUses.emplace_back(value.getLoc(),
                            options.users
                                ? "none of the given ops uses the tensor"
                                : "nothing uses the tensor");
    return;
  }

  for (const Flow::Node &node : flow.getNodes().drop_front())
    if (node.isPromoted)
      planExits(promotion, flow, node, origin);

  if (!origin.isUndefined && flow.observesOldContents()) {
    promotion.fill = origin.fill;
    promotion.needsCopy = !origin.fill;
  }

  promotion.allocationType = cast<RankedTensorType>(value.getType());
  if (options.staticBound) {
    OrRefusal<RankedTensorType> type = getBoundingType(value);
    if (!type)
      return refusedValues.push_back(type.takeRefusal());
    promotion.allocationType = *type;
  }
  plan.promotions.push_back(promotion);
}

/// Decides which uses of the given value itself move.
void Planner::planUses(Promotion &promotion, const Flow &flow) {
  const Flow::Node &node = flow.getNodes().front();
  for (const Flow::Edge &edge : flow.getUses(node)) {
    if (!edge.leaves()) {
      plan.movedUses.push_back(edge.use);
      ++promotion.numMovedUses;
    } else {
      reportKept(edge);
    }
  }
  promotion.keepsOriginal = !node.value.hasNUses(promotion.numMovedUses);
}

/// Notes the other given values that `flow` decides about.
void Planner::settleGivenValues(const Flow &flow) {
  for (const Flow::Node &node : flow.getNodes().drop_front()) {
    auto given = indices.find(node.value);
    if (given == indices.end())
      continue;
    isSettled.set(given->second);
    if (!node.isPromoted)
      reportKept(flow.getUses(node).front());
  }
}

void Planner::reportKept(const Flow::Edge &edge) {
  if (!edge.role.reason.empty())
    keptUses.emplace_back(edge.use->getOwner(), edge.role.reason);
}

/// Returns true if the original buffer cannot take a copy of `node`.
bool Planner::needsSpareBuffer(const Flow &flow, const Flow::Node &node,
                               Value carrier) {
  if (carrier && llvm::any_of(flow.getUses(node), [&](const Flow::Edge &edge) {
        return edge.leaves() && yieldedChains.contains(*edge.use, carrier);
      }))
    return false;
  // One-Shot Bufferize does not see a deallocation as a conflict. It also gives
  // a contested buffer to the op that asks last, and a loop fails unless that
  // leads to its yield.
  Deallocations::Kind freed = deallocations.get(node.value);
  return freed == Deallocations::OfOther ||
         (freed == Deallocations::None && carrier);
}

void Planner::planExits(Promotion &promotion, const Flow &flow,
                        const Flow::Node &node, const Origin &origin) {
  std::optional<bool> isSpare;
  for (const Flow::Edge &edge : flow.getUses(node)) {
    if (!edge.leaves())
      continue;
    if (!isSpare)
      isSpare = node.mayBeNew && needsSpareBuffer(flow, node, origin.carrier);
    const Flow::Node *anchor = &flow.getNodes()[node.anchor];
    plan.exits.push_back({edge.use, *isSpare ? nullptr : anchor->value,
                          node.mayBeNew, origin.space});
    ++promotion.numExits;
    promotion.keepsOriginal |= !node.mayBeNew;

    while (anchor->anchor != 0) {
      const Flow::Node &parent = flow.getParentAnchor(*anchor);
      if (!plan.parentAnchors.try_emplace(anchor->value, parent.value).second)
        break;
      anchor = &parent;
    }
  }
}

PromoteTensorResult
transform_ext::promoteTensor(RewriterBase &rewriter, ArrayRef<Value> values,
                             const PromoteTensorOptions &options) {
  Planner planner(values, options);
  bool isRefused = !planner.refusedValues.empty();
  RewriteResult result =
      commit("promote_tensor", {options.requireAll || isRefused},
             std::move(isRefused ? planner.refusedValues : planner.keptUses),
             [&] { return applyPlan(rewriter, planner.plan, options); });
  if (failed(result.status))
    return {{}, std::move(result.refusals), failure()};
  return {llvm::map_to_vector(
              planner.positions,
              [&](unsigned index) { return planner.plan.values[index]; }),
          std::move(result.refusals), success()};
}

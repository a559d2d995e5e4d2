//===- Flow.cpp - Where a promoted buffer goes ----------------------------===//
//
// The buffer passes through writes and views. It passes through a junction only
// if it reaches all sources, each as the same part of the buffer. A loop is
// entered in the hope that its yield is reached too; if not, the search is
// repeated without that loop.
//
//===----------------------------------------------------------------------===//

#include "Flow.h"

#include "Junction.h"
#include "Tiles.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::transform_ext::promotion;

void Flow::trace(Value tensor) {
  do
    explore(tensor);
  while (rejectOpenLoops());
  settleExits();
}

void Flow::explore(Value tensor) {
  nodes.assign(1, {tensor, /*anchor=*/0, /*mayBeOld=*/true});
  edges.clear();
  junctions.clear();
  coveringUses.clear();
  earlierCopy = nullptr;
  yieldsOldContents = false;

  for (unsigned index = 0; index < nodes.size(); ++index) {
    nodes[index].firstEdge = edges.size();
    for (OpOperand &use : nodes[index].value.getUses())
      follow(use, index);
    nodes[index].numEdges = edges.size() - nodes[index].firstEdge;
  }
}

void Flow::follow(OpOperand &use, unsigned from) {
  Node node = nodes[from];
  bool isEarlier = !node.mayBeNew && isFromEarlierPromotion(use, from == 0);
  if (from == 0 && users && !users->contains(use.getOwner()))
    return;

  Role role = isEarlier ? Role{Role::Fixed} : getRole(use);
  if (role.result == nodes.front().value)
    role = {Role::Fixed, nullptr, "the tensor is computed from itself"};
  else if (role.kind != Role::Join && coveringUses.contains(&use))
    role.kind = Role::Overwrite;
  else if (role.kind == Role::SharedOutput)
    role.kind = from == 0 ? Role::Fixed : Role::Read;
  edges.push_back({&use, from, role});

  if (role.kind == Role::Join) {
    join(use, node);
  } else if (role.kind == Role::View) {
    unsigned anchor = nodes.size();
    nodes.push_back({role.result, anchor, node.mayBeOld, node.mayBeNew});
    nodes.back().definition = edges.size() - 1;
  } else if (role.result) {
    // An update counts as a read, so the old elements need no more tracking.
    nodes.push_back(
        {role.result, node.anchor, /*mayBeOld=*/false, /*mayBeNew=*/true});
  }
}

void Flow::join(OpOperand &use, Node from) {
  Junction junction = *Junction::fedBy(use);
  Value result = junction.getResult();
  // A copy back needs the anchor, so that must be visible after the junction.
  Value anchor = nodes[from.anchor].value;
  if (anchor.getParentBlock()->getParentOp() == junction.getOp() ||
      rejectedLoops.contains(result) || result == nodes.front().value)
    return;
  Arrivals &arrivals =
      junctions.try_emplace(result, Arrivals{{result, from.anchor}})
          .first->second;
  if (arrivals.result.anchor != from.anchor)
    return;

  if (junction.isInit(use)) {
    // The body is not known yet, so it counts as a write.
    from.mayBeNew = true;
    for (Value argument : junction.getArguments())
      nodes.push_back({argument, from.anchor, from.mayBeOld, from.mayBeNew});
    arrivals.isEntered = true;
    arrivals.initMayBeOld = from.mayBeOld;
    if (from.mayBeOld)
      coveringUses.insert_range(findCoveringNest(use));
    from.mayBeOld &= !coveringUses.contains(&use) && junction.mayReturnInit();
  }
  arrivals.result.mayBeOld |= from.mayBeOld;
  arrivals.result.mayBeNew |= from.mayBeNew;

  if (++arrivals.count != junction.getNumSources())
    return;
  arrivals.isComplete = true;
  nodes.push_back(arrivals.result);
  // The arguments were described before the yielded value was known.
  yieldsOldContents |=
      arrivals.isEntered && !arrivals.initMayBeOld && arrivals.result.mayBeOld;
}

/// Returns true if `use` copies to or from the memory space, or sizes a buffer
/// there. Leaving these alone is what makes a second run change nothing.
bool Flow::isFromEarlierPromotion(OpOperand &use, bool isFirstNode) {
  Operation *user = use.getOwner();
  auto isInSpace = [&](Value tensor) { return origins.get(tensor).isInSpace; };
  if (isa<tensor::DimOp>(user)) {
    Operation *sized = user->hasOneUse() ? *user->user_begin() : nullptr;
    return isFirstNode &&
           isa_and_present<bufferization::AllocTensorOp,
                           tensor::ExtractSliceOp>(sized) &&
           isInSpace(sized->getResult(0));
  }
  if (!isa<bufferization::MaterializeInDestinationOp, linalg::CopyOp>(user) ||
      user->getNumResults() != 1)
    return false;

  Value copy = user->getResult(0);
  if (use.getOperandNumber() == 0) {
    if (!isFirstNode || copy.getType() != use.get().getType() ||
        !isInSpace(copy))
      return false;
    earlierCopy = copy;
    return true;
  }
  return isa<TensorType>(user->getOperand(0).getType()) &&
         isInSpace(user->getOperand(0)) &&
         llvm::all_of(copy.getUses(), [](OpOperand &next) {
           Role::Kind kind = getRole(next).kind;
           return kind == Role::Fixed || kind == Role::Join ||
                  kind == Role::View || kind == Role::WholeSource;
         });
}

/// Rejects the loops that were entered in vain. Returns true if there are any.
bool Flow::rejectOpenLoops() {
  size_t numRejected = rejectedLoops.size();
  for (auto &[result, arrivals] : junctions)
    if (arrivals.isEntered && !arrivals.isComplete)
      rejectedLoops.insert(result);
  return rejectedLoops.size() != numRejected;
}

/// Marks the uses at which the buffer stops: the sources of a junction that it
/// does not pass, those that replace a tensor in another buffer, and the views
/// that lead only to such uses.
void Flow::settleExits() {
  llvm::SmallPtrSet<OpOperand *, 4> moved;
  for (Edge &edge : edges) {
    if (edge.role.kind == Role::Join &&
        !junctions.lookup(Junction::fedBy(*edge.use)->getResult()).isComplete)
      edge.role.kind = Role::Fixed;
    if (edge.role.kind != Role::WholeSource)
      continue;
    if (moved.empty())
      for (const Edge &other : edges)
        if (!other.leaves())
          moved.insert(other.use);
    bool stays = moved.contains(&edge.use->getOwner()->getOpOperand(1));
    edge.role.kind = stays ? Role::Read : Role::Fixed;
  }

  for (unsigned index = nodes.size() - 1; index != 0; --index) {
    Node &node = nodes[index];
    ArrayRef<Edge> uses = getUses(node);
    if (node.anchor != index || uses.empty() ||
        !llvm::all_of(uses, [](const Edge &edge) { return edge.leaves(); }))
      continue;
    node.isPromoted = false;
    edges[node.definition].role = uses.front().role;
  }
}

bool Flow::observesOldContents() const {
  return yieldsOldContents || llvm::any_of(edges, [&](const Edge &edge) {
           const Node &node = nodes[edge.node];
           // What leaves unwritten is taken from the original, not copied back.
           return node.mayBeOld && (edge.role.kind == Role::Read ||
                                    edge.role.kind == Role::Update ||
                                    (edge.leaves() && node.mayBeNew));
         });
}

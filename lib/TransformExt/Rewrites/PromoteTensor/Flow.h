//===- Flow.h - Where a promoted buffer goes --------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_FLOW_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_FLOW_H

#include "Origin.h"
#include "Role.h"
#include "TransformExt/Support/Targets.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mlir::transform_ext::promotion {

/// The tensors that would be in a promoted buffer, and their uses.
class Flow {
public:
  /// A tensor in the promoted buffer. The first is the promoted value.
  struct Node {
    Value value;
    /// The nearest node, from this one upwards, that is a view or is the first.
    /// Both stand for the same part of the buffer, in the same shape.
    unsigned anchor = 0;
    /// May hold elements of the original.
    bool mayBeOld = false;
    /// May hold elements that were written in the promoted buffer.
    bool mayBeNew = false;
    /// False for a view that is better taken of the original buffer.
    bool isPromoted = true;
    /// For a view, the edge that makes it.
    unsigned definition = 0;
    /// The edges that are this node's uses.
    unsigned firstEdge = 0, numEdges = 0;
  };

  struct Edge {
    OpOperand *use;
    unsigned node;
    /// `Role::Fixed` for each use that needs the original buffer. Those that an
    /// earlier promotion made have no reason.
    Role role;

    bool leaves() const { return role.kind == Role::Fixed; }
  };

  /// Only the uses in `users`, if that is given, are moved to the new buffer.
  Flow(Origins &origins, const Targets *users)
      : origins(origins), users(users) {}

  /// Describes the promotion of `tensor`, in place of the previous one.
  void trace(Value tensor);

  ArrayRef<Node> getNodes() const { return nodes; }
  ArrayRef<Edge> getUses(const Node &node) const {
    return ArrayRef(edges).slice(node.firstEdge, node.numEdges);
  }
  /// Returns the anchor of the tensor of which `view` is a view.
  const Node &getParentAnchor(const Node &view) const {
    return nodes[nodes[edges[view.definition].node].anchor];
  }
  /// Returns true if an element of the original may be read in the new buffer.
  bool observesOldContents() const;
  /// Returns the copy that an earlier promotion made of the tensor, or null.
  Value getEarlierCopy() const { return earlierCopy; }

private:
  /// The sources of a junction that have been reached.
  struct Arrivals {
    /// What they give to the junction's result.
    Node result;
    unsigned count = 0;
    bool initMayBeOld = false;
    bool isEntered = false;
    bool isComplete = false;
  };

  void explore(Value tensor);
  void follow(OpOperand &use, unsigned from);
  void join(OpOperand &use, Node from);
  bool isFromEarlierPromotion(OpOperand &use, bool isFirstNode);
  bool rejectOpenLoops();
  void settleExits();

  Origins &origins;
  const Targets *users;

  SmallVector<Node> nodes;
  SmallVector<Edge> edges;
  /// Junctions are identified by their results.
  llvm::SmallMapVector<Value, Arrivals, 2> junctions;
  /// These stay rejected: a later tensor that reaches one is in the same chain.
  DenseSet<Value> rejectedLoops;
  /// The uses through which a loop nest replaces a tensor, tile by tile.
  llvm::SmallPtrSet<OpOperand *, 4> coveringUses;
  Value earlierCopy;
  bool yieldsOldContents = false;
};

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_FLOW_H

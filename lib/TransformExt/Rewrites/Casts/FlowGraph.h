//===- FlowGraph.h - Where the results of casts go --------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_FLOWGRAPH_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_FLOWGRAPH_H

#include "Callees.h"
#include "CastKind.h"
#include "Merges.h"
#include "TransformExt/Support/Targets.h"

#include <deque>
#include <limits>
#include <vector>

namespace mlir::transform_ext::casts {

using NodeId = unsigned;
constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();

/// A use of a node's value, or the link from a merge to one of its values.
struct Edge {
  /// Null for a link.
  OpOperand *use;
  /// The node whose type depends on this edge, if any.
  NodeId to;
  Role role;
  /// Whether the user is beyond the targets, and so no candidate.
  bool isOutside;
};

/// Something whose type is to be inferred.
struct Node {
  enum class Kind : uint8_t {
    /// The results of ops in these roles.
    Cast,
    View,
    Foreign,
    /// A `Merge`. It has no value; its values are `Passed` nodes.
    Merge,
    /// A value that takes its type from a merge, a caller or a callee.
    Passed,
    /// A call that picks a version of its callee. It has no value.
    Call,
  };

  /// Returns the value, or for a merge one like it. Not for calls.
  Value getSample() const { return merge ? merge->getSample() : value; }

  Kind kind;
  /// For a merge: whether it has an input that no edge brings.
  bool hasOtherInputs = false;
  /// The index of the node's scope, and the node's index in it.
  unsigned scope = 0, slot = 0;
  unsigned firstEdge = 0, numEdges = 0;
  Value value;
  const Merge *merge = nullptr;
  func::CallOp call;
  /// For a call, the index of the callee's scope.
  unsigned calleeScope = 0;
};

/// Nodes that are inferred together. A function that can have several versions
/// is a scope; the first scope holds everything else.
struct Scope {
  const Callee *callee = nullptr;
  std::vector<NodeId> nodes;
  /// The merge of each of the function's results, where it has one.
  SmallVector<NodeId> results;
};

/// The values that may come from a candidate cast, and their uses. Its size is
/// that of the IR that the casts reach, not that of the targets.
class FlowGraph {
public:
  FlowGraph(const CastKind &kind, ArrayRef<Operation *> targetOps);

  const Node &operator[](NodeId id) const { return nodes[id]; }
  /// Returns the node of `value`, or `kNoNode`. Most views have only accesses
  /// and views as users, which never ask; those are left out to keep the table
  /// small.
  NodeId lookup(Value value) const {
    return nodeOfValue.lookup_or(value, kNoNode);
  }
  ArrayRef<Edge> getEdges(const Node &node) const {
    return ArrayRef(edges).slice(node.firstEdge, node.numEdges);
  }
  size_t getNumEdges() const { return edges.size(); }
  ArrayRef<Scope> getScopes() const { return scopes; }

  /// All ops of the targets, in payload order.
  ArrayRef<Operation *> getTargetedOps() const { return targetedOps; }

  /// Says why the call or return `op` leads to no node.
  Refusal explainFixedSignature(Operation *op) {
    return callees.find(op).takeRefusal();
  }

private:
  void addFeeders(Operation *user, SmallVectorImpl<Operation *> &casts);
  void addEdges(bool goesAnywhere);
  Edge follow(OpOperand &use, bool goesAnywhere);
  NodeId followSignature(OpOperand &use);
  Node &addNode(Node::Kind nodeKind);
  NodeId addValue(Node::Kind nodeKind, Value value);
  NodeId addMergeInput(const Merge *merge);
  unsigned addScope(const Callee *callee);
  void assignScopes();

  bool isTargeted(Operation *op) const {
    return isClosed || targets.contains(op);
  }

  const CastKind &kind;
  Targets targets;
  /// Whether no value enters or leaves the targets.
  bool isClosed;
  std::vector<Operation *> targetedOps;
  /// Views and casts outside the targets that lead into them.
  DenseSet<Operation *> feeders;
  MergeFinder mergeFinder;
  Callees callees;

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  SmallVector<Scope> scopes;
  /// The nodes before this one have their edges.
  NodeId firstOpenNode = 0;
  DenseMap<Value, NodeId> nodeOfValue;
  DenseMap<Operation *, NodeId> nodeOfCall;
  DenseMap<Operation *, unsigned> scopeOfFunction;
  /// The node of each merge, and how many of its inputs are edges.
  DenseMap<const Merge *, std::pair<NodeId, unsigned>> nodeOfMerge;
  /// The merges of functions' arguments and, after those, of their results.
  DenseMap<std::pair<const Callee *, unsigned>, const Merge *> signatureSlots;
  std::deque<Merge> signatureMerges;
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_FLOWGRAPH_H

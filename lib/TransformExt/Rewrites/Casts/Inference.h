//===- Inference.h - The most precise type of each value --------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_INFERENCE_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_INFERENCE_H

#include "FlowGraph.h"

#include <deque>
#include <vector>

namespace mlir::transform_ext::casts {

using VersionId = unsigned;

/// A node in one version of its scope.
struct Site {
  VersionId version;
  NodeId node;
};

/// What is known of a site.
struct State {
  Fact fact;
  /// For a cast that only forgets: the value that its users can use instead.
  Value source;
  /// For a merge, the node of the input that it follows. For a call, the
  /// version that it picks.
  unsigned link = kNoNode;
  /// For a view or a cast: whether it takes its operand's precise type.
  bool takesOperand = false;
  /// Whether the site keeps its type whatever its inputs are.
  bool isPinned = false;
  /// Whether the site waits in the queue of merges or of calls.
  bool isQueued = false;
};

/// A scope, under one assumption about its function's arguments.
struct Version {
  unsigned scope;
  SmallVector<Fact> arguments;
  std::vector<State> states;
  /// The calls that have picked this version, now or earlier.
  SmallVector<Site> callers;
};

/// The fixed point of a flow graph.
class Inference {
public:
  Inference(CastKind &kind, const FlowGraph &graph);

  const Version &operator[](VersionId id) const { return versions[id]; }
  const State &operator[](Site site) const {
    return versions[site.version].states[graph[site.node].slot];
  }

  /// Returns the fact of each operand of `op`.
  SmallVector<Fact> getOperandFacts(VersionId version, Operation *op) const;

  /// Returns the versions that the rewritten program needs.
  SmallVector<VersionId> getLiveVersions() const;

private:
  State &getState(Site site) {
    return versions[site.version].states[graph[site.node].slot];
  }
  Type getDeclaredType(NodeId id) const {
    return graph[id].getSample().getType();
  }

  VersionId getOrAddVersion(unsigned scope, SmallVector<Fact> arguments);
  void solve();
  void settle();
  void propagateChanges();
  void propagate(Site site);
  void set(Site site, Fact fact);
  void pin(Site site);
  void enqueue(std::deque<Site> &queue, Site site);

  void updateCast(Site site);
  void updateView(Site site, OpOperand &use, Fact source);
  void updateForeign(VersionId version, Operation *op);
  void updateMerge(Site site, NodeId input, Fact fact);
  void checkMerge(Site site);
  void updateCall(Site site);
  void passResult(Site call, unsigned index);

  CastKind &kind;
  const FlowGraph &graph;
  /// A deque, because versions are added while others are in use.
  std::deque<Version> versions;
  /// The versions that exist although no call picks them.
  SmallVector<VersionId> roots;
  VersionId numSolved = 0;

  struct ScopeState {
    SmallVector<VersionId, 2> versions;
    bool isOverLimit = false;
  };
  SmallVector<ScopeState> scopes;

  std::vector<Site> changed;
  /// These wait until nothing else changes, so that they do not act on a type
  /// that is about to be revised.
  std::deque<Site> doubtfulMerges, openCalls;
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_INFERENCE_H

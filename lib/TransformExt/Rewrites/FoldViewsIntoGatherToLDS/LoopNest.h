//===- LoopNest.h - The loops around an op ----------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_LOOPNEST_H
#define LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_LOOPNEST_H

#include "TransformExt/Support/Targets.h"

namespace mlir::transform_ext::fold_views {

/// The blocks and loops around the current op. The level of a place is the
/// number of loops around it.
class LoopNest {
public:
  /// New ops stay inside `targets`; with null, they stay beside the current op.
  explicit LoopNest(const Targets *targets) : targets(targets) {}

  /// Makes `op` current, in amortized constant time in payload order. Returns
  /// false if no op from here on can reuse a value that was computed so far.
  bool moveTo(Operation *op);

  /// Returns the level at which `value` is defined.
  unsigned getLevel(Value value) const;

  /// Returns the op before which to compute what varies only at `level`.
  Operation *getAnchor(unsigned level) const;

  /// Returns true if the current op may use `value`, which was computed before
  /// the anchor of this or an earlier op.
  bool canReuse(Value value) const;

private:
  struct Scope {
    Block *block;
    unsigned level;
    /// The outermost scope that a new op may move to or be reused from.
    unsigned boundary;
  };

  void enter(Block *block);
  bool canLeave(Operation *op) const;

  const Targets *targets;
  Operation *current = nullptr;
  /// No scope outside this one holds a new op.
  unsigned outermostUsed = 0;
  /// Outermost first.
  SmallVector<Scope, 8> scopes;
  SmallVector<Operation *, 8> loops;
  /// The position of each region's entry in `scopes`.
  llvm::SmallDenseMap<Region *, unsigned, 16> depths;
};

} // namespace mlir::transform_ext::fold_views

#endif // LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_LOOPNEST_H

//===- Targets.h - The ops that a rewrite may change ------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_TARGETS_H
#define TRANSFORMEXT_SUPPORT_TARGETS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::transform_ext {

/// Calls `visit` on `root` and on all that it contains, parents first, without
/// recursion. `visit` must not move or erase ops.
void walkInPayloadOrder(Operation *root, function_ref<void(Operation *)> visit);

/// Returns the distinct `ops` in the order that the payload prints them. The
/// cost follows the number of ops and ancestors, not the payload's size.
SmallVector<Operation *> sortInPayloadOrder(ArrayRef<Operation *> ops);

/// Some ops and all that they contain. It describes the payload as it was at
/// construction, so it serves planning and not rewriting.
class Targets {
public:
  /// `ops` may come in any order, repeat, and contain each other.
  explicit Targets(ArrayRef<Operation *> ops);

  /// The targets that no other contains, in payload order.
  ArrayRef<Operation *> getRoots() const { return roots; }

  /// Returns true if `op` is a target or lies in one, in amortized constant
  /// time.
  bool contains(Operation *op) const;

  /// Visits each contained op once, in payload order.
  void walk(function_ref<void(Operation *)> visit) const {
    for (Operation *root : roots)
      walkInPayloadOrder(root, visit);
  }

private:
  bool containsBlock(Block *block) const;

  SmallVector<Operation *> roots;
  DenseSet<Operation *> members;
  mutable DenseMap<Block *, bool> knownBlocks;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_TARGETS_H

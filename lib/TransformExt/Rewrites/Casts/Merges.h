//===- Merges.h - Where control flow joins values ---------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_MERGES_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_MERGES_H

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace mlir::transform_ext::casts {

/// Values that take one of several operands, such as a loop's `iter_arg` and
/// its result. All of them, and all the operands, must have one type.
struct Merge {
  /// Returns a value of the merge's type, in the merge's function.
  Value getSample() const {
    return values.empty() ? inputs.front()->get() : values.front();
  }

  /// The op to name in a remark.
  Operation *owner = nullptr;
  /// A null input is one that cannot be retyped.
  SmallVector<OpOperand *, 2> inputs;
  SmallVector<Value, 2> values;
};

/// Finds the merges inside functions, looking at each op and block once.
class MergeFinder {
public:
  /// Returns the merge that has `use`, whose role is `Merge`, as an input, or
  /// null if its types cannot change.
  const Merge *find(OpOperand &use);

private:
  void addBlockArguments(Block *block, Operation *branch);
  void addRegionEdges(RegionBranchOpInterface op);
  void add(Merge merge);

  std::deque<Merge> merges;
  DenseMap<OpOperand *, const Merge *> mergeOfInput;
  DenseSet<void *> seenOpsAndBlocks;
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_MERGES_H

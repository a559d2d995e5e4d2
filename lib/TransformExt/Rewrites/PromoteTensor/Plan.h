//===- Plan.h - The edits that promote some tensors -------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_PLAN_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_PLAN_H

#include "TransformExt/Rewrites/PromoteTensor.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::transform_ext::promotion {

/// A use, of a tensor in a promoted buffer, that needs the original buffer.
struct Exit {
  OpOperand *use;
  /// The given value, or the view of it, whose place the tensor has. Null if
  /// the original cannot take it, so that it is copied to a spare buffer.
  Value anchor;
  /// If false, the original still has the tensor's elements.
  bool needsCopy;
  /// The memory space of the original, for a spare buffer.
  Attribute space;
};

/// One allocation.
struct Promotion {
  /// The position of the value in `Plan::values`.
  unsigned index;
  /// How many of `Plan::movedUses` and of `Plan::exits` are this one's.
  unsigned numMovedUses = 0, numExits = 0;
  /// False if only exits that copy back still need the original.
  bool keepsOriginal = false;
  /// How the allocation gets its contents: by a copy, by this fill, or not.
  bool needsCopy = false;
  Operation *fill = nullptr;
  RankedTensorType allocationType = nullptr;
};

/// The lists are flat, since most promotions have one use and no exit.
struct Plan {
  /// The distinct given values. Applying the plan replaces each with its
  /// promoted value.
  SmallVector<Value> values;
  SmallVector<Promotion, 0> promotions;
  SmallVector<OpOperand *> movedUses;
  /// The exits of one tensor are adjacent.
  SmallVector<Exit> exits;
  /// For each view that an exit depends on, the anchor of its operand.
  DenseMap<Value, Value> parentAnchors;
};

/// Makes the edits. Returns the allocations.
SmallVector<Operation *> applyPlan(RewriterBase &rewriter, Plan &plan,
                                   const PromoteTensorOptions &options);

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_PLAN_H

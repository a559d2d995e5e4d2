//===- Plan.h - The edits that inference allows -----------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_PLAN_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_PLAN_H

#include "Inference.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SetVector.h"

#include <vector>

namespace mlir::transform_ext::casts {

/// A value that takes a more precise type, or a cast that users bypass.
struct Retyping {
  Value value;
  /// For a cast, the value that takes its place.
  Value source;
  Fact fact;
  /// How many of the following `PlannedUse`s are this value's.
  unsigned numUses;
};

struct PlannedUse {
  OpOperand *use;
  /// Whether the user takes the precise type. If not, it is served by a cast.
  bool isPrecise;
};

/// The edits for one version. They name ops and values of the original.
struct VersionPlan {
  VersionId id;
  /// Null outside functions that can have several versions.
  func::FuncOp function;
  /// Whether the version is a new copy of `function`.
  bool isCopy = false;
  std::vector<Retyping> retypings;
  std::vector<PlannedUse> uses;
  SmallVector<std::pair<func::CallOp, VersionId>> calls;
  /// The functions whose arguments or results may be retyped.
  llvm::SmallSetVector<Operation *, 1> signatures;
  /// Ops that take in the casts on their operands by themselves.
  SmallVector<Operation *> foreignOps;
};

struct Plan {
  SmallVector<VersionPlan, 1> versions;
  /// In payload order, at most one for each op.
  SmallVector<Refusal> refusals;
};

Plan makePlan(CastKind &kind, FlowGraph &graph, const Inference &inference);

/// Makes the edits, and returns the ops that they changed, in payload order.
/// `targetedOps` are the ops of the targets in that order.
SmallVector<Operation *> applyPlan(RewriterBase &rewriter, const CastKind &kind,
                                   const Plan &plan,
                                   ArrayRef<Operation *> targetedOps);

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_PLAN_H

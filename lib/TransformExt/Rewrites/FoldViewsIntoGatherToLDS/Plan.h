//===- Plan.h - Which views fold into an op ---------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_PLAN_H
#define LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_PLAN_H

#include "TransformExt/Analysis/ViewChain.h"

namespace mlir::transform_ext::fold_views {

/// An operand that the payload has, or else an index to compute.
struct NewOperand {
  Value value;
  IndexSum index = {};
};

/// An op and the operands that it will have: memrefs, each followed by its
/// indices.
struct Fold {
  Operation *op;
  ArrayRef<NewOperand> operands;
};

/// Decides on folds without touching the payload.
class Planner {
public:
  explicit Planner(IndexAlgebra &algebra);

  /// Returns the fold of `op`, which may be any op, if it has a view that can
  /// go. Adds a refusal for each view that must stay.
  std::optional<Fold> plan(Operation *op, SmallVectorImpl<Refusal> &refusals);

private:
  /// A memref operand with its indices.
  struct Address {
    StringLiteral name;
    ViewChains &chains;
    Value memref;
    OperandRange indices;
  };

  std::optional<Fold> plan(Operation *op, ArrayRef<Address> addresses,
                           SmallVectorImpl<Refusal> &refusals);
  const Refusal *resolve(const Address &address,
                         SmallVectorImpl<NewOperand> &operands);

  IndexAlgebra &algebra;
  /// The chains that end in each kind of memref that an op may demand.
  ViewChains gatherSources, gatherDestinations, globals, workgroups;
};

} // namespace mlir::transform_ext::fold_views

#endif // LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_PLAN_H

//===- Planner.h - Whether and how one op raises ----------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_PLANNER_H
#define LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_PLANNER_H

#include "Plan.h"
#include "TransformExt/Analysis/AffineIndex.h"
#include "TransformExt/Analysis/ViewChain.h"
#include "TransformExt/Support/Refusal.h"

namespace mlir::transform_ext::raising {

using Forms = SmallVector<AffineForm, 4>;

/// Plans single ops and changes no IR. A step that it returns must be carried
/// out, since the plan already hoists its symbols. Planning an op ends the life
/// of earlier forms.
class Planner {
public:
  Planner(Plan &plan, Nesting &nesting, AffineIndexAnalysis &analysis)
      : plan(plan), nesting(nesting), analysis(analysis) {}

  /// Plans an `scf.for`, `scf.parallel` or `scf.if`. Outer loops come first.
  OrRefusal<Step> planControl(Operation *op);
  /// Plans an access to its own memref or, if it is given, to `root`.
  OrRefusal<Step> planAccess(Operation *op, const Access &access,
                             Value root = {});

  /// Returns the indices of an access, which may have blockers. With
  /// `onRoot`, they index `getRoot(access.memref)`.
  OrRefusal<Forms> getIndices(Operation *op, const Access &access, bool onRoot);
  /// Returns the indices of an access that can be raised.
  OrRefusal<Forms> matchAccess(Operation *op, const Access &access,
                               bool onRoot);
  /// Returns the deepest memref under the views that define `memref`.
  Value getRoot(Value memref);

  AffineIndexAnalysis &getAnalysis() { return analysis; }

private:
  Region *getScope(Operation *op) { return nesting.get(op->getBlock()).scope; }
  const OrRefusal<RootMap> &getRootMap(Value memref);
  OrRefusal<Step> planLoop(Operation *op);
  OrRefusal<Step> planIf(Operation *op);

  // Maps.cpp
  BoundMap writeMap(ArrayRef<AffineForm> forms, Operation *user);
  /// Plans for the invariant `value` to be available at the top of `scope`.
  void hold(Value value, Region *scope);

  Plan &plan;
  Nesting &nesting;
  AffineIndexAnalysis &analysis;
  IndexAlgebra viewAlgebra;
  ViewChains viewChains{viewAlgebra};
  DenseMap<Value, OrRefusal<RootMap>> rootMaps;
  /// Maps by their structure, which is quicker to find than to unique.
  DenseMap<ArrayRef<int64_t>, AffineMapAttr> maps;
  DenseSet<Operation *> hoisted;
};

/// Refuses `op` if one of `forms`, which `subject` names, has a blocker.
std::optional<Refusal> checkAffine(Operation *op, StringRef subject,
                                   ArrayRef<AffineForm> forms);

} // namespace mlir::transform_ext::raising

#endif // LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_PLANNER_H

//===- AffineIndex.h - Integer values as affine forms -----------*- C++ -*-===//
//
// The form of a value equals the value, read as a signed integer, wherever the
// value is defined and is not poison. `index` has 64 bits and is taken not to
// overflow, unless constant bounds show that it does. Other integers must be
// `nsw` or be proved not to wrap.
//
// A symbol is a value that is defined at the top of the affine scope or above
// it, or one that could safely be computed there. That is stricter than
// `affine::isValidSymbol`, which accepts some values that vary.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_ANALYSIS_AFFINEINDEX_H
#define TRANSFORMEXT_ANALYSIS_AFFINEINDEX_H

#include "TransformExt/Analysis/AffineForm.h"
#include "TransformExt/Analysis/Nesting.h"
#include "llvm/ADT/DenseSet.h"

#include <limits>
#include <string>

namespace mlir::transform_ext {

/// `form >= 0`, or `form == 0`.
struct Constraint {
  AffineForm form;
  bool isEquality = false;
};

/// Words why `blocker` has no place in a map, to follow "the index" or the
/// like.
std::string describeBlocker(const Atom &blocker);

/// Finds the forms of values, each once and without recursion. The payload must
/// not change meanwhile.
class AffineIndexAnalysis {
public:
  /// Values that are computed from more than `maxDepth` ops in a row are
  /// opaque.
  explicit AffineIndexAnalysis(
      Nesting &nesting, size_t maxDepth = std::numeric_limits<size_t>::max())
      : nesting(nesting), maxDepth(maxDepth) {}

  /// Returns the form of the integer `value` for an op in `scope`.
  AffineForm getForm(Value value, Region *scope);

  /// Appends constraints that all hold exactly when `condition` does. If there
  /// are none such, one of those appended has a blocker.
  void getConstraints(Value condition, Region *scope,
                      SmallVectorImpl<Constraint> &constraints);

  /// Counts the variables of `loop` as dimensions. Call it before asking about
  /// anything in the loop.
  void assumeAffine(Operation *loop) { affineLoops.insert(loop); }

  bool isAssumedAffine(Operation *loop) const {
    return affineLoops.contains(loop);
  }

  /// Says that the questions, asked in payload order, have reached `op`. This
  /// may end the life of all forms, to keep the tables small and fast.
  void advanceTo(Operation *op);

  FormAlgebra &getAlgebra() { return algebra; }

private:
  friend class ValueEvaluator;

  struct Facts {
    AffineForm form;
    Region *scope = nullptr;
    /// The value is, or can be made, available at the top of `scope`.
    bool isInvariant = false;
    /// The value is still being analysed.
    bool isPending = false;
  };

  Facts analyze(Value root);
  /// Turns the facts of `value` into those that an op in `scope` sees.
  void seeFrom(Region *scope, Value value, Facts &seen);
  /// Like `getForm`, for a value that has been analysed.
  AffineForm lookup(Value value, Region *scope);

  Nesting &nesting;
  size_t maxDepth;
  Surroundings lastPlace;
  size_t numOutsideLoops = 0;
  FormAlgebra algebra;
  llvm::BumpPtrAllocator allocator;
  DenseMap<Value, Facts *> facts;
  /// The symbols for values that a nested scope uses.
  DenseMap<Value, AffineForm> captured;
  DenseSet<Operation *> affineLoops;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_AFFINEINDEX_H

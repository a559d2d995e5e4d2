//===- Plan.h - What raising is going to do ---------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_PLAN_H
#define LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_PLAN_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

#include <optional>

namespace mlir::transform_ext::raising {

/// A load, store or prefetch of the memref, vector or affine dialect.
struct Access {
  /// Returns nothing for any other op.
  static std::optional<Access> get(Operation *op);

  Value memref;
  OperandRange indices;
  /// Null unless the access is affine already.
  AffineMap map = {};
  /// Null unless the access covers a vector of elements.
  VectorType vector = {};
  /// Null unless the access is a store.
  Value stored = {};
};

/// A map with its operands, among which a symbol may be of any integer type.
struct BoundMap {
  AffineMapAttr map;
  ArrayRef<Value> operands;
};

/// The bounds on one side of all the variables of a loop.
struct LoopBounds {
  BoundMap results;
  /// The number of results for each variable.
  ArrayRef<unsigned> groups;
};

struct LoopPlan {
  LoopBounds lower;
  LoopBounds upper;
  ArrayRef<int64_t> steps;
  ArrayRef<arith::AtomicRMWKind> reductions;
};

/// How one op is raised.
struct Step {
  Operation *op;
  /// The indices of an access, or the constraints of a condition.
  BoundMap results = {};
  /// The memref that an access moves to, or null if it keeps its own.
  Value root = {};
  const LoopPlan *loop = nullptr;
  /// For a condition, a bit for each constraint that is an equality.
  uint64_t equalities = 0;
};

struct Plan {
  /// In payload order.
  SmallVector<Step, 1> steps;
  /// Ops to move, each before the op paired with it, in this order.
  SmallVector<std::pair<Operation *, Operation *>> hoists;
  /// The op results that the steps refer to. Raising may replace these.
  DenseSet<Value> heldResults;
  /// Whether a map of the steps has a `mod`.
  bool hasRemainders = false;
  llvm::BumpPtrAllocator allocator;
};

/// Carries out `plan` and returns the new ops.
SmallVector<Operation *> applyPlan(RewriterBase &rewriter, const Plan &plan);

/// Makes dimensions of the symbol operands of `affine.apply`, `affine.min` and
/// `affine.max` that have become so: those that depend on `variables`, which
/// are now affine, or on a loop variable and on one of the `hoisted` values.
void turnSymbolsIntoDims(RewriterBase &rewriter, ArrayRef<Value> variables,
                         ArrayRef<Value> hoisted);

/// Respells each `mod` in the maps of the affine `op` that MLIR 22's
/// canonicalizer would fold wrongly.
void hideRemainders(RewriterBase &rewriter, Operation *op);

} // namespace mlir::transform_ext::raising

#endif // LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_PLAN_H

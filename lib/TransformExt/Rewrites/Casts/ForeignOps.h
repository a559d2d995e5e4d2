//===- ForeignOps.h - Ops that bubble casts down themselves -----*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_FOREIGNOPS_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_FOREIGNOPS_H

#include "CastKind.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::transform_ext::casts {

/// What became of an op with `MemorySpaceCastConsumerOpInterface`.
struct BubbledOp {
  /// The op, or the one that took its place. Null if none did.
  Operation *op;
  /// The values that stand for its results, with their types.
  SmallVector<Value> results;
};

/// Lets `op` take in all the casts on its operands that it can.
BubbledOp bubbleDownCasts(RewriterBase &rewriter, Operation *op);

/// What `bubbleDownCasts` would do.
struct Forecast {
  /// The operands whose casts the op would take in.
  llvm::SmallBitVector takenOperands;
  /// For each result, the source of the cast that would stand for it.
  SmallVector<Fact> results;
};

/// The interface has no query, so this runs it on a copy of `op`, whose
/// operands are cast from the types in `operands`.
Forecast forecast(const CastKind &kind, Operation *op, ArrayRef<Fact> operands);

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_FOREIGNOPS_H

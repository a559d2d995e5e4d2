//===- DroppedDims.h - What a rank-reducing subview drops -------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_DROPPEDDIMS_H
#define TRANSFORMEXT_ANALYSIS_DROPPEDDIMS_H

#include "TransformExt/Support/Refusal.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::transform_ext {

struct DroppedDims {
  /// For each dimension of the source, whether the result lacks it.
  llvm::SmallBitVector dropped;
  /// For each dimension of the result, whether the types allow several origins
  /// whose strides may differ. Such a dimension has size 1, so the choice made
  /// in `dropped` changes no address that is in range.
  llvm::SmallBitVector ambiguous;
};

/// Matches the dimensions of `op`'s result to those of its source, by size and
/// stride. Refuses a result type that the verifier accepts but no choice gives.
/// Use this instead of `SubViewOp::getDroppedDims`, which in MLIR 22 can pick
/// the wrong dimension or abort.
OrRefusal<DroppedDims> computeDroppedDims(memref::SubViewOp op);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_DROPPEDDIMS_H

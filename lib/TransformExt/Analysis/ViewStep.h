//===- ViewStep.h - Indices through one view --------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_ANALYSIS_VIEWSTEP_H
#define LIB_TRANSFORMEXT_ANALYSIS_VIEWSTEP_H

#include "TransformExt/Analysis/IndexAlgebra.h"
#include "TransformExt/Support/Refusal.h"

namespace mlir::transform_ext {

/// What one view does to an index.
struct ViewStep {
  /// The indices into the source, over placeholders for those into the view.
  SmallVector<IndexSum, 4> indices;
  /// The sizes of the view.
  SmallVector<IndexSum, 4> sizes;
  /// The dimensions of the view in which `indices` is right only for 0.
  SmallVector<unsigned, 2> zeroDims;
};

/// Returns the ranked memref that shares its base pointer with the result of
/// `view`, or the reason that `computeViewStep` does not apply.
OrRefusal<Value> getViewSource(Operation *view);

/// Fills the empty `step` from `view` to `source`, which has `sourceSizes`, or
/// refuses. For a `reinterpret_cast`, `source` may be any memref with the same
/// base pointer. Any `indices` are used in place of the placeholders.
std::optional<Refusal> computeViewStep(IndexAlgebra &algebra, Operation *view,
                                       Value source,
                                       ArrayRef<IndexSum> sourceSizes,
                                       ViewStep &step,
                                       ArrayRef<IndexSum> indices = {});

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_ANALYSIS_VIEWSTEP_H

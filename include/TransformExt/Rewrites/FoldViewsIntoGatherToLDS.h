//===- FoldViewsIntoGatherToLDS.h - Views become indices --------*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_H
#define TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_H

#include "TransformExt/Support/Contract.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// Makes each `amdgpu.gather_to_lds`, `transpose_load`, `make_dma_base` and
/// `make_gather_dma_base` in `targets` index the deepest memref under its views
/// that it accepts. The ops are updated in place and keep their addresses. It
/// creates ops of the affine, arith and memref dialects, which must be loaded.
RewriteResult foldViewsIntoGatherToLDS(RewriterBase &rewriter,
                                       ArrayRef<Operation *> targets,
                                       const RewriteOptions &options = {});

/// Adds patterns that fold the same views, one op at a time. They put the new
/// indices right before the op, and leave dead views to the driver.
void populateFoldViewsIntoGatherToLDSPatterns(RewritePatternSet &patterns);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_H

//===- FoldMemRefCastsOp.cpp - The transform ops --------------------------===//

#include "Adapter.h"
#include "TransformExt/Rewrites/FoldMemRefCasts.h"
#include "TransformExt/TransformOps/TransformExtOps.h"

using namespace mlir;
using namespace mlir::transform_ext;

DiagnosedSilenceableFailure
FoldMemRefCastsOp::apply(transform::TransformRewriter &,
                         transform::TransformResults &results,
                         transform::TransformState &state) {
  return applyRewrite(*this, results, state, RewriteOptions(), foldMemRefCasts);
}

void ApplyFoldMemRefCastsPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateFoldMemRefCastsPatterns(patterns);
}

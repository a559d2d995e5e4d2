//===- FoldViewsIntoGatherToLDSOp.cpp - The ops that fold views -----------===//

#include "Adapter.h"
#include "TransformExt/Rewrites/FoldViewsIntoGatherToLDS.h"
#include "TransformExt/TransformOps/TransformExtOps.h"

using namespace mlir;
using namespace mlir::transform_ext;

DiagnosedSilenceableFailure
FoldViewsIntoGatherToLDSOp::apply(transform::TransformRewriter &,
                                  transform::TransformResults &results,
                                  transform::TransformState &state) {
  return applyRewrite(*this, results, state, RewriteOptions(),
                      foldViewsIntoGatherToLDS);
}

void ApplyFoldViewsIntoGatherToLDSPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateFoldViewsIntoGatherToLDSPatterns(patterns);
}

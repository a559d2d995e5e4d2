//===- BubbleDownMemorySpaceCastsOp.cpp - The transform ops ---------------===//

#include "Adapter.h"
#include "TransformExt/Rewrites/BubbleDownMemorySpaceCasts.h"
#include "TransformExt/TransformOps/TransformExtOps.h"

using namespace mlir;
using namespace mlir::transform_ext;

DiagnosedSilenceableFailure
BubbleDownMemorySpaceCastsOp::apply(transform::TransformRewriter &,
                                    transform::TransformResults &results,
                                    transform::TransformState &state) {
  return applyRewrite(*this, results, state, RewriteOptions(),
                      bubbleDownMemorySpaceCasts);
}

void ApplyBubbleDownMemorySpaceCastsPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateBubbleDownMemorySpaceCastsPatterns(patterns);
}

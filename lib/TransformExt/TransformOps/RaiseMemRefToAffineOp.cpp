//===- RaiseMemRefToAffineOp.cpp - The ops that raise to affine -----------===//

#include "Adapter.h"
#include "TransformExt/Rewrites/RaiseMemRefToAffine.h"
#include "TransformExt/TransformOps/TransformExtOps.h"

using namespace mlir;
using namespace mlir::transform_ext;

DiagnosedSilenceableFailure
RaiseMemRefToAffineOp::apply(transform::TransformRewriter &,
                             transform::TransformResults &results,
                             transform::TransformState &state) {
  RaiseOptions options;
  options.raiseLoops = getRaiseLoops();
  return applyRewrite(*this, results, state, options, raiseMemRefToAffine);
}

void ApplyRaiseMemRefToAffinePatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateRaiseMemRefToAffinePatterns(patterns);
}

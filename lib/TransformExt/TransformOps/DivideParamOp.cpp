//===- DivideParamOp.cpp - A size that follows from a knob ----------------===//

#include "TransformExt/TransformOps/TransformExtOps.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;

DiagnosedSilenceableFailure
DivideParamOp::apply(transform::TransformRewriter &rewriter,
                     transform::TransformResults &results,
                     transform::TransformState &state) {
  SmallVector<Attribute> quotients;
  for (Attribute dividend : state.getParams(getDividend()))
    quotients.push_back(rewriter.getI64IntegerAttr(llvm::divideCeilSigned(
        cast<IntegerAttr>(dividend).getInt(), getDivisorAttr().getInt())));
  results.setParams(cast<OpResult>(getQuotient()), quotients);
  return DiagnosedSilenceableFailure::success();
}

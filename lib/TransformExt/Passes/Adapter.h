//===- Adapter.h - From a rewrite to a pass ---------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_PASSES_ADAPTER_H
#define LIB_TRANSFORMEXT_PASSES_ADAPTER_H

#include "TransformExt/Support/Contract.h"
#include "TransformExt/Support/Report.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// Runs `rewrite` on the op of a pass. If refusals stop it, emits them as an
/// error and fails.
template <typename Options>
LogicalResult runRewrite(Operation *op, const Options &options,
                         RewriteResult (*rewrite)(RewriterBase &,
                                                  ArrayRef<Operation *>,
                                                  const Options &)) {
  IRRewriter rewriter(op->getContext());
  RewriteResult result = rewrite(rewriter, op, options);
  if (succeeded(result.status))
    return success();
  InFlightDiagnostic error = emitError(op->getLoc());
  describeRefusals(*error.getUnderlyingDiagnostic(), result.refusals);
  return error;
}

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_PASSES_ADAPTER_H

//===- Adapter.cpp - From a rewrite to a transform op ---------------------===//

#include "Adapter.h"

#include "TransformExt/Support/Report.h"

using namespace mlir;
using namespace mlir::transform_ext;

// The state's `replace` functions fail only when no handle holds the op or the
// value, which is no error here.

void HandleTrackingRewriter::Tracker::notifyOperationReplaced(
    Operation *op, Operation *replacement) {
  notifyOperationReplaced(op, replacement->getResults());
  (void)replacePayloadOp(op, replacement);
}

void HandleTrackingRewriter::Tracker::notifyOperationReplaced(
    Operation *op, ValueRange replacement) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), replacement))
    (void)replacePayloadValue(result, value);
}

void HandleTrackingRewriter::Tracker::notifyOperationErased(Operation *op) {
  for (Value result : op->getResults())
    (void)replacePayloadValue(result, nullptr);
  (void)replacePayloadOp(op, nullptr);
}

void HandleTrackingRewriter::Tracker::notifyBlockErased(Block *block) {
  for (Value argument : block->getArguments())
    (void)replacePayloadValue(argument, nullptr);
}

DiagnosedSilenceableFailure
transform_ext::emitRefusals(Operation *transformOp,
                            ArrayRef<Refusal> refusals) {
  Diagnostic error(transformOp->getLoc(), DiagnosticSeverity::Error);
  describeRefusals(error, refusals);
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(error));
}

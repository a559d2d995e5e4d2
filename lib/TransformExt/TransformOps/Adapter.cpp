//===- Adapter.cpp - From a rewrite to a transform op ---------------------===//

#include "Adapter.h"

#include "TransformExt/Support/Report.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/SetVector.h"

#include <vector>

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
/// Owns the ops that left the payload but not their spent handles, until the
/// script ends: the interpreter's checks read the ops of every handle.
struct RetiredOps final : transform::TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RetiredOps)

  explicit RetiredOps(transform::TransformState &state) : Extension(state) {}

  std::vector<OwningOpRef<Operation *>> ops;
};
} // namespace

/// Returns true if nothing reads `handle` once `transformOp` has run.
static bool isSpent(Value handle, Operation *transformOp) {
  // A block that runs again defines its handles anew.
  Block *block = transformOp->getBlock();
  return isa<OpResult>(handle) && handle.getParentBlock() == block &&
         llvm::none_of(handle.getUsers(), [&](Operation *user) {
           Operation *ancestor = block->findAncestorOpInBlock(*user);
           return !ancestor || transformOp->isBeforeInBlock(ancestor);
         });
}

HandleTrackingRewriter::Tracker::Holders
HandleTrackingRewriter::Tracker::getHolders(Operation *op) {
  SmallVector<Value> handles;
  if (failed(state.getHandlesForPayloadOp(op, handles,
                                          /*includeOutOfScope=*/true)))
    return Holders::None;
  auto isLive = [&](Value handle) { return !isSpent(handle, transformOp); };
  return llvm::any_of(handles, isLive) ? Holders::Live : Holders::Spent;
}

// The state's `replace` functions fail only when no handle holds the op or the
// value, which is no error here.

void HandleTrackingRewriter::Tracker::forgetValue(Value value) {
  SmallVector<Value> handles;
  if (failed(state.getHandlesForPayloadValue(value, handles,
                                             /*includeOutOfScope=*/true)))
    return;
  llvm::SmallSetVector<Value, 2> emptied;
  for (Value handle : handles)
    if (llvm::all_of(state.getPayloadValues(handle),
                     [&](Value held) { return held == value; }))
      emptied.insert(handle);
  (void)replacePayloadValue(value, nullptr);

  // The state drops a value handle with its last value, and then crashes on a
  // use of it. Its one public way to map a handle asks for a block argument,
  // but treats that as any value.
  for (Value handle : emptied)
    (void)state.mapBlockArgument(BlockArgument(handle.getImpl()), {});
}

void HandleTrackingRewriter::Tracker::remove(Operation *op) {
  for (Value result : op->getResults())
    forgetValue(result);
  Holders holders = getHolders(op);
  if (holders == Holders::Live)
    (void)replacePayloadOp(op, nullptr);
  if (holders != Holders::Spent)
    return op->erase();

  op->dropAllReferences();
  op->remove();
  RetiredOps *retired = state.getExtension<RetiredOps>();
  (retired ? *retired : state.addExtension<RetiredOps>()).ops.emplace_back(op);
}

void HandleTrackingRewriter::eraseOp(Operation *op) {
  auto isEmpty = [](Region &region) { return region.empty(); };
  if (!llvm::all_of(op->getRegions(), isEmpty))
    return RewriterBase::eraseOp(op);
  if (getInsertionPoint() == op->getIterator())
    setInsertionPointAfter(op);
  tracker.remove(op);
}

void HandleTrackingRewriter::Tracker::notifyOperationReplaced(
    Operation *op, Operation *replacement) {
  notifyOperationReplaced(op, replacement->getResults());
  if (getHolders(op) == Holders::Live)
    (void)replacePayloadOp(op, replacement);
}

void HandleTrackingRewriter::Tracker::notifyOperationReplaced(
    Operation *op, ValueRange replacement) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), replacement))
    (void)replacePayloadValue(result, value);
}

void HandleTrackingRewriter::Tracker::notifyOperationErased(Operation *op) {
  for (Value result : op->getResults())
    forgetValue(result);
  (void)replacePayloadOp(op, nullptr);
}

void HandleTrackingRewriter::Tracker::notifyBlockErased(Block *block) {
  for (Value argument : block->getArguments())
    forgetValue(argument);
}

DiagnosedSilenceableFailure
transform_ext::emitRefusals(Operation *transformOp,
                            ArrayRef<Refusal> refusals) {
  Diagnostic error(transformOp->getLoc(), DiagnosticSeverity::Error);
  describeRefusals(error, refusals);
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(error));
}

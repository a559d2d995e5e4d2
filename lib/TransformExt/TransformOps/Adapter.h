//===- Adapter.h - From a rewrite to a transform op -------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TRANSFORMOPS_ADAPTER_H
#define LIB_TRANSFORMEXT_TRANSFORMOPS_ADAPTER_H

#include "TransformExt/Support/Contract.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// A rewriter that keeps the handles of a running script usable.
///
/// The interpreter's own rewriter guesses an op's replacement from its results,
/// and drops the handle unless the names match. This one goes by what it is
/// told: op handles follow `replaceWithSuccessor`, value handles follow any
/// replacement, and what is erased leaves its handles.
///
/// The interpreter scans a whole handle to update one of its ops, so replacing
/// all N ops of a handle costs N squared. Ops whose handles the script never
/// uses again are spared that.
class HandleTrackingRewriter final : public RewriterBase {
public:
  /// `transformOp` is the op that is being applied.
  HandleTrackingRewriter(Operation *transformOp,
                         transform::TransformState &state)
      : RewriterBase(transformOp->getContext()), tracker(transformOp, state) {
    setListener(&tracker);
  }

  void eraseOp(Operation *op) override;

private:
  class Tracker final : public RewriterBase::Listener,
                        public transform::TransformState::Extension {
  public:
    Tracker(Operation *transformOp, transform::TransformState &state)
        : Extension(state), transformOp(transformOp), state(state) {}

    /// Takes the unused `op`, whose regions are empty, out of the payload.
    void remove(Operation *op);

  private:
    /// Which handles hold an op.
    enum class Holders : uint8_t { None, Spent, Live };
    Holders getHolders(Operation *op);
    void forgetValue(Value value);

    void notifyOperationReplaced(Operation *op,
                                 Operation *replacement) override;
    void notifyOperationReplaced(Operation *op,
                                 ValueRange replacement) override;
    void notifyOperationErased(Operation *op) override;
    void notifyBlockErased(Block *block) override;

    Operation *transformOp;
    transform::TransformState &state;
  };

  Tracker tracker;
};

/// Returns the silenceable failure of `transformOp` that gives `refusals`.
DiagnosedSilenceableFailure emitRefusals(Operation *transformOp,
                                         ArrayRef<Refusal> refusals);

/// Runs `rewrite` on the payload ops of `op`'s target, and sets its first
/// result to the rewritten ops. `options.requireAll` is taken from `op`.
template <typename OpTy, typename Options>
DiagnosedSilenceableFailure
applyRewrite(OpTy op, transform::TransformResults &results,
             transform::TransformState &state, Options options,
             RewriteResult (*rewrite)(RewriterBase &, ArrayRef<Operation *>,
                                      const Options &)) {
  options.requireAll = op.getRequireAll();
  HandleTrackingRewriter rewriter(op, state);
  RewriteResult result = rewrite(
      rewriter, llvm::to_vector(state.getPayloadOps(op.getTarget())), options);
  if (failed(result.status))
    return emitRefusals(op, result.refusals);
  // A handle costs time to fill, and again whenever one of its ops is replaced.
  // One that nothing reads, and whose type checks nothing, can stay empty.
  OpResult handle = op->getOpResult(0);
  if (handle.use_empty() && isa<transform::AnyOpType>(handle.getType()))
    result.rewritten.clear();
  results.set(handle, result.rewritten);
  return DiagnosedSilenceableFailure::success();
}

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_TRANSFORMOPS_ADAPTER_H

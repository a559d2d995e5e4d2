//===- Report.cpp - Remarks about what a rewrite did ----------------------===//

#include "TransformExt/Support/Report.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Remarks.h"

#include <mutex>

using namespace mlir;
using namespace mlir::transform_ext;

/// An error is read by a person, so it lists only the first few refusals.
static constexpr size_t kMaxNotes = 16;

/// Emits one remark for each of `items` by calling `emit`, which returns false
/// if the engine filters remarks of their kind out.
template <typename T, typename EmitFn>
static void report(StringLiteral rewriteName, MLIRContext *context,
                   ArrayRef<T> items, EmitFn emit) {
  if (!context->getRemarkEngine())
    return;
  // The engine does not lock, and passes run on many functions at once.
  static std::mutex engineMutex;
  std::scoped_lock lock(engineMutex);
  remark::RemarkOpts options =
      remark::RemarkOpts::name(rewriteName).category("transform-ext");
  for (const T &item : items)
    if (!emit(item, options))
      return;
}

void transform_ext::reportRefusals(StringLiteral rewriteName,
                                   ArrayRef<Refusal> refusals) {
  if (refusals.empty())
    return;
  report(rewriteName, refusals.front().loc.getContext(), refusals,
         [](const Refusal &refusal, remark::RemarkOpts options) {
           return bool(remark::missed(refusal.loc, options)
                       << remark::reason("{0}", refusal.reason));
         });
}

void transform_ext::reportRewritten(StringLiteral rewriteName,
                                    ArrayRef<Operation *> ops) {
  if (ops.empty())
    return;
  report(rewriteName, ops.front()->getContext(), ops,
         [](Operation *op, remark::RemarkOpts options) {
           return bool(remark::passed(op->getLoc(), options)
                       << remark::metric("Op", op->getName().getStringRef()));
         });
}

void transform_ext::describeRefusals(Diagnostic &error,
                                     ArrayRef<Refusal> refusals) {
  // A Twine is copied, so the diagnostic may outlive the refusals.
  error << Twine(refusals.front().reason);
  if (refusals.size() > 1)
    error << " (and " << refusals.size() - 1 << " more)";
  for (const Refusal &refusal : refusals.take_front(kMaxNotes))
    error.attachNote(refusal.loc) << "left alone: " << Twine(refusal.reason);
}

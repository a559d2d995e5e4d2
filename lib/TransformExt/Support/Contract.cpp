//===- Contract.cpp - What all rewrites promise ---------------------------===//

#include "TransformExt/Support/Contract.h"

#include "TransformExt/Support/Report.h"

using namespace mlir;
using namespace mlir::transform_ext;

RewriteResult
transform_ext::commit(StringLiteral rewriteName, const RewriteOptions &options,
                      SmallVector<Refusal> refusals,
                      function_ref<SmallVector<Operation *>()> applyPlan) {
  reportRefusals(rewriteName, refusals);
  if (options.requireAll && !refusals.empty())
    return {{}, std::move(refusals), failure()};

  SmallVector<Operation *> rewritten = applyPlan();
  reportRewritten(rewriteName, rewritten);
  return {std::move(rewritten), std::move(refusals), success()};
}

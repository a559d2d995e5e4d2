//===- Contract.h - What all rewrites promise -------------------*- C++ -*-===//
//
// A core plans without touching the payload and then calls `commit`, which
// decides whether the plan runs and reports on it. The ops and passes add
// nothing, so the contract is the same through each interface.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_SUPPORT_CONTRACT_H
#define TRANSFORMEXT_SUPPORT_CONTRACT_H

#include "TransformExt/Support/Refusal.h"

namespace mlir::transform_ext {

/// The options that every rewrite takes.
struct RewriteOptions {
  /// Change nothing unless every candidate can be rewritten.
  bool requireAll = false;
};

/// What a rewrite did.
struct RewriteResult {
  /// The rewritten ops, in payload order.
  SmallVector<Operation *> rewritten;
  /// One reason for each candidate that was left alone.
  SmallVector<Refusal> refusals;
  /// Fails if the refusals stopped the rewrite; the payload is then unchanged.
  LogicalResult status = success();
};

/// Reports `refusals` and, unless they stop the rewrite, calls `applyPlan`,
/// which cannot fail and returns the ops that it rewrote, in payload order.
RewriteResult commit(StringLiteral rewriteName, const RewriteOptions &options,
                     SmallVector<Refusal> refusals,
                     function_ref<SmallVector<Operation *>()> applyPlan);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_CONTRACT_H

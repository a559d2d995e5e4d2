//===- Edits.h - Edits that keep the contract -------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_EDITS_H
#define TRANSFORMEXT_SUPPORT_EDITS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// Replaces `op` with `replacement`, which takes over its discardable
/// attributes and its handles, even if it has another name or no results.
void replaceWithSuccessor(RewriterBase &rewriter, Operation *op,
                          Operation *replacement);

/// Erases the ops that define `released`, values that a rewrite stopped using,
/// if they are now trivially dead, and then the ops that only those used.
/// `released` may repeat values; none may belong to an erased op. An op for
/// which `mustStay` holds counts as live. `onErase` sees each op before it
/// goes.
void eraseDeadDefinitions(RewriterBase &rewriter, ArrayRef<Value> released,
                          function_ref<bool(Operation *)> mustStay = nullptr,
                          function_ref<void(Operation *)> onErase = nullptr);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_EDITS_H

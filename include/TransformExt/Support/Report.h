//===- Report.h - Remarks about what a rewrite did --------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_REPORT_H
#define TRANSFORMEXT_SUPPORT_REPORT_H

#include "TransformExt/Support/Refusal.h"

namespace mlir::transform_ext {

/// Gives MLIR's remark engine a missed remark for each refusal. The remarks are
/// in the category `transform-ext` and are named `rewriteName`.
void reportRefusals(StringLiteral rewriteName, ArrayRef<Refusal> refusals);

/// Gives the remark engine a passed remark for each rewritten op.
void reportRewritten(StringLiteral rewriteName, ArrayRef<Operation *> ops);

/// Words `refusals`, which must not be empty, as an error: `error` gets the
/// first reason, and notes point to the payload.
void describeRefusals(Diagnostic &error, ArrayRef<Refusal> refusals);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_REPORT_H

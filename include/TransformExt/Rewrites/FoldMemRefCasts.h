//===- FoldMemRefCasts.h - Static shapes for users of casts -----*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_FOLDMEMREFCASTS_H
#define TRANSFORMEXT_REWRITES_FOLDMEMREFCASTS_H

#include "TransformExt/Support/Contract.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// Makes the users of a `memref.cast` that only forgets sizes, strides, offset
/// or rank work on its source, through views, control flow and private
/// functions. Ops are retyped in place. A cast stays only for the users that
/// need it.
RewriteResult foldMemRefCasts(RewriterBase &rewriter,
                              ArrayRef<Operation *> targets,
                              const RewriteOptions &options = {});

/// Adds the part that is local to one op: an access or a view of such a cast
/// takes the cast's source.
void populateFoldMemRefCastsPatterns(RewritePatternSet &patterns);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_FOLDMEMREFCASTS_H

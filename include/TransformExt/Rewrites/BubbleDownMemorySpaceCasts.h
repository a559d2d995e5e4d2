//===- BubbleDownMemorySpaceCasts.h - Specific spaces -----------*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_BUBBLEDOWNMEMORYSPACECASTS_H
#define TRANSFORMEXT_REWRITES_BUBBLEDOWNMEMORYSPACECASTS_H

#include "TransformExt/Support/Contract.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// The most versions of one function, itself included, that are made for
/// callers that pass different memory spaces.
constexpr unsigned kMaxFunctionVersions = 16;

/// Makes the users of casts into the default memory space work on the casts'
/// sources, through views, control flow and private functions. Ops are retyped
/// in place. A cast stays only for the users that need it.
RewriteResult bubbleDownMemorySpaceCasts(RewriterBase &rewriter,
                                         ArrayRef<Operation *> targets,
                                         const RewriteOptions &options = {});

/// Adds the part that is local to one op: an access or a view of a cast takes
/// the cast's source.
void populateBubbleDownMemorySpaceCastsPatterns(RewritePatternSet &patterns);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_BUBBLEDOWNMEMORYSPACECASTS_H

//===- DoubleBufferLDS.h - Load the next tile early -------------*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_DOUBLEBUFFERLDS_H
#define TRANSFORMEXT_REWRITES_DOUBLEBUFFERLDS_H

#include "TransformExt/Support/ChipOptions.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// Makes each `scf.for` in `targets` that copies tiles into LDS copy those of
/// the next iteration, into second buffers, before it uses the current ones.
/// Returns the loops, which are updated in place. Runs before
/// `lowerLDSCopies`.
RewriteResult doubleBufferLDS(RewriterBase &rewriter,
                              ArrayRef<Operation *> targets,
                              const ChipOptions &options);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_DOUBLEBUFFERLDS_H

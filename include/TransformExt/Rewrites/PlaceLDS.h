//===- PlaceLDS.h - Make allocations static LDS -----------------*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_PLACELDS_H
#define TRANSFORMEXT_REWRITES_PLACELDS_H

#include "TransformExt/Support/ChipOptions.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// Turns each `memref.alloc` and `memref.alloca` of workgroup memory in
/// `targets` into a workgroup attribution of its kernel, and returns the
/// kernels that changed. Fails, even without `requireAll`, if a kernel would
/// need more LDS than the chip has.
RewriteResult placeLDS(RewriterBase &rewriter, ArrayRef<Operation *> targets,
                       const ChipOptions &options);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_PLACELDS_H

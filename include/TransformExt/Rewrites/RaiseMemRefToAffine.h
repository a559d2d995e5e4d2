//===- RaiseMemRefToAffine.h - From memref and scf to affine ----*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_H
#define TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_H

#include "TransformExt/Support/Contract.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

struct RaiseOptions : RewriteOptions {
  /// Raise `scf.for`, `scf.parallel` and `scf.if` as well as accesses.
  bool raiseLoops = false;
};

/// Turns the loads, stores and prefetches in `targets` whose indices are affine
/// into their affine forms, unless an affine pass could then mistake their
/// dependences. The result holds the new ops. Loop variables keep their
/// identity. A pass that calls this must depend on the affine dialect.
RewriteResult raiseMemRefToAffine(RewriterBase &rewriter,
                                  ArrayRef<Operation *> targets,
                                  const RaiseOptions &options = {});

/// Adds the part of `raiseMemRefToAffine` that is local to one op: it raises a
/// `memref.load` or `memref.store` on a function argument or an allocation that
/// has no views.
void populateRaiseMemRefToAffinePatterns(RewritePatternSet &patterns);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_H

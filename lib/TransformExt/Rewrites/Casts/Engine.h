//===- Engine.h - Removing casts that only forget ---------------*- C++ -*-===//
//
// A cast that forgets a memref's memory space or static shape makes every
// access behind it general, and so slower. In
//
//   %g = memref.memory_space_cast %lds : memref<8xf32, 3> to memref<8xf32>
//   scf.for ... iter_args(%m = %g) { memref.load %m[%i] ... scf.yield %m }
//
// `%m` can only ever be in space 3, so it may have that type. Like LLVM's
// InferAddressSpaces, the engine first infers such types and then rewrites:
//
//   1. `FlowGraph` follows the casts' results through views, control flow and
//      private functions.
//   2. `Inference` finds the most precise type of each value on the way. It is
//      unknown, then one precise type, and then, if the value's inputs disagree
//      or its op cannot take them, the type that the value started with.
//   3. `makePlan` decides which users take the precise type.
//   4. `applyPlan` changes types and operands in place, so handles stay valid.
//
// This is sound because a forgetting cast leaves the memory that is named as it
// is, and commutes with views. A value is retyped only if all that can flow
// into it is such a cast from that one type. Users that might observe the type,
// or of which nothing is known, get the old type from one cast.
//
// It stops at memrefs that pass through memory, at signatures that code outside
// the targets can see, and at control flow outside the targets.
//
//===----------------------------------------------------------------------===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_ENGINE_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_ENGINE_H

#include "CastKind.h"
#include "TransformExt/Support/Contract.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext::casts {

/// Removes the casts of `kind` from `targets`.
RewriteResult removeCasts(StringLiteral rewriteName, CastKind &kind,
                          RewriterBase &rewriter, ArrayRef<Operation *> targets,
                          const RewriteOptions &options);

/// Lets `op`, if it is an access or a view, use the sources of the casts that
/// define its operands.
LogicalResult absorbCasts(CastKind &kind, PatternRewriter &rewriter,
                          Operation *op);

template <typename Kind>
struct AbsorbCastsPattern final : RewritePattern {
  explicit AbsorbCastsPattern(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Kind kind;
    return absorbCasts(kind, rewriter, op);
  }
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_ENGINE_H

//===- FoldViewsIntoGatherToLDSPass.cpp - The pass that folds views -------===//

#include "Adapter.h"
#include "TransformExt/Passes/Passes.h"
#include "TransformExt/Rewrites/FoldViewsIntoGatherToLDS.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::transform_ext {
#define GEN_PASS_DEF_FOLDVIEWSINTOGATHERTOLDSPASS
#include "TransformExt/Passes/Passes.h.inc"
} // namespace mlir::transform_ext

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
struct FoldViewsIntoGatherToLDSPass final
    : transform_ext::impl::FoldViewsIntoGatherToLDSPassBase<
          FoldViewsIntoGatherToLDSPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(runRewrite(getOperation(), RewriteOptions{requireAll},
                          foldViewsIntoGatherToLDS)))
      signalPassFailure();
  }
};
} // namespace

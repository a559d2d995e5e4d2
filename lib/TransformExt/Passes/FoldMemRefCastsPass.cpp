//===- FoldMemRefCastsPass.cpp - The pass ---------------------------------===//

#include "Adapter.h"
#include "TransformExt/Passes/Passes.h"
#include "TransformExt/Rewrites/FoldMemRefCasts.h"

namespace mlir::transform_ext {
#define GEN_PASS_DEF_FOLDMEMREFCASTSPASS
#include "TransformExt/Passes/Passes.h.inc"
} // namespace mlir::transform_ext

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
struct FoldMemRefCastsPass final
    : transform_ext::impl::FoldMemRefCastsPassBase<FoldMemRefCastsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(runRewrite(getOperation(), RewriteOptions{requireAll},
                          foldMemRefCasts)))
      signalPassFailure();
  }
};
} // namespace

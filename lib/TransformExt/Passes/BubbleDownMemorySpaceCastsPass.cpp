//===- BubbleDownMemorySpaceCastsPass.cpp - The pass ----------------------===//

#include "Adapter.h"
#include "TransformExt/Passes/Passes.h"
#include "TransformExt/Rewrites/BubbleDownMemorySpaceCasts.h"

namespace mlir::transform_ext {
#define GEN_PASS_DEF_BUBBLEDOWNMEMORYSPACECASTSPASS
#include "TransformExt/Passes/Passes.h.inc"
} // namespace mlir::transform_ext

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
struct BubbleDownMemorySpaceCastsPass final
    : transform_ext::impl::BubbleDownMemorySpaceCastsPassBase<
          BubbleDownMemorySpaceCastsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(runRewrite(getOperation(), RewriteOptions{requireAll},
                          bubbleDownMemorySpaceCasts)))
      signalPassFailure();
  }
};
} // namespace

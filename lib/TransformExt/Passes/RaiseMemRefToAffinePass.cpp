//===- RaiseMemRefToAffinePass.cpp - The pass that raises to affine -------===//

#include "Adapter.h"
#include "TransformExt/Passes/Passes.h"
#include "TransformExt/Rewrites/RaiseMemRefToAffine.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::transform_ext {
#define GEN_PASS_DEF_RAISEMEMREFTOAFFINEPASS
#include "TransformExt/Passes/Passes.h.inc"
} // namespace mlir::transform_ext

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
struct RaiseMemRefToAffinePass final
    : transform_ext::impl::RaiseMemRefToAffinePassBase<
          RaiseMemRefToAffinePass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(runRewrite(getOperation(),
                          RaiseOptions{{requireAll}, raiseLoops},
                          raiseMemRefToAffine)))
      signalPassFailure();
  }
};
} // namespace

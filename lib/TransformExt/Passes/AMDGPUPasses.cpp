//===- AMDGPUPasses.cpp - Passes that bring tiles into LDS ----------------===//

#include "Adapter.h"

#include "TransformExt/Passes/Passes.h"
#include "TransformExt/Rewrites/DoubleBufferLDS.h"
#include "TransformExt/Rewrites/LowerLDSCopies.h"
#include "TransformExt/Rewrites/PlaceLDS.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::transform_ext {
#define GEN_PASS_DEF_DOUBLEBUFFERLDSPASS
#define GEN_PASS_DEF_LOWERLDSCOPIESPASS
#define GEN_PASS_DEF_PLACELDSPASS
#include "TransformExt/Passes/Passes.h.inc"
} // namespace mlir::transform_ext

using namespace mlir;
using namespace mlir::transform_ext;

/// Succeeds if there is no `error`, and otherwise emits it.
static LogicalResult checkOption(MLIRContext *context, llvm::Error error) {
  if (error)
    return emitError(UnknownLoc::get(context), toString(std::move(error)));
  return success();
}

namespace {
/// Adds to a generated base what the options `chip` and `require-all` need.
template <typename Base>
struct ChipPass : Base {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    return checkOption(context, lookupChip(this->chip).takeError());
  }

  template <typename Options = ChipOptions>
  Options getOptions() const {
    Options options(cantFail(lookupChip(this->chip)));
    options.requireAll = this->requireAll;
    return options;
  }
};

struct PlaceLDSPass
    : ChipPass<transform_ext::impl::PlaceLDSPassBase<PlaceLDSPass>> {
  using ChipPass::ChipPass;

  void runOnOperation() override {
    if (failed(runRewrite(getOperation(), getOptions(), placeLDS)))
      signalPassFailure();
  }
};

struct DoubleBufferLDSPass
    : ChipPass<
          transform_ext::impl::DoubleBufferLDSPassBase<DoubleBufferLDSPass>> {
  using ChipPass::ChipPass;

  void runOnOperation() override {
    if (failed(runRewrite(getOperation(), getOptions(), doubleBufferLDS)))
      signalPassFailure();
  }
};

struct LowerLDSCopiesPass
    : ChipPass<
          transform_ext::impl::LowerLDSCopiesPassBase<LowerLDSCopiesPass>> {
  using ChipPass::ChipPass;

  LogicalResult initialize(MLIRContext *context) override {
    if (failed(ChipPass::initialize(context)))
      return failure();
    return checkOption(context, parseCopyKind(via).takeError());
  }

  void runOnOperation() override {
    auto options = getOptions<LowerLDSCopiesOptions>();
    options.kind = cantFail(parseCopyKind(via));
    if (failed(runRewrite(getOperation(), options, lowerLDSCopies)))
      signalPassFailure();
  }
};
} // namespace

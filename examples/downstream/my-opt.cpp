//===- my-opt.cpp - A tool that embeds TransformExt -----------------------===//

#include "TransformExt/Registration.h"
#include "TransformExt/Rewrites/BubbleDownMemorySpaceCasts.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

namespace {
/// Calls a core from C++, and turns its refusals into warnings.
struct RemoveCasts : PassWrapper<RemoveCasts, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RemoveCasts)

  StringRef getArgument() const override { return "my-remove-casts"; }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    transform_ext::RewriteResult result =
        transform_ext::bubbleDownMemorySpaceCasts(rewriter, getOperation());
    for (const transform_ext::Refusal &refusal : result.refusals)
      emitWarning(refusal.loc, refusal.reason);
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  transform_ext::registerTransformExt(registry);
  PassRegistration<RemoveCasts>();
  return asMainReturnCode(MlirOptMain(argc, argv, "my-opt", registry));
}

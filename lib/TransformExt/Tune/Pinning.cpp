//===- Pinning.cpp - Setting knobs in a pass pipeline ---------------------===//

#include "TransformExt/Tune/Pinning.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/SmallString.h"

using namespace mlir;
using namespace mlir::transform_ext::tune;

static constexpr StringLiteral kInterpreter = "transform-interpreter";
static constexpr StringLiteral kPreload = "transform-preload-library";

static Choices getVisibleChoices(Operation *payload) {
  SmallVector<Operation *> scripts = {payload};
  if (auto *dialect = payload->getContext()
                          ->getLoadedDialect<transform::TransformDialect>())
    if (ModuleOp library = dialect->getLibraryModule())
      scripts.push_back(library);
  return Choices(scripts);
}

static LogicalResult report(llvm::Error error, MLIRContext *context) {
  if (!error)
    return success();
  return emitError(UnknownLoc::get(context), toString(std::move(error)));
}

namespace {
/// Pins just before the interpreter, since a library exists only once an
/// earlier pass has loaded it.
struct PinBeforeInterpreter : PassInstrumentation {
  PinBeforeInterpreter(Assignment pins, size_t preloadsToCome)
      : pins(std::move(pins)), preloadsToCome(preloadsToCome) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    if (pass->getArgument() == kPreload && preloadsToCome != 0)
      --preloadsToCome;
    if (pass->getArgument() != kInterpreter)
      return;

    // A name may belong to a library that is not loaded yet.
    Choices choices = getVisibleChoices(op);
    Assignment due;
    for (const auto &pin : pins)
      if (preloadsToCome == 0 || choices.find(pin.first))
        due.insert(pin);
    if (failed(report(choices.select(due), op->getContext())))
      signalPassFailure(pass);
  }

  Assignment pins;
  size_t preloadsToCome;
};

struct PinPass : PassWrapper<PinPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PinPass)

  explicit PinPass(Assignment pins) : pins(std::move(pins)) {}

  void runOnOperation() override {
    if (failed(report(getVisibleChoices(getOperation()).select(pins),
                      &getContext())))
      signalPassFailure();
  }

  Assignment pins;
};
} // namespace

void transform_ext::tune::pinChoices(PassManager &passes,
                                     const Assignment &pins) {
  if (pins.empty())
    return;
  // Only the text of a pipeline shows its nested passes.
  SmallString<256> pipeline;
  llvm::raw_svector_ostream stream(pipeline);
  passes.printAsTextualPipeline(stream);
  if (pipeline.str().contains(kInterpreter))
    passes.addInstrumentation(
        std::make_unique<PinBeforeInterpreter>(pins, pipeline.count(kPreload)));
  else
    passes.addPass(std::make_unique<PinPass>(pins));
}

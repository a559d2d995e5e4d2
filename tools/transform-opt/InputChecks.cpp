//===- InputChecks.cpp - Errors in place of crashes -----------------------===//

#include "InputChecks.h"

#include "TransformExt/Driver/Input.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
/// The options of `transform-preload-library`, whose class is not public.
struct PreloadOptions : PassPipelineOptions<PreloadOptions> {
  ListOption<std::string> paths{*this, "transform-library-paths"};
};
} // namespace

static LogicalResult checkLibraryFiles(Pass *preload, MLIRContext *context) {
  std::string pipeline;
  llvm::raw_string_ostream stream(pipeline);
  preload->printAsTextualPipeline(stream);
  PreloadOptions options;
  SmallVector<std::string> files;
  if (failed(options.parseFromString(
          StringRef(pipeline).split('{').second.rsplit('}').first)) ||
      failed(transform::detail::expandPathsToMLIRFiles(options.paths, context,
                                                       files)))
    return failure();

  for (const std::string &file : files)
    if (llvm::Error error = readInput(file).takeError())
      return emitError(UnknownLoc::get(context), toString(std::move(error)));
  return success();
}

/// Returns true if `payload` directly holds a script, or a module of scripts.
static bool hasScriptAtTop(Operation *payload) {
  auto isScript = [](Operation &op) {
    return isa<transform::NamedSequenceOp>(op) ||
           op.hasAttr(transform::TransformDialect::kWithNamedSequenceAttrName);
  };
  return llvm::any_of(payload->getRegions(), [&](Region &region) {
    return llvm::any_of(region.getOps(), isScript);
  });
}

namespace {
class InputChecks : public PassInstrumentation {
public:
  InputChecks(bool isBytecode, bool hasScript)
      : isBytecode(isBytecode), hasScript(hasScript) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    StringRef name = pass->getArgument();
    if ((name == "transform-preload-library" &&
         failed(checkLibraryFiles(pass, op->getContext()))) ||
        (name == "transform-interpreter" && failed(checkInterpreterInput(op))))
      signalPassFailure(pass);
  }

private:
  LogicalResult checkInterpreterInput(Operation *payload) const {
    ModuleOp library =
        transform::detail::getPreloadedTransformModule(payload->getContext());
    if (library && failed(checkInput(library)))
      return failure();
    // A walk of the whole payload costs as much as some rewrites. Text needs it
    // only if its script may lie in a function.
    return checkInput(payload, /*skipsFunctions=*/!isBytecode &&
                                   (!hasScript || hasScriptAtTop(payload)));
  }

  bool isBytecode;
  bool hasScript;
};
} // namespace

void transform_ext::addInputChecks(PassManager &passes, bool isBytecode) {
  // A payload holds no script unless parsing it loaded the dialect.
  bool hasScript =
      passes.getContext()->getLoadedDialect<transform::TransformDialect>();
  passes.addInstrumentation(
      std::make_unique<InputChecks>(isBytecode, hasScript));
}

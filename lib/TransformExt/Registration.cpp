//===- Registration.cpp - One call that registers everything --------------===//

#include "TransformExt/Registration.h"

#include "TransformExt/Passes/Passes.h"
#include "TransformExt/Target/Pipelines.h"
#include "TransformExt/TransformOps/TransformExtOps.h"

#include <mutex>

using namespace mlir;

void transform_ext::registerTransformExt(DialectRegistry &registry) {
  registry.insert<transform::TransformDialect>();
  registerTransformOps(registry);

  // The pass registry belongs to the process, not to `registry`.
  static std::once_flag once;
  std::call_once(once, [] {
    registerTransformExtPasses();
    registerAMDGPUPipelines();
  });
}

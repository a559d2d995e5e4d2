//===- Registry.cpp - What the tools register -----------------------------===//

#include "TransformExt/Driver/Registry.h"

#include "TransformExt/Registration.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

#include <mutex>

using namespace mlir;

void transform_ext::registerEverything(DialectRegistry &registry) {
  static std::once_flag once;
  std::call_once(once, registerAllPasses);
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllGPUToLLVMIRTranslations(registry);
  registerTransformExt(registry);
}

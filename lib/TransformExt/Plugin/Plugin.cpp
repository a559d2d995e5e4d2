//===- Plugin.cpp - Entry point for stock mlir-opt ------------------------===//

#include "TransformExt/Registration.h"

#include "TransformExt/Config.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "TransformExt", TRANSFORM_EXT_VERSION,
          [](DialectRegistry *registry) {
            transform_ext::registerTransformExt(*registry);
          }};
}

//===- transform-lsp-server.cpp - A language server -----------------------===//

#include "TransformExt/Driver/Registry.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  transform_ext::registerEverything(registry);
  return failed(MlirLspServerMain(argc, argv, registry));
}

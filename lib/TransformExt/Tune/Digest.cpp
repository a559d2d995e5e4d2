//===- Digest.cpp - Short names for contents ------------------------------===//

#include "Digest.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace mlir;
using namespace mlir::transform_ext;

std::string tune::digest(StringRef bytes) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(bytes)),
                     /*LowerCase=*/true);
}

std::string tune::digestIR(Operation *root) {
  // MLIR's own hashes use addresses, and a custom form may omit attributes.
  std::string text;
  llvm::raw_string_ostream stream(text);
  root->print(stream,
              OpPrintingFlags().printGenericOpForm().enableDebugInfo(false));
  return digest(text);
}

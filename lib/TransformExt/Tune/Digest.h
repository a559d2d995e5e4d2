//===- Digest.h - Short names for contents ----------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_DIGEST_H
#define LIB_TRANSFORMEXT_TUNE_DIGEST_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::transform_ext::tune {

/// Returns 32 hexadecimal digits that are the same in every process.
std::string digest(StringRef bytes);

/// Returns the digest of a top-level op, without its locations.
std::string digestIR(Operation *root);

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_DIGEST_H

//===- Output.h - Writing results -------------------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_OUTPUT_H
#define TRANSFORMEXT_SUPPORT_OUTPUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::transform_ext {

/// Replaces the file at `path` with `contents` in one step: after an error or a
/// kill, an existing file is as it was.
llvm::Error writeOutput(StringRef path, StringRef contents);

/// Flushes `llvm::outs()` and returns its error, on which LLVM would abort.
llvm::Error flushStandardOutput();

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_OUTPUT_H

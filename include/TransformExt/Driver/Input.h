//===- Input.h - Reading payloads and scripts -------------------*- C++ -*-===//
//
// MLIR's parser and interpreter crash on some bad inputs. The tools read
// through these functions, which turn such inputs into errors.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_DRIVER_INPUT_H
#define TRANSFORMEXT_DRIVER_INPUT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>

namespace mlir::transform_ext {

/// The deepest nesting of regions or brackets that the tools accept.
inline constexpr unsigned kMaxNesting = 1000;

/// What to do about a UTF-8 byte order mark, which MLIR's parser rejects.
enum class ByteOrderMark { Refuse, Skip };

/// Reads the text or bytecode in `path`, where `-` is standard input. Fails if
/// the file is missing, empty, not UTF-8 text as MLIR reads it, or text that
/// nests too deeply.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readInput(StringRef path, ByteOrderMark mark = ByteOrderMark::Refuse);

/// Emits an error if the regions in `root` nest too deeply, or if a script in
/// it would run an op that is not a transform op. `skipsFunctions` saves the
/// walk over the payload's functions, for text that `readInput` has checked.
LogicalResult checkInput(Operation *root, bool skipsFunctions = false);

/// Parses, verifies and checks a buffer that `readInput` returned. Errors go to
/// the diagnostic handlers of `context`.
OwningOpRef<ModuleOp> parseInput(llvm::MemoryBufferRef buffer,
                                 MLIRContext *context);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_DRIVER_INPUT_H

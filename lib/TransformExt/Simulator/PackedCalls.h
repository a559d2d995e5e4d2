//===- PackedCalls.h - Calls between C++ and compiled code ------*- C++ -*-===//
//
// A packed call passes one array: a pointer to each argument, and then one to
// room for the result. So C++ need not know a signature to take part.
//
//===----------------------------------------------------------------------===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_PACKEDCALLS_H
#define LIB_TRANSFORMEXT_SIMULATOR_PACKEDCALLS_H

#include "llvm/ADT/Twine.h"

#include <functional>

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::transform_ext::sim {

using PackedFunction = void(void **);

/// Adds a `PackedFunction` called `name` that calls `function`.
void addPackedEntry(llvm::Function &function, const llvm::Twine &name);

/// Makes `declaration` call `callback`, which must outlive the compiled code.
void defineAsCallback(llvm::Function &declaration,
                      const std::function<PackedFunction> &callback);

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_PACKEDCALLS_H

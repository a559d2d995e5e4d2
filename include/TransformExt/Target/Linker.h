//===- Linker.h - From an object to a code object ---------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TARGET_LINKER_H
#define TRANSFORMEXT_TARGET_LINKER_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::transform_ext {

/// Links the bytes of a relocatable `object`, and returns those of a code
/// object (`.hsaco`) that HIP and HSA can load. `linker` is the path of
/// `ld.lld`; by default it is the one of the LLVM that we were built with.
llvm::Expected<std::string> linkCodeObject(StringRef object,
                                           StringRef linker = "");

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_TARGET_LINKER_H

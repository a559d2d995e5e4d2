//===- Instrument.h - From AMDGPU's LLVM IR to the host's -------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_INSTRUMENT_H
#define LIB_TRANSFORMEXT_SIMULATOR_INSTRUMENT_H

#include "mlir/IR/Location.h"
#include "mlir/Support/LLVM.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::transform_ext::sim {

/// Turns each access and each use of the GPU in `module` into an `Event`. Its
/// globals become the first buffers, in order. The debug line of an instruction
/// is its position in `sites`. Emits an error for what has no event.
LogicalResult instrument(llvm::Module &module, ArrayRef<Location> sites);

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_INSTRUMENT_H

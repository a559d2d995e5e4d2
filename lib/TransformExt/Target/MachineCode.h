//===- MachineCode.h - Instruction counts of machine code -------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TARGET_MACHINECODE_H
#define LIB_TRANSFORMEXT_TARGET_MACHINECODE_H

#include "TransformExt/Target/KernelStatistics.h"

namespace mlir::transform_ext {

/// Disassembles the `code` of one kernel, and fills in `kernel.instructions`
/// and `kernel.loops`.
llvm::Error countInstructions(ArrayRef<uint8_t> code, const Chip &chip,
                              KernelStatistics &kernel);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_TARGET_MACHINECODE_H

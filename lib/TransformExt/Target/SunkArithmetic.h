//===- SunkArithmetic.h - Use LDS reads early -------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TARGET_SUNKARITHMETIC_H
#define LIB_TRANSFORMEXT_TARGET_SUNKARITHMETIC_H

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::transform_ext {

/// Moves arithmetic on what was read from LDS back to the block of its
/// operands, from a later block that always runs with it.
void hoistSunkArithmetic(llvm::Function &function);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_TARGET_SUNKARITHMETIC_H

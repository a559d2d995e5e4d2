//===- Masks.h - Masks that a kernel can do without -------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TARGET_MASKS_H
#define LIB_TRANSFORMEXT_TARGET_MASKS_H

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::transform_ext {

/// Unmasks the loads that stay within a buffer in LDS, and all but the last
/// step of a chain of arithmetic under one mask.
void dropNeedlessMasks(llvm::Function &function);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_TARGET_MASKS_H

//===- Sizes.h - What is known about a tensor's sizes -----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_SIZES_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_SIZES_H

#include "TransformExt/Support/Refusal.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::transform_ext::promotion {

/// Returns the operand with which the ranked `tensor` was given its dynamic
/// dimension `dim`, or null if its definition has none.
Value getSizeOperand(Value tensor, unsigned dim);

/// Returns the type of `tensor` with the sizes that canonicalization would make
/// constant, such as those of a tile that is larger than its tensor.
RankedTensorType getSharpestType(Value tensor);

/// Returns true if `sizes` and the sizes of `tensor` fold to equal constants.
bool foldsToShape(ArrayRef<OpFoldResult> sizes, Value tensor);

/// Returns true if `size` is known to be that of `tensor`'s dimension `dim`.
bool isSizeOf(OpFoldResult size, Value tensor, unsigned dim);

/// Returns a static type that holds the ranked `tensor` at any of its sizes.
OrRefusal<RankedTensorType> getBoundingType(Value tensor);

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_SIZES_H

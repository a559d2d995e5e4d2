//===- Overwrite.h - Proofs that old contents are lost ----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_OVERWRITE_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_OVERWRITE_H

#include "mlir/IR/Value.h"

namespace mlir::transform_ext::promotion {

/// Returns true if the destination-style owner of `init` is proved to write
/// each of its elements and to read none.
bool isOverwritten(OpOperand &init);

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_OVERWRITE_H

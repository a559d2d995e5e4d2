//===- Overwrite.h - Proofs that old contents are lost ----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_OVERWRITE_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_OVERWRITE_H

#include "mlir/IR/Value.h"

namespace mlir::transform_ext::promotion {

/// Returns true if the destination-style owner of `init`, which is no
/// `LinalgOp`, is proved to write each of its elements and to read none.
bool isOverwritten(OpOperand &init);

/// As `isOverwritten`, for the init of a `LinalgOp`.
bool isOverwrittenByLoops(OpOperand &init);

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_OVERWRITE_H

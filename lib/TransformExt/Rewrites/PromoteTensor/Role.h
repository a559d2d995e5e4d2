//===- Role.h - What an op does with a tensor's buffer ----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_ROLE_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_ROLE_H

#include "mlir/IR/Operation.h"

namespace mlir::transform_ext::promotion {

/// What a use will do with the buffer of a tensor, after bufferization.
struct Role {
  enum Kind {
    /// Needs only the sizes.
    Shape,
    Read,
    /// Replaces every element; `result` is in the same buffer.
    Overwrite,
    /// May read or keep elements; `result` is in the same buffer.
    Update,
    /// Makes `result` from the elements, in the same memory space.
    View,
    /// Is a source of a `Junction`.
    Join,
    /// Writes a part of a parallel loop's output, and can take nothing else.
    SharedOutput,
    /// Is inserted over a whole tensor, which canonicalization replaces by it.
    WholeSource,
    /// Needs the buffer that it has now, or one in the same space.
    Fixed,
  };

  Kind kind;
  Value result = nullptr;
  /// Why the use may have to keep the original, for the last four kinds.
  StringLiteral reason = "";
};

Role getRole(OpOperand &use);

/// Returns true if `use` is inserted into a tensor of its own size. Tiling
/// makes that of a tile which is as large as the tensor.
bool isWholeSource(OpOperand &use);

/// Returns true if the only result of `op` takes its elements and its memory
/// space from the first operand. A copy of `op` can be applied to any tensor of
/// that shape.
bool isView(Operation *op);

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_ROLE_H

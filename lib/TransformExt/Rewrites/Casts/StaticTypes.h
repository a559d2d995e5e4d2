//===- StaticTypes.h - What a memref type says about a shape ----*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_STATICTYPES_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_STATICTYPES_H

#include "mlir/IR/Operation.h"

namespace mlir::transform_ext::casts {

/// Returns true if the memref type `lhs` says all that `rhs` says about rank,
/// sizes, strides and offset.
bool isAtLeastAsStatic(Type lhs, Type rhs);

/// Returns the type that `result`, a view, would have if its source had the
/// type `source`, or null if it would have none. The op's verifier has the last
/// word.
Type inferStaticViewType(OpResult result, Type source);

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_STATICTYPES_H

//===- PromoteTensor.h - Give tensors a buffer of their own -----*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_PROMOTETENSOR_H
#define TRANSFORMEXT_REWRITES_PROMOTETENSOR_H

#include "TransformExt/Support/Contract.h"
#include "mlir/IR/PatternMatch.h"

#include <optional>

namespace mlir::transform_ext {

/// With `requireAll`, a use that must keep the original stops the promotion.
struct PromoteTensorOptions : RewriteOptions {
  /// The space of the allocations. Null leaves it to bufferization.
  Attribute memorySpace;
  /// If set, only uses by these ops and by what they contain are promoted.
  std::optional<ArrayRef<Operation *>> users;
  /// Copy with `linalg.copy`, not `bufferization.materialize_in_destination`.
  bool linalgCopy = false;
  /// Allocate each dynamic size at its constant upper bound, and use a slice.
  bool staticBound = false;
  /// Leave a given value in the payload even if nothing uses it any more.
  bool keepGivenValues = false;
};

struct PromoteTensorResult {
  /// For each given value, the one that its promoted uses now use. That is the
  /// given value itself if it needed no allocation or no use could take one.
  SmallVector<Value> promoted;
  /// The values that cannot be promoted or, if there are none, the uses that
  /// keep the original.
  SmallVector<Refusal> refusals;
  /// Fails if the refusals stopped the rewrite; the payload is then unchanged.
  LogicalResult status = success();
};

/// Gives each of `values` a `bufferization.alloc_tensor`, with its contents if
/// they are observed, and moves its uses there. Either all values are accepted
/// or nothing changes. The arith, bufferization, linalg and tensor dialects
/// must be loaded.
PromoteTensorResult promoteTensor(RewriterBase &rewriter,
                                  ArrayRef<Value> values,
                                  const PromoteTensorOptions &options = {});

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_PROMOTETENSOR_H

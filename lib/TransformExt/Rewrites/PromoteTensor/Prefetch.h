//===- Prefetch.h - Loading the next values to promote ----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_PREFETCH_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_PREFETCH_H

#include "TransformExt/Support/Prefetch.h"
#include "mlir/IR/Operation.h"

namespace mlir::transform_ext::promotion {

/// Starts to load the values that follow `values[index]`, their definitions and
/// first users and, if `withBodies`, the arguments of those users' regions.
/// Each stage follows a pointer that an earlier call has loaded.
inline void prefetchAfter(ArrayRef<Value> values, size_t index,
                          bool withBodies) {
  constexpr size_t kStride = 4;
  if (index + 6 * kStride >= values.size())
    return;
  auto getUse = [&](size_t stage) -> OpOperand * {
    Value value = values[index + stage * kStride];
    return value.use_empty() ? nullptr : &*value.use_begin();
  };
  auto getBody = [&](size_t stage) -> Block * {
    OpOperand *use = withBodies ? getUse(stage) : nullptr;
    Operation *user = use ? use->getOwner() : nullptr;
    bool hasBody =
        user && user->getNumRegions() != 0 && !user->getRegion(0).empty();
    return hasBody ? &user->getRegion(0).front() : nullptr;
  };

  // An op lies between its results and its operands.
  prefetch(values[index + 6 * kStride].getImpl(), /*numLines=*/4);
  if (OpOperand *use = getUse(5))
    prefetch(use);
  if (OpOperand *use = getUse(4))
    prefetch(use->getOwner(), /*numLines=*/3);
  if (Block *body = getBody(3))
    prefetch(body, /*numLines=*/2);
  if (Block *body = getBody(2))
    prefetch(body->getArguments().data());
  if (Block *body = getBody(1))
    for (Value argument : body->getArguments().take_back(4))
      prefetch(argument.getImpl());
}

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_PREFETCH_H

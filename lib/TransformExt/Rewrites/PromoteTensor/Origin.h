//===- Origin.h - Where a tensor's buffer comes from ------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_ORIGIN_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_ORIGIN_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::transform_ext::promotion {

/// What the tensors that had a tensor's buffer before it tell about it.
struct Origin {
  /// The `linalg.fill` that set every element, if there is one.
  Operation *fill = nullptr;
  /// The argument of the nearest loop that carries the buffer, if one does and
  /// the tensor is not a slice of it.
  Value carrier;
  /// The memory space of the buffer, if the payload names one.
  Attribute space;
  /// How many of those earlier tensors are to be promoted.
  unsigned numGivenAncestors = 0;
  /// No element has been set.
  bool isUndefined = false;
  /// The buffer is in the memory space that the promotion asks for.
  bool isInSpace = false;
};

/// Finds the origins of tensors, in amortized constant time.
class Origins {
public:
  Origins(Attribute memorySpace, function_ref<bool(Value)> isGiven)
      : memorySpace(memorySpace), isGiven(isGiven) {}

  Origin get(Value tensor);

private:
  Attribute memorySpace;
  function_ref<bool(Value)> isGiven;
  DenseMap<Value, Origin> known;
};

/// The uses through which a buffer may go on to the yield of its loop.
class YieldedChains {
public:
  /// `carrier` is the argument of the loop that carries the buffer of `use`.
  bool contains(OpOperand &use, Value carrier);

private:
  DenseSet<OpOperand *> uses;
};

/// Finds the deallocations of buffers, in amortized constant time.
class Deallocations {
public:
  enum Kind {
    None,
    /// The only freed tensor in the buffer is this one, or is made from it.
    OfTensor,
    /// The buffer may be freed while this tensor is still needed.
    OfOther,
  };

  Kind get(Value tensor);

private:
  DenseMap<Value, Kind> known;
};

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_ORIGIN_H

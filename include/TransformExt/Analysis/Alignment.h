//===- Alignment.h - Powers of two that divide addresses --------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_ALIGNMENT_H
#define TRANSFORMEXT_ANALYSIS_ALIGNMENT_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::transform_ext {

/// Finds a power of two that divides an integer, an address or a size. It never
/// looks for one above `kMax`, the width of the widest access.
///
/// The buffers that a function is given or allocates are taken to start at a
/// multiple of `kMax` bytes, as those of GPU runtimes do.
class Alignment {
public:
  static constexpr int64_t kMax = 16;

  /// Divides the integer `value`.
  int64_t ofInteger(OpFoldResult value);

  /// Divides the address of the first element of `memref`, in bytes.
  int64_t ofAddress(Value memref) { return of({memref, Quantity::Address}); }

  /// Divides a size or a stride of a ranked `memref`, in elements.
  int64_t ofSize(Value memref, unsigned dim) {
    return of({memref, Quantity::Size, dim});
  }
  int64_t ofStride(Value memref, unsigned dim);

private:
  struct Quantity {
    enum Kind { Integer, Address, Size };
    Value value;
    Kind kind;
    unsigned dim = 0;
  };

  int64_t of(Quantity quantity);
  int64_t computeInteger(Value value);
  int64_t computeAffine(AffineMap map, ValueRange operands);
  int64_t computeAddress(Value memref);
  int64_t computeSize(Value memref, unsigned dim);

  DenseMap<std::tuple<Value, unsigned, unsigned>, int64_t> known;
  unsigned depth = 0;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_ALIGNMENT_H

//===- Sizes.cpp - What is known about a tensor's sizes -------------------===//

#include "Sizes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

#include <algorithm>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::promotion;

/// The solver's time is far from linear, so it sees only the nearest values.
static constexpr unsigned kMaxBoundValues = 64;

Value promotion::getSizeOperand(Value tensor, unsigned dim) {
  unsigned index =
      cast<RankedTensorType>(tensor.getType()).getDynamicDimIndex(dim);
  if (auto empty = tensor.getDefiningOp<tensor::EmptyOp>())
    return empty.getDynamicSizes()[index];
  // A slice drops only static dimensions.
  if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
    return slice.getSizes()[index];
  return nullptr;
}

bool promotion::isSizeOf(OpFoldResult size, Value tensor, unsigned dim) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (!type.isDynamicDim(dim))
    return isConstantIntValue(size, type.getDimSize(dim));
  auto value = dyn_cast<Value>(size);
  if (!value)
    return false;
  auto query = value.getDefiningOp<tensor::DimOp>();
  return value == getSizeOperand(tensor, dim) ||
         (query && query.getSource() == tensor &&
          query.getConstantIndex() == static_cast<int64_t>(dim));
}

static std::optional<int64_t> getUpperBound(Value tensor, unsigned dim) {
  using Solver = ValueBoundsConstraintSet;
  Value size = getSizeOperand(tensor, dim);

  // The solver does not know these ops.
  Operation *op = size ? size.getDefiningOp() : nullptr;
  if (isa_and_present<arith::MinSIOp, arith::MinUIOp>(op))
    for (Value operand : op->getOperands())
      if (std::optional<int64_t> limit = getConstantIntValue(operand);
          limit && *limit >= 0)
        return limit;

  unsigned numValues = 0;
  return Solver::computeConstantBound(
      presburger::BoundType::UB,
      size ? Solver::Variable(size) : Solver::Variable(tensor, dim),
      [&](Value, std::optional<int64_t>, Solver &) {
        return ++numValues > kMaxBoundValues;
      },
      /*closedUB=*/true);
}

OrRefusal<RankedTensorType> promotion::getBoundingType(Value tensor) {
  auto type = cast<RankedTensorType>(tensor.getType());
  SmallVector<int64_t> shape(type.getShape());
  for (auto [dim, size] : llvm::enumerate(shape)) {
    if (ShapedType::isStatic(size))
      continue;
    std::optional<int64_t> bound = getUpperBound(tensor, dim);
    if (!bound)
      return Refusal(tensor.getLoc(),
                     "dimension " + Twine(dim) +
                         " of the tensor has no provable upper bound");
    size = std::max<int64_t>(*bound, 0);
  }
  return type.clone(shape);
}

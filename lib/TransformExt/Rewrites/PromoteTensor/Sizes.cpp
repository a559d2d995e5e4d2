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

/// The solver's time is far from linear, so it sees only this many of the
/// values nearest to a size: a few, and more if those give no bound.
static constexpr unsigned kSolverBudgets[] = {8, 32};

/// A larger bound says only that the size is an index.
static constexpr int64_t kMaxBound = int64_t{1} << 30;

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

namespace {
/// Stands in for `computeConstantBound`, whose answer wraps at 64 bits.
class BoundSolver : public ValueBoundsConstraintSet {
public:
  BoundSolver(MLIRContext *context, unsigned budget)
      : ValueBoundsConstraintSet(context,
                                 [budget, numValues = 0U](auto &&...) mutable {
                                   return ++numValues > budget;
                                 }) {}

  std::optional<int64_t> getUpperBound(const Variable &variable) {
    int64_t position =
        populateConstraints(variable.getMap(), variable.getOperands());
    std::optional<llvm::DynamicAPInt> bound =
        cstr.getConstantBound(presburger::BoundType::UB, position);
    if (!bound || *bound > kMaxBound)
      return std::nullopt;
    return *bound < 0 ? 0 : static_cast<int64_t>(*bound);
  }
};
} // namespace

static std::optional<int64_t> getUpperBound(Value tensor, unsigned dim) {
  // The solver does not know these ops.
  Value size = getSizeOperand(tensor, dim);
  Operation *op = size ? size.getDefiningOp() : nullptr;
  if (isa_and_present<arith::MinSIOp, arith::MinUIOp>(op))
    for (Value operand : op->getOperands())
      if (std::optional<int64_t> limit = getConstantIntValue(operand);
          limit && *limit >= 0 && *limit <= kMaxBound)
        return limit;

  auto variable =
      size ? BoundSolver::Variable(size) : BoundSolver::Variable(tensor, dim);
  for (unsigned budget : kSolverBudgets)
    if (std::optional<int64_t> bound =
            BoundSolver(tensor.getContext(), budget).getUpperBound(variable))
      return bound;
  return std::nullopt;
}

OrRefusal<RankedTensorType> promotion::getBoundingType(Value tensor) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (type.hasStaticShape())
    return type;
  SmallVector<int64_t> shape;
  for (auto [dim, size] : llvm::enumerate(type.getShape())) {
    std::optional<int64_t> bound =
        ShapedType::isStatic(size) ? size : getUpperBound(tensor, dim);
    if (!bound)
      return Refusal(tensor.getLoc(),
                     "dimension " + Twine(dim) +
                         " of the tensor has no provable upper bound");
    // Even an empty slice must start at an element.
    shape.push_back(std::max<int64_t>(*bound, 1));
  }
  return type.clone(shape);
}

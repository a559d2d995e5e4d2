//===- Sizes.cpp - What is known about a tensor's sizes -------------------===//

#include "Sizes.h"

#include "Junction.h"
#include "Structured.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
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

/// A size is folded to a constant only if it depends on this few values.
static constexpr unsigned kMaxEvaluated = 32;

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

static std::optional<int64_t> evaluate(OpFoldResult index, unsigned &budget);

/// Returns the value of `variable` if its loop runs at most once.
static std::optional<int64_t> evaluateVariable(BlockArgument variable,
                                               unsigned &budget) {
  Operation *op = variable.getOwner()->getParentOp();
  if (!isa_and_present<scf::ForOp, scf::ForallOp>(op))
    return std::nullopt;
  auto loop = cast<LoopLikeOpInterface>(op);
  SmallVector<OpFoldResult> starts = *loop.getLoopLowerBounds();
  unsigned position = variable.getArgNumber();
  if (position >= starts.size())
    return std::nullopt;
  auto getBound = [&](ArrayRef<OpFoldResult> bounds) {
    return evaluate(bounds[position], budget).value_or(-1);
  };
  int64_t start = getBound(starts), end = getBound(*loop.getLoopUpperBounds());
  if (start < 0 || end < 0 || end - start > getBound(*loop.getLoopSteps()))
    return std::nullopt;
  return start;
}

/// Returns the constant to which `index` folds, looking at `budget` values.
static std::optional<int64_t> evaluate(OpFoldResult index, unsigned &budget) {
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return constant;
  auto value = dyn_cast<Value>(index);
  if (!value || budget == 0)
    return std::nullopt;
  --budget;
  if (auto variable = dyn_cast<BlockArgument>(value))
    return evaluateVariable(variable, budget);

  Operation *op = value.getDefiningOp();
  if (!isa<affine::AffineApplyOp, affine::AffineMinOp>(op))
    return std::nullopt;
  SmallVector<Attribute> operands, results;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> constant = evaluate(operand, budget);
    if (!constant)
      return std::nullopt;
    operands.push_back(IntegerAttr::get(operand.getType(), *constant));
  }
  AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
  if (failed(map.constantFold(operands, results)))
    return std::nullopt;
  return *llvm::min_element(llvm::map_range(results, [](Attribute result) {
    return cast<IntegerAttr>(result).getInt();
  }));
}

/// Returns the constant to which `size` folds, or `ShapedType::kDynamic`.
static int64_t getFoldedSize(OpFoldResult size) {
  unsigned budget = kMaxEvaluated;
  int64_t folded = evaluate(size, budget).value_or(-1);
  return folded < 0 ? ShapedType::kDynamic : folded;
}

RankedTensorType promotion::getSharpestType(Value tensor) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (type.hasStaticShape())
    return type;
  for (unsigned step = 0; step < kMaxEvaluated; ++step) {
    std::optional<Junction> junction = Junction::defining(tensor);
    if (tensor.getDefiningOp<linalg::LinalgOp>())
      tensor = getStructuredInit(cast<OpResult>(tensor)).get();
    else if (junction && isa<scf::ForallOp>(junction->getOp()))
      tensor = junction->getSource(0).get();
    else
      break;
  }
  auto castOp = tensor.getDefiningOp<tensor::CastOp>();
  auto sourceType =
      castOp ? dyn_cast<RankedTensorType>(castOp.getSource().getType())
             : nullptr;
  SmallVector<int64_t> shape(type.getShape());
  for (auto [dim, size] : llvm::enumerate(shape)) {
    if (ShapedType::isStatic(size))
      continue;
    if (sourceType)
      size = sourceType.getDimSize(dim);
    else if (Value operand = getSizeOperand(tensor, dim))
      size = getFoldedSize(operand);
  }
  return type.getShape() == ArrayRef(shape) ? type : type.clone(shape);
}

bool promotion::foldsToShape(ArrayRef<OpFoldResult> sizes, Value tensor) {
  return llvm::all_of_zip(sizes, getSharpestType(tensor).getShape(),
                          [](OpFoldResult size, int64_t whole) {
                            return ShapedType::isStatic(whole) &&
                                   getFoldedSize(size) == whole;
                          });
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

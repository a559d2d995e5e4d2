//===- Tiles.cpp - Loops whose tiles cover a tensor -----------------------===//
//
// Each dimension must be inserted whole, or be walked from zero to its end by a
// loop of its own, with tiles that reach the next tile or the end. No loop is
// left over, so a loop without iterations means a tensor without elements.
//
//===----------------------------------------------------------------------===//

#include "Tiles.h"

#include "Junction.h"
#include "Sizes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::promotion;

namespace {
struct Loop {
  Value variable;
  OpFoldResult start, end, step;
};

/// A dimension of `tensor`, with the tiles at `offset`: `variable * scale`.
struct Axis {
  Value tensor;
  unsigned dim;
  Value offset, variable;
  int64_t scale = 1;

  int64_t getExtent() const {
    return cast<ShapedType>(tensor.getType()).getDimSize(dim);
  }
};
} // namespace

static Axis getAxis(Value tensor, unsigned dim, Value offset) {
  auto apply = offset.getDefiningOp<affine::AffineApplyOp>();
  if (apply && apply->getNumOperands() == 1) {
    auto product = dyn_cast<AffineBinaryOpExpr>(apply.getMap().getResult(0));
    if (product && product.getKind() == AffineExprKind::Mul &&
        isa<AffineDimExpr, AffineSymbolExpr>(product.getLHS()))
      if (auto scale = dyn_cast<AffineConstantExpr>(product.getRHS()))
        return {tensor, dim, offset, apply->getOperand(0), scale.getValue()};
  }
  return {tensor, dim, offset, offset};
}

/// Returns true if `size` is at least `stride` or the rest of the dimension.
static bool leavesNoGap(OpFoldResult size, int64_t stride, const Axis &axis) {
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return *constant >= stride;
  auto min = cast<Value>(size).getDefiningOp<affine::AffineMinOp>();
  if (!min)
    return false;

  MLIRContext *context = min.getContext();
  AffineExpr variable = getAffineDimExpr(0, context);
  AffineExpr offset = variable * axis.scale;
  AffineExpr extent = ShapedType::isDynamic(axis.getExtent())
                          ? getAffineSymbolExpr(0, context)
                          : getAffineConstantExpr(axis.getExtent(), context);
  SmallVector<AffineExpr> operands;
  for (Value operand : min->getOperands()) {
    if (operand == axis.variable)
      operands.push_back(variable);
    else if (operand == axis.offset)
      operands.push_back(offset);
    else if (isSizeOf(operand, axis.tensor, axis.dim))
      operands.push_back(extent);
    else
      return false;
  }

  AffineMap map = min.getMap();
  return llvm::all_of(map.getResults(), [&](AffineExpr limit) {
    if (auto constant = dyn_cast<AffineConstantExpr>(limit))
      return constant.getValue() >= stride;
    if (!limit.isPureAffine())
      return false;
    limit = limit.replaceDimsAndSymbols(
        ArrayRef(operands).take_front(map.getNumDims()),
        ArrayRef(operands).drop_front(map.getNumDims()));
    return simplifyAffineExpr(offset + limit - extent, /*numDims=*/1,
                              /*numSymbols=*/1) == 0;
  });
}

static bool coversAxis(const Loop &loop, OpFoldResult size, const Axis &axis) {
  int64_t step = getConstantIntValue(loop.step).value_or(0);
  std::optional<int64_t> stride = llvm::checkedMul(step, axis.scale);
  if (!isZeroInteger(loop.start) || step <= 0 || axis.scale <= 0 || !stride)
    return false;
  std::optional<int64_t> end = getConstantIntValue(loop.end);
  bool reachesEnd =
      isSizeOf(loop.end, axis.tensor, axis.dim) ||
      (end && ShapedType::isStatic(axis.getExtent()) &&
       *end >= llvm::divideCeilSigned(axis.getExtent(), axis.scale));
  return reachesEnd && leavesNoGap(size, *stride, axis);
}

/// Returns true if `insertion`, run by `loops`, replaces all of `tensor`.
static bool coversTensor(OffsetSizeAndStrideOpInterface insertion,
                         SmallVector<Loop> loops, Value tensor) {
  if (!areAllConstantIntValue(insertion.getMixedStrides(), 1))
    return false;
  for (auto [dim, offset, size] : llvm::enumerate(insertion.getMixedOffsets(),
                                                  insertion.getMixedSizes())) {
    if (isZeroInteger(offset) && isSizeOf(size, tensor, dim))
      continue;
    if (!isa<Value>(offset))
      return false;
    Axis axis = getAxis(tensor, dim, cast<Value>(offset));
    auto *loop = llvm::find_if(loops, [&](const Loop &candidate) {
      return candidate.variable == axis.variable;
    });
    if (loop == loops.end() || !coversAxis(*loop, size, axis))
      return false;
    loops.erase(loop);
  }
  return loops.empty();
}

/// Returns the operand with which an insertion or an inner loop makes the next
/// value of `carried` from it, if only `loop` sees the result. Otherwise null.
static OpOperand *getWriter(LoopLikeOpInterface loop, BlockArgument carried) {
  if (isa<scf::ForallOp>(loop.getOperation())) {
    for (Operation *user : carried.getUsers())
      if (auto insertion = dyn_cast<tensor::ParallelInsertSliceOp>(user);
          insertion && insertion.getDest() == carried)
        return &insertion.getDestMutable();
    return nullptr;
  }

  auto next = dyn_cast<OpResult>(loop.getTiedLoopYieldedValue(carried)->get());
  if (!next || !next.hasOneUse())
    return nullptr;
  OpOperand *writer = nullptr;
  if (auto insertion = dyn_cast<tensor::InsertSliceOp>(next.getOwner()))
    writer = &insertion.getDestMutable();
  else if (isa<scf::ForOp, scf::ForallOp>(next.getOwner()))
    writer = &Junction::defining(next)->getSource(0);
  return writer && writer->get() == carried ? writer : nullptr;
}

SmallVector<OpOperand *> promotion::findCoveringNest(OpOperand &init) {
  size_t rank = cast<ShapedType>(init.get().getType()).getRank();
  SmallVector<OpOperand *> uses = {&init};
  SmallVector<Loop> loops;
  while (isa<scf::ForOp, scf::ForallOp>(uses.back()->getOwner())) {
    auto loop = cast<LoopLikeOpInterface>(uses.back()->getOwner());
    OpOperand *writer =
        getWriter(loop, loop.getTiedLoopRegionIterArg(uses.back()));
    if (!writer || loops.size() >= rank)
      return {};
    uses.push_back(writer);
    SmallVector<Value> variables = *loop.getLoopInductionVars();
    SmallVector<OpFoldResult> starts = *loop.getLoopLowerBounds(),
                              ends = *loop.getLoopUpperBounds(),
                              steps = *loop.getLoopSteps();
    for (auto [variable, start, end, step] :
         llvm::zip_equal(variables, starts, ends, steps))
      loops.push_back({variable, start, end, step});
  }
  auto insertion =
      dyn_cast<OffsetSizeAndStrideOpInterface>(uses.back()->getOwner());
  if (!insertion || !coversTensor(insertion, std::move(loops), init.get()))
    return {};
  return uses;
}

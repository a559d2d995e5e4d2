//===- Overwrite.cpp - Proofs that old contents are lost ------------------===//

#include "Overwrite.h"

#include "Sizes.h"
#include "Structured.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::promotion;

/// Returns true if an operand's static size shows that `loop` runs.
static bool hasIterations(linalg::LinalgOp op, unsigned loop) {
  AffineExpr index = getAffineDimExpr(loop, op.getContext());
  return llvm::any_of(op->getOpOperands(), [&](OpOperand &operand) {
    std::optional<unsigned> dim =
        op.getMatchingIndexingMap(&operand).getResultPosition(index);
    return dim && op.getShape(&operand)[*dim] > 0;
  });
}

/// Returns true for the ops that loop over exactly the elements of their init.
/// Asking them for their indexing maps would take longer than the promotion.
static bool loopsOverInit(Operation *op) {
  using namespace linalg;
  return isa<AbsOp, AddOp, BroadcastOp, CeilOp, CopyOp, DivOp, DivUnsignedOp,
             ErfOp, ExpOp, FillOp, FloorOp, LogOp, MapOp, MaxOp, MinOp, MulOp,
             NegFOp, PowFOp, ReciprocalOp, RoundOp, RsqrtOp, SelectOp, SqrtOp,
             SquareOp, SubOp, TanhOp, TransposeOp>(op);
}

bool promotion::isOverwrittenByLoops(OpOperand &init) {
  if (isUsedByBody(init))
    return false;
  if (loopsOverInit(init.getOwner()))
    return true;

  // Ignoring the old element is not enough: the loops must also reach each one.
  auto op = cast<linalg::LinalgOp>(init.getOwner());
  AffineMap map = op.getMatchingIndexingMap(&init);
  llvm::SmallBitVector otherLoops(map.getNumDims(), true);
  for (auto [index, size] :
       llvm::zip_equal(map.getResults(), op.getShape(&init))) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    if (loop && otherLoops.test(loop.getPosition()))
      otherLoops.reset(loop.getPosition());
    else if (size != 1 || index != 0)
      return false;
  }
  return llvm::all_of(otherLoops.set_bits(),
                      [&](unsigned loop) { return hasIterations(op, loop); });
}

static bool overwrites(tensor::InsertSliceOp op) {
  return areAllConstantIntValue(op.getMixedOffsets(), 0) &&
         areAllConstantIntValue(op.getMixedStrides(), 1) &&
         llvm::all_of(llvm::enumerate(op.getMixedSizes()), [&](auto size) {
           return isSizeOf(size.value(), op.getDest(), size.index());
         });
}

static bool overwrites(vector::TransferWriteOp op) {
  ShapedType type = op.getShapedType();
  if (op.getMask() || isa<vector::MaskOp>(op->getParentOp()) ||
      !type.hasStaticShape() || isa<VectorType>(type.getElementType()) ||
      !llvm::all_of(op.getIndices(), isZeroInteger))
    return false;
  // A scalable vector is at least as long as its shape says.
  SmallVector<int64_t> written = op.getTransferChunkAccessed();
  return llvm::all_of_zip(written, type.getShape(), std::greater_equal<>());
}

bool promotion::isOverwritten(OpOperand &init) {
  return llvm::TypeSwitch<Operation *, bool>(init.getOwner())
      .Case<linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp>(
          [](auto) { return true; })
      .Case<tensor::InsertSliceOp, vector::TransferWriteOp>(
          [](auto op) { return overwrites(op); })
      .Case([](tensor::InsertOp op) {
        return llvm::all_of(op.getType().getShape(),
                            [](int64_t size) { return size == 1; });
      })
      .Default(false);
}

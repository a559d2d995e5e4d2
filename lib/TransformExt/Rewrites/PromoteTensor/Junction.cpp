//===- Junction.cpp - Where tensors must share a memory space -------------===//

#include "Junction.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::transform_ext::promotion;

static bool isLoop(Operation *op) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return loop.getNumOperands() == loop.getNumResults();
  return isa<scf::ForOp, scf::ForallOp, affine::AffineForOp>(op);
}

/// Returns true if each region of `op` is a block that yields its results.
static bool isConditional(Operation *op) {
  if (auto region = dyn_cast<scf::ExecuteRegionOp>(op))
    return region.getRegion().hasOneBlock() &&
           isa<scf::YieldOp>(region.getRegion().front().back());
  return isa<scf::IfOp, scf::IndexSwitchOp, affine::AffineIfOp, vector::MaskOp>(
      op);
}

/// Returns true if `op` chooses between whole tensors, not between elements.
static bool isSelect(Operation *op) {
  auto select = dyn_cast<arith::SelectOp>(op);
  return select && !isa<ShapedType>(select.getCondition().getType());
}

std::optional<Junction> Junction::fedBy(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isSelect(user))
    return Junction(user, 1);
  unsigned fromEnd = user->getNumOperands() - use.getOperandNumber();
  if (isLoop(user))
    return Junction(user, fromEnd);
  Operation *parent = user->getNextNode() ? nullptr : user->getParentOp();
  if (parent && (isLoop(parent) || isConditional(parent)))
    return Junction(parent, fromEnd);
  return std::nullopt;
}

std::optional<Junction> Junction::defining(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    Block *block = argument.getOwner();
    Operation *parent = block->getParentOp();
    if (!parent || !isLoop(parent))
      return std::nullopt;
    return Junction(parent, block->getNumArguments() - argument.getArgNumber());
  }
  auto result = cast<OpResult>(value);
  Operation *op = result.getOwner();
  if (!isLoop(op) && !isConditional(op) && !isSelect(op))
    return std::nullopt;
  return Junction(op, op->getNumResults() - result.getResultNumber());
}

Value Junction::getResult() const {
  return op->getResult(op->getNumResults() - fromEnd);
}

SmallVector<Value, 2> Junction::getArguments() const {
  SmallVector<Value, 2> arguments;
  if (isLoop(op))
    for (Region &region : op->getRegions())
      arguments.push_back(
          region.getArgument(region.getNumArguments() - fromEnd));
  return arguments;
}

unsigned Junction::getNumSources() const {
  if (isSelect(op))
    return 2;
  // The threads write into the init, and yield nothing.
  if (isa<scf::ForallOp>(op))
    return 1;
  return op->getNumRegions() + (isLoop(op) ? 1 : 0);
}

OpOperand &Junction::getSource(unsigned index) const {
  if (isSelect(op))
    return op->getOpOperand(1 + index);
  unsigned numInits = isLoop(op) ? 1 : 0;
  Operation *user =
      index < numInits ? op : &op->getRegion(index - numInits).front().back();
  return user->getOpOperand(user->getNumOperands() - fromEnd);
}

bool Junction::isInit(OpOperand &source) const {
  return source.getOwner() == op && isLoop(op);
}

bool Junction::mayReturnInit() const {
  auto loop = dyn_cast<scf::ForOp>(op);
  std::optional<APInt> trips = loop ? loop.getStaticTripCount() : std::nullopt;
  return !trips || trips->isZero();
}

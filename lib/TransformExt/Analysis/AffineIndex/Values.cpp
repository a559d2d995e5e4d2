//===- Values.cpp - Loop variables, symbols and what can be hoisted -------===//

#include "ValueEvaluator.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::transform_ext;

unsigned transform_ext::getIntegerWidth(Type type) {
  if (isa<IndexType>(type))
    return 64;
  auto integer = dyn_cast<IntegerType>(type);
  if (!integer || !integer.isSignless() || integer.getWidth() > 64)
    return 0;
  return integer.getWidth();
}

Opcode transform_ext::getOpcode(Operation *op) {
  if (!op)
    return Opcode::Unknown;
  auto is = [](Opcode opcode) { return [=](auto) { return opcode; }; };
  return TypeSwitch<Operation *, Opcode>(op)
      .Case<arith::ConstantOp, index::ConstantOp, index::BoolConstantOp>(
          is(Opcode::Constant))
      .Case<arith::AddIOp, index::AddOp>(is(Opcode::Add))
      .Case<arith::MulIOp, index::MulOp>(is(Opcode::Mul))
      .Case<arith::SubIOp, index::SubOp>(is(Opcode::Sub))
      .Case<arith::ShLIOp, index::ShlOp>(is(Opcode::Shl))
      .Case<arith::ShRSIOp, index::ShrSOp>(is(Opcode::ShrS))
      .Case<arith::ShRUIOp, index::ShrUOp>(is(Opcode::ShrU))
      .Case<arith::AndIOp, index::AndOp>(is(Opcode::And))
      .Case<arith::OrIOp, index::OrOp>(is(Opcode::Or))
      .Case<arith::XOrIOp, index::XOrOp>(is(Opcode::Xor))
      .Case<arith::DivSIOp, index::DivSOp>(is(Opcode::DivS))
      .Case<arith::DivUIOp, index::DivUOp>(is(Opcode::DivU))
      .Case<arith::CeilDivSIOp, index::CeilDivSOp>(is(Opcode::CeilDivS))
      .Case<arith::CeilDivUIOp, index::CeilDivUOp>(is(Opcode::CeilDivU))
      .Case<arith::FloorDivSIOp, index::FloorDivSOp>(is(Opcode::FloorDivS))
      .Case<arith::RemSIOp, index::RemSOp>(is(Opcode::RemS))
      .Case<arith::RemUIOp, index::RemUOp>(is(Opcode::RemU))
      .Case<arith::MinSIOp, index::MinSOp>(is(Opcode::MinS))
      .Case<arith::MinUIOp, index::MinUOp>(is(Opcode::MinU))
      .Case<arith::MaxSIOp, index::MaxSOp>(is(Opcode::MaxS))
      .Case<arith::MaxUIOp, index::MaxUOp>(is(Opcode::MaxU))
      .Case<arith::IndexCastOp, arith::ExtSIOp, arith::TruncIOp,
            index::CastSOp>(is(Opcode::CastS))
      .Case<arith::IndexCastUIOp, arith::ExtUIOp, index::CastUOp>(
          is(Opcode::CastU))
      .Case<arith::SelectOp>(is(Opcode::Select))
      .Case<affine::AffineApplyOp>(is(Opcode::Apply))
      .Case<affine::AffineMinOp>(is(Opcode::AffineMin))
      .Case<affine::AffineMaxOp>(is(Opcode::AffineMax))
      .Case<affine::AffineLinearizeIndexOp>(is(Opcode::Linearize))
      .Case<affine::AffineDelinearizeIndexOp>(is(Opcode::Delinearize))
      .Case<memref::DimOp, tensor::DimOp>(is(Opcode::Size))
      .Case<vector::VectorScaleOp>(is(Opcode::Other))
      .Default([](Operation *other) {
        // Purity is not enough: `linalg.index` is pure, and so are some GPU ops
        // that exchange their operands between threads.
        Dialect *dialect = other->getDialect();
        if (isa_and_present<arith::ArithDialect, index::IndexDialect,
                            math::MathDialect>(dialect) ||
            (isa_and_present<gpu::GPUDialect>(dialect) &&
             other->getNumOperands() == 0))
          return Opcode::Other;
        return Opcode::Unknown;
      });
}

Operation *transform_ext::getLoopOfVariable(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *owner = argument ? argument.getOwner()->getParentOp() : nullptr;
  if (isa_and_present<affine::AffineParallelOp, scf::ParallelOp, scf::ForallOp>(
          owner))
    return owner;
  if (isa_and_present<affine::AffineForOp, scf::ForOp>(owner) &&
      argument.getArgNumber() == 0)
    return owner;
  return nullptr;
}

ValueEvaluator::Facts ValueEvaluator::evaluate(Value result, Opcode opcode,
                                               ArrayRef<Facts> inputs,
                                               const Surroundings &place) {
  value = result;
  op = value.getDefiningOp();
  operandFacts = inputs;
  bool couldHoist = !place.isTopLevel && opcode != Opcode::Unknown &&
                    llvm::all_of(inputs, [](const Facts &input) {
                      return input.isInvariant;
                    });
  isInvariant =
      place.isTopLevel || (couldHoist && place.anchor && isSafeToHoist(opcode));
  unsigned width = getIntegerWidth(value.getType());
  if (!width)
    return {giveUp(Obstacle::Varies), scope, isInvariant};

  limits = {llvm::minIntN(width), llvm::maxIntN(width)};
  AffineForm form = op ? evaluateOp(opcode) : evaluateArgument(place.depth);

  // Affine analyses understand a symbol better than a product of symbols. A
  // constant must not be one: folding would put it back into the map.
  const Atom *blocker = form.getBlocker();
  if (blocker && couldHoist && !isInvariant && opcode != Opcode::Constant)
    form = algebra.getOpaque(Obstacle::CannotHoist, value, limits);
  else if (isInvariant && opcode != Opcode::Constant &&
           (blocker ? blocker->obstacle != Obstacle::Cyclic
                    : form.isSemiAffine())) {
    ValueBounds bounds = form.getBounds();
    form = algebra.getSymbol(value, {std::max(bounds.min, limits.min),
                                     std::min(bounds.max, limits.max),
                                     bounds.isLoose});
  }
  return {form, scope, isInvariant};
}

AffineForm ValueEvaluator::giveUp(Obstacle obstacle, ValueBounds bounds) {
  bounds.min = std::max(bounds.min, limits.min);
  bounds.max = std::min(bounds.max, limits.max);
  // An operand that is not affine is the deeper reason.
  for (auto [number, input] : llvm::enumerate(operandFacts)) {
    const Atom *blocker = input.form.getBlocker();
    if (op && blocker && getIntegerWidth(op->getOperand(number).getType()) > 1)
      return algebra.getOpaque(blocker->obstacle, blocker->value, bounds);
  }
  return algebra.getOpaque(obstacle, value, bounds);
}

static bool dividesBySymbol(AffineMap map) {
  bool found = false;
  map.walkExprs([&](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    found |= binary && binary.getKind() != AffineExprKind::Add &&
             binary.getKind() != AffineExprKind::Mul &&
             !isa<AffineConstantExpr>(binary.getRHS());
  });
  return found;
}

/// Several ops that are declared pure trap when they divide by zero.
bool ValueEvaluator::isSafeToHoist(Opcode opcode) {
  switch (opcode) {
  case Opcode::DivS:
  case Opcode::DivU:
  case Opcode::CeilDivS:
  case Opcode::CeilDivU:
  case Opcode::FloorDivS:
  case Opcode::RemS:
  case Opcode::RemU: {
    // Only a constant will do: other bounds may hold in the loop alone.
    AffineForm divisor = getOperand(1);
    return divisor.isConstant() &&
           (divisor.constant > 0 || divisor.constant < -1);
  }
  case Opcode::Apply:
  case Opcode::AffineMin:
  case Opcode::AffineMax:
    return !dividesBySymbol(op->getAttrOfType<AffineMapAttr>("map").getValue());
  case Opcode::Delinearize:
    return op->getNumOperands() == 1;
  case Opcode::Size:
  case Opcode::Other:
    return isPure(op);
  default:
    return true;
  }
}

/// Returns the number of signed bits that `bound` fits, going by types alone.
/// Its form may not show that, if `nsw` arithmetic made it.
static unsigned getSignedBits(OpFoldResult bound) {
  Value value = cast<Value>(bound);
  unsigned bits = getIntegerWidth(value.getType());
  if (Operation *op = value.getDefiningOp(); getOpcode(op) == Opcode::CastS)
    if (unsigned from = getIntegerWidth(op->getOperand(0).getType()))
      return std::min(bits, from);
  return bits;
}

AffineForm ValueEvaluator::evaluateArgument(unsigned depth) {
  Operation *loop = getLoopOfVariable(value);
  if (!loop) {
    // The integer arguments of a launch are its ids and sizes.
    if (isa_and_present<gpu::LaunchOp>(value.getParentBlock()->getParentOp()) &&
        value.getParentBlock()->isEntryBlock())
      return giveUp(Obstacle::Varies, {0, UINT32_MAX});
    return giveUp(Obstacle::Varies);
  }

  unsigned number = cast<BlockArgument>(value).getArgNumber();
  SmallVector<AffineForm> lower, upper;
  int64_t step = 1;
  if (auto forOp = dyn_cast<affine::AffineForOp>(loop)) {
    lower =
        evaluateMap(forOp.getLowerBoundMap(), forOp.getLowerBoundOperands());
    upper =
        evaluateMap(forOp.getUpperBoundMap(), forOp.getUpperBoundOperands());
    step = forOp.getStepAsInt();
  } else if (auto parallel = dyn_cast<affine::AffineParallelOp>(loop)) {
    lower = evaluateMap(parallel.getLowerBoundMap(number),
                        parallel.getLowerBoundsOperands());
    upper = evaluateMap(parallel.getUpperBoundMap(number),
                        parallel.getUpperBoundsOperands());
    step = parallel.getSteps()[number];
  } else if (analysis.isAssumedAffine(loop)) {
    auto loopLike = cast<LoopLikeOpInterface>(loop);
    OpFoldResult first = (*loopLike.getLoopLowerBounds())[number];
    OpFoldResult end = (*loopLike.getLoopUpperBounds())[number];
    algebra.split(Atom::Max, get(first), lower);
    algebra.split(Atom::Min, get(end), upper);
    limits = {llvm::minIntN(getSignedBits(first)),
              llvm::maxIntN(getSignedBits(end))};
    step = get((*loopLike.getLoopSteps())[number]).constant;
  } else {
    return giveUp(Obstacle::NotAffineLoop);
  }
  return algebra.getDim(value, depth, lower, upper, std::max<int64_t>(step, 1),
                        limits);
}

AffineForm ValueEvaluator::evaluateLeaf(Opcode opcode) {
  ValueBounds bounds;
  if (opcode == Opcode::Size)
    bounds.min = 0;
  if (opcode == Opcode::Other && op->getNumOperands() == 0) {
    if (auto ranged = dyn_cast<InferIntRangeInterface>(op)) {
      ranged.inferResultRanges({}, [&](Value, const ConstantIntRanges &range) {
        bounds = {range.smin().getSExtValue(), range.smax().getSExtValue()};
      });
    }
  }
  return giveUp(Obstacle::Varies, bounds);
}

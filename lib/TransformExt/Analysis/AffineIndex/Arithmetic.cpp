//===- Arithmetic.cpp - The forms of arithmetic ops -----------------------===//

#include "ValueEvaluator.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;

static bool hasNoSignedWrap(Operation *op) {
  auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flagged && flagged.hasNoSignedWrap();
}

int64_t transform_ext::getSignedConstant(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return cast<IntegerAttr>(constant.getProperties().value)
        .getValue()
        .getSExtValue();
  if (auto constant = dyn_cast<index::ConstantOp>(op))
    return constant.getValue().getSExtValue();
  return cast<index::BoolConstantOp>(op).getValue() ? -1 : 0;
}

AffineForm ValueEvaluator::get(OpFoldResult operand) {
  if (auto attr = dyn_cast<Attribute>(operand))
    return algebra.getConstant(cast<IntegerAttr>(attr).getInt());
  return get(cast<Value>(operand));
}

AffineForm ValueEvaluator::evaluateOp(Opcode opcode) {
  switch (opcode) {
  case Opcode::Constant:
    return algebra.getConstant(getSignedConstant(op));
  case Opcode::Add:
    return rejectWrapping(algebra.add(getOperand(0), getOperand(1)));
  case Opcode::Sub:
    return rejectWrapping(algebra.subtract(getOperand(0), getOperand(1)));
  case Opcode::Mul:
    return rejectWrapping(algebra.multiply(getOperand(0), getOperand(1)));
  case Opcode::Shl:
  case Opcode::ShrS:
  case Opcode::ShrU:
    return evaluateShift(opcode);
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
    return evaluateBitwise(opcode);
  case Opcode::DivS:
  case Opcode::DivU:
  case Opcode::CeilDivS:
  case Opcode::CeilDivU:
  case Opcode::FloorDivS:
  case Opcode::RemS:
  case Opcode::RemU:
    return evaluateDivision(opcode);
  case Opcode::MinS:
  case Opcode::MinU:
  case Opcode::MaxS:
  case Opcode::MaxU:
  case Opcode::AffineMin:
  case Opcode::AffineMax:
    return evaluateExtremum(opcode);
  case Opcode::CastS:
  case Opcode::CastU:
    return evaluateCast(opcode);
  case Opcode::Select:
    return evaluateSelect();
  case Opcode::Apply:
    return evaluateMap(cast<affine::AffineApplyOp>(op).getMap(),
                       op->getOperands())[0];
  case Opcode::Linearize:
    return evaluateLinearize();
  case Opcode::Delinearize:
    return evaluateDelinearize();
  case Opcode::Size:
  case Opcode::Other:
  case Opcode::Unknown:
    return evaluateLeaf(opcode);
  }
  llvm_unreachable("unknown opcode");
}

bool ValueEvaluator::fitsType(AffineForm form) {
  if (limits.max == std::numeric_limits<int64_t>::max())
    return form.getBounds().overflow == ValueBounds::Overflow::Never;
  return algebra.isNonNegative(algebra.add(form, -limits.min)) &&
         algebra.isNonNegative(algebra.subtract({{}, limits.max}, form));
}

AffineForm ValueEvaluator::rejectWrapping(AffineForm form) {
  // With `nsw`, a result that wraps is poison, which no access may use.
  if (isa<IndexType>(value.getType()) || hasNoSignedWrap(op))
    return algebra.rejectOverflow(form);
  if (fitsType(form))
    return form;
  if (const Atom *blocker = form.getBlocker())
    return algebra.getOpaque(blocker->obstacle, blocker->value, limits);
  return giveUp(Obstacle::MayWrap);
}

AffineForm ValueEvaluator::evaluateShift(Opcode opcode) {
  AffineForm shifted = getOperand(0), amount = getOperand(1);
  int64_t maxAmount = std::min(getIntegerWidth(value.getType()) - 1, 62U);
  if (!amount.isConstant() || amount.constant < 0 ||
      amount.constant > maxAmount)
    return giveUp(Obstacle::BadDivisor);
  int64_t factor = int64_t(1) << amount.constant;
  if (opcode == Opcode::Shl)
    return rejectWrapping(algebra.scale(shifted, factor));
  if (opcode == Opcode::ShrU && !algebra.isNonNegative(shifted))
    return giveUp(Obstacle::MayBeNegative,
                  factor > 1 ? ValueBounds{0} : ValueBounds{});
  return algebra.divide(Atom::FloorDiv, shifted, {{}, factor});
}

AffineForm ValueEvaluator::evaluateBitwise(Opcode opcode) {
  AffineForm bits = getOperand(0), other = getOperand(1);
  if (bits.isConstant() && !other.isConstant())
    std::swap(bits, other);
  if (!other.isConstant())
    return giveUp(Obstacle::Varies);
  int64_t mask = other.constant;
  if (opcode == Opcode::Xor && mask == -1)
    return algebra.complement(bits);

  // The least power of two above the bits in which the mask varies.
  uint64_t low = mask < 0 ? ~mask : mask;
  uint64_t period = llvm::NextPowerOf2(low);
  if (period > uint64_t(std::numeric_limits<int64_t>::max()))
    return giveUp(Obstacle::Varies);
  AffineForm modulus = {{}, int64_t(period)};

  if (opcode != Opcode::And) {
    // Setting bits that are known to be clear adds them.
    if (mask >= 0 && algebra.getResidue(bits, period) == AffineForm())
      return algebra.add(bits, mask);
    return giveUp(Obstacle::Varies);
  }
  if (low + 1 != period)
    return giveUp(Obstacle::Varies,
                  mask > 0 ? ValueBounds{0, mask, false} : ValueBounds{});
  if (mask >= 0)
    return algebra.divide(Atom::Mod, bits, modulus);
  return algebra.scale(algebra.divide(Atom::FloorDiv, bits, modulus), period);
}

AffineForm ValueEvaluator::evaluateDivision(Opcode opcode) {
  AffineForm dividend = getOperand(0), divisor = getOperand(1);
  bool isRemainder = opcode == Opcode::RemS || opcode == Opcode::RemU;
  bool isUnsigned = opcode == Opcode::DivU || opcode == Opcode::CeilDivU ||
                    opcode == Opcode::RemU;
  bool isCeil = opcode == Opcode::CeilDivS || opcode == Opcode::CeilDivU;
  bool truncates = opcode != Opcode::FloorDivS && opcode != Opcode::CeilDivS;

  bool isNegated = !isUnsigned && divisor.isConstant() && divisor.constant < 0;
  if (isNegated)
    divisor.constant = -divisor.constant;
  // Dividing by zero is undefined, so a non-negative divisor is positive.
  ValueBounds divisors = divisor.getBounds();
  if (!divisor.isInvariant() || divisors.min < 0 || divisors.max == 0)
    return giveUp(Obstacle::BadDivisor);
  if (truncates && !algebra.isNonNegative(dividend)) {
    ValueBounds bounds;
    if (isRemainder)
      bounds = {isUnsigned ? 0 : 1 - divisors.max, divisors.max - 1};
    return giveUp(Obstacle::MayBeNegative, bounds);
  }

  if (isRemainder)
    return algebra.divide(Atom::Mod, dividend, divisor);
  Atom::Kind kind = isCeil ? Atom::CeilDiv : Atom::FloorDiv;
  if (!isNegated)
    return algebra.divide(kind, dividend, divisor);
  if (truncates)
    return algebra.scale(algebra.divide(kind, dividend, divisor), -1);
  return algebra.divide(kind, algebra.scale(dividend, -1), divisor);
}

AffineForm ValueEvaluator::evaluateExtremum(Opcode opcode) {
  SmallVector<AffineForm> operands;
  if (opcode == Opcode::AffineMin || opcode == Opcode::AffineMax)
    operands = evaluateMap(op->getAttrOfType<AffineMapAttr>("map").getValue(),
                           op->getOperands());
  else
    operands = {getOperand(0), getOperand(1)};
  if (operands.empty())
    return giveUp(Obstacle::Varies);
  if ((opcode == Opcode::MinU || opcode == Opcode::MaxU) &&
      !(algebra.isNonNegative(operands[0]) &&
        algebra.isNonNegative(operands[1])))
    return giveUp(Obstacle::MayBeNegative);
  bool isMin = opcode == Opcode::MinS || opcode == Opcode::MinU ||
               opcode == Opcode::AffineMin;
  return algebra.getExtremum(isMin ? Atom::Min : Atom::Max, value, operands,
                             isInvariant);
}

AffineForm ValueEvaluator::evaluateCast(Opcode opcode) {
  unsigned from = getIntegerWidth(op->getOperand(0).getType());
  unsigned to = getIntegerWidth(value.getType());
  if (!from)
    return giveUp(Obstacle::MayTruncate);
  AffineForm source = getOperand(0);
  if (opcode == Opcode::CastU && !algebra.isNonNegative(source))
    return giveUp(Obstacle::MayBeNegative,
                  from < to ? ValueBounds{0, int64_t(llvm::maxUIntN(from))}
                            : ValueBounds{});
  if (to < from && !hasNoSignedWrap(op) && !fitsType(source))
    return giveUp(Obstacle::MayTruncate);

  // The payload's own symbol is better than a second cast beside it.
  if (isa<IndexType>(value.getType()) && !source.isConstant() &&
      analysis.nesting.get(op->getBlock()).isTopLevel) {
    ValueBounds bounds = source.getBounds();
    return algebra.getSymbol(value, {std::max(bounds.min, llvm::minIntN(from)),
                                     std::min(bounds.max, llvm::maxIntN(from)),
                                     bounds.isLoose});
  }
  return source;
}

SmallVector<AffineForm> ValueEvaluator::evaluateMap(AffineMap map,
                                                    ValueRange operands) {
  return algebra.evaluate(
      map, llvm::map_to_vector<4>(operands,
                                  [&](Value operand) { return get(operand); }));
}

AffineForm ValueEvaluator::evaluateLinearize() {
  auto linearize = cast<affine::AffineLinearizeIndexOp>(op);
  ValueRange digits = linearize.getMultiIndex();
  AffineForm sum = get(digits.front());
  for (auto [digit, base] :
       llvm::zip_equal(digits.drop_front(), linearize.getEffectiveBasis()))
    sum = algebra.add(algebra.multiply(sum, get(base)), get(digit));
  return algebra.rejectOverflow(sum);
}

AffineForm ValueEvaluator::evaluateDelinearize() {
  auto delinearize = cast<affine::AffineDelinearizeIndexOp>(op);
  SmallVector<OpFoldResult> basis = delinearize.getEffectiveBasis();
  unsigned number = cast<OpResult>(value).getResultNumber();
  AffineForm digit = getOperand(0);
  for (OpFoldResult base : llvm::reverse(ArrayRef(basis).drop_front(number)))
    digit = algebra.divide(Atom::FloorDiv, digit, get(base));
  // The outermost digit takes whatever is left.
  return number ? algebra.divide(Atom::Mod, digit, get(basis[number - 1]))
                : digit;
}

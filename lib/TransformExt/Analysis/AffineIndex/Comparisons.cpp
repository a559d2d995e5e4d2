//===- Comparisons.cpp - The forms of conditions and selects --------------===//
//
// Sequences are matched by the forms of their parts and not by their ops, so
// they are found however canonicalization has regrouped the constants.
//
//===----------------------------------------------------------------------===//

#include "ValueEvaluator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::transform_ext;

using Predicate = arith::CmpIPredicate;

static std::optional<Predicate> getPredicate(Operation *op) {
  if (auto comparison = dyn_cast_if_present<arith::CmpIOp>(op))
    if (getIntegerWidth(comparison.getLhs().getType()))
      return comparison.getPredicate();
  if (auto comparison = dyn_cast_if_present<index::CmpOp>(op))
    return arith::symbolizeCmpIPredicate(stringifyEnum(comparison.getPred()));
  return std::nullopt;
}

bool ValueEvaluator::compare(Operation *comparison, bool negate,
                             SmallVectorImpl<Constraint> &constraints) {
  Predicate predicate = *getPredicate(comparison);
  if (negate)
    predicate = arith::invertPredicate(predicate);
  auto is = [&](auto... options) { return ((predicate == options) || ...); };
  AffineForm low = get(comparison->getOperand(0));
  AffineForm high = get(comparison->getOperand(1));
  if (is(Predicate::eq)) {
    constraints.push_back({algebra.subtract(low, high), /*isEquality=*/true});
    return true;
  }

  if (is(Predicate::sgt, Predicate::sge, Predicate::ugt, Predicate::uge))
    std::swap(low, high);
  if (is(Predicate::ne)) {
    // Where the order of two values is known, unequal means less.
    if (algebra.isNonNegative(algebra.subtract(low, high)))
      std::swap(low, high);
    else if (!algebra.isNonNegative(algebra.subtract(high, low)))
      return false;
  }
  if (is(Predicate::ult, Predicate::ule, Predicate::ugt, Predicate::uge)) {
    // Read as unsigned, a negative value is above any non-negative one.
    if (!algebra.isNonNegative(high))
      return false;
    if (!algebra.isNonNegative(low))
      constraints.push_back({low});
  }
  bool isStrict =
      !is(Predicate::sle, Predicate::sge, Predicate::ule, Predicate::uge);
  constraints.push_back(
      {algebra.add(algebra.subtract(high, low), isStrict ? -1 : 0)});
  return true;
}

void AffineIndexAnalysis::getConstraints(
    Value condition, Region *scope, SmallVectorImpl<Constraint> &constraints) {
  auto giveUp = [&](Obstacle obstacle) {
    constraints.push_back({algebra.getOpaque(obstacle)});
  };
  analyze(condition);
  SmallVector<Constraint> found;
  // Each entry is a condition that must hold, or with `true` must not.
  SmallVector<std::pair<Value, bool>> pending = {{condition, false}};
  for (unsigned steps = 0; !pending.empty(); ++steps) {
    if (steps == 4 * kMaxBoundResults)
      return giveUp(Obstacle::TooLarge);
    auto [next, negate] = pending.pop_back_val();
    Operation *op = next.getDefiningOp();
    Opcode opcode = getOpcode(op);
    // A select is a conjunction if one of its values settles the matter.
    auto selectsFailure = [&, negate = negate](unsigned operand) {
      return opcode == Opcode::Select &&
             (negate ? matchPattern(op->getOperand(operand), m_One())
                     : matchPattern(op->getOperand(operand), m_Zero()));
    };
    if (bool onTrue = selectsFailure(1); onTrue || selectsFailure(2)) {
      pending.emplace_back(op->getOperand(onTrue ? 2 : 1), negate);
      pending.emplace_back(op->getOperand(0), onTrue);
    } else if (opcode == (negate ? Opcode::Or : Opcode::And)) {
      pending.emplace_back(op->getOperand(1), negate);
      pending.emplace_back(op->getOperand(0), negate);
    } else if (opcode == Opcode::Xor &&
               matchPattern(op->getOperand(1), m_One())) {
      pending.emplace_back(op->getOperand(0), !negate);
    } else if (opcode == Opcode::Constant) {
      if (matchPattern(next, m_One()) == negate)
        found.push_back({algebra.getConstant(-1)});
    } else if (!getPredicate(op) ||
               !ValueEvaluator(*this, scope).compare(op, negate, found)) {
      return giveUp(Obstacle::NotAConjunction);
    }
  }

  for (auto [form, isEquality] : found) {
    SmallVector<AffineForm, 4> parts;
    if (isEquality)
      parts.push_back(form);
    else
      algebra.split(Atom::Min, form, parts);
    for (AffineForm part : parts)
      constraints.push_back({algebra.rejectOverflow(part), isEquality});
  }
  if (constraints.size() > kMaxBoundResults)
    giveUp(Obstacle::TooLarge);
}

/// Returns a form that is non-negative exactly when `condition` holds.
std::optional<AffineForm> ValueEvaluator::getInequality(Value condition) {
  SmallVector<Constraint, 2> constraints;
  Operation *comparison = condition.getDefiningOp();
  if (!getPredicate(comparison) ||
      !compare(comparison, /*negate=*/false, constraints) ||
      constraints.size() != 1 || constraints[0].isEquality)
    return std::nullopt;
  return constraints[0].form;
}

AffineForm ValueEvaluator::evaluateSelect() {
  std::optional<AffineForm> test = getInequality(op->getOperand(0));
  if (!test)
    return giveUp(Obstacle::Varies);
  if (std::optional<AffineForm> form = matchLoweredMod(*test))
    return *form;
  if (std::optional<AffineForm> form = matchLoweredDivision(*test))
    return *form;

  AffineForm ifTrue = getOperand(1), ifFalse = getOperand(2);
  if (ifTrue == ifFalse || algebra.isNonNegative(*test))
    return ifTrue;
  if (algebra.isNonNegative(algebra.complement(*test)))
    return ifFalse;
  for (auto [kind, sign] : {std::pair(Atom::Max, 1), {Atom::Min, -1}}) {
    // The test is `gap >= 0` or `gap > 0`.
    AffineForm gap = algebra.scale(algebra.subtract(ifTrue, ifFalse), sign);
    if (gap == *test || gap == algebra.add(*test, 1))
      return algebra.getExtremum(kind, value, {ifTrue, ifFalse}, isInvariant);
  }
  return giveUp(Obstacle::Varies);
}

/// Matches `r < 0 ? r + d : r`, where `r = x remsi d`.
std::optional<AffineForm> ValueEvaluator::matchLoweredMod(AffineForm test) {
  Operation *remainder = op->getOperand(2).getDefiningOp();
  if (getOpcode(remainder) != Opcode::RemS)
    return std::nullopt;
  AffineForm divisor = get(remainder->getOperand(1));
  if (test == algebra.complement(getOperand(2)) &&
      getOperand(1) == algebra.add(getOperand(2), divisor))
    return algebra.divide(Atom::Mod, get(remainder->getOperand(0)), divisor);
  return std::nullopt;
}

/// With `q = (t >= 0 ? t : -1 - t) divsi d`, matches `t >= 0 ? -1 - q : q`,
/// which is `(-1 - t) floordiv d`, and `t >= 0 ? -q : q + 1`, which is
/// `-t ceildiv d`.
std::optional<AffineForm>
ValueEvaluator::matchLoweredDivision(AffineForm test) {
  Operation *division = op->getOperand(2).getDefiningOp();
  if (getOpcode(division) == Opcode::Add)
    division = division->getOperand(0).getDefiningOp();
  if (getOpcode(division) != Opcode::DivS)
    return std::nullopt;
  auto magnitude = division->getOperand(0).getDefiningOp<arith::SelectOp>();
  if (!magnitude || !(getInequality(magnitude.getCondition()) == test) ||
      !(get(magnitude.getTrueValue()) == test) ||
      !(get(magnitude.getFalseValue()) == algebra.complement(test)))
    return std::nullopt;

  AffineForm quotient = get(division->getResult(0));
  AffineForm divisor = get(division->getOperand(1));
  AffineForm ifTrue = getOperand(1), ifFalse = getOperand(2);
  if (ifFalse == quotient && ifTrue == algebra.complement(quotient))
    return algebra.divide(Atom::FloorDiv, algebra.complement(test), divisor);
  if (ifFalse == algebra.add(quotient, 1) &&
      ifTrue == algebra.scale(quotient, -1))
    return algebra.divide(Atom::CeilDiv, algebra.scale(test, -1), divisor);
  return std::nullopt;
}

//===- AffineFormBounds.cpp - What is known about a form's value ----------===//
//
// Bounds are those of exact integers. A bound that leaves 64 bits saturates and
// the other one stays, so `j * 3` is non-negative for any `j >= 0`.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Analysis/AffineForm.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>

using namespace mlir;
using namespace mlir::transform_ext;

using Overflow = ValueBounds::Overflow;

/// The most forms that one proof or one split looks at.
static constexpr unsigned kMaxSteps = 4 * kMaxBoundResults;

static constexpr ValueBounds kUnbounded;

static ValueBounds multiplyBounds(ValueBounds lhs, ValueBounds rhs) {
  ValueBounds result = {kUnbounded.max, kUnbounded.min,
                        lhs.isLoose || rhs.isLoose};
  for (int64_t x : {lhs.min, lhs.max}) {
    for (int64_t y : {rhs.min, rhs.max}) {
      int64_t corner = 0;
      if (llvm::MulOverflow(x, y, corner)) {
        corner = (x < 0) == (y < 0) ? kUnbounded.max : kUnbounded.min;
        result.overflow = Overflow::Unknown;
      }
      result.min = std::min(result.min, corner);
      result.max = std::max(result.max, corner);
    }
  }
  // Where both bounds saturate at one end, every value overflows.
  if (result.overflow != Overflow::Never &&
      (!result.isLoose || result.min == result.max))
    result.overflow = Overflow::Shown;
  return result;
}

ValueBounds AffineForm::getBounds() const {
  ValueBounds sum = {constant, constant, /*isLoose=*/false};
  bool hasMin = true, hasMax = true;
  for (auto [atom, coefficient] : terms) {
    ValueBounds part = atom->bounds;
    if (coefficient != 1)
      part = multiplyBounds(part, {coefficient, coefficient, false});
    bool saturates = part.overflow != Overflow::Never;
    hasMin = hasMin && !(saturates && part.min == kUnbounded.min) &&
             !llvm::AddOverflow(sum.min, part.min, sum.min);
    hasMax = hasMax && !(saturates && part.max == kUnbounded.max) &&
             !llvm::AddOverflow(sum.max, part.max, sum.max);
    sum.isLoose |= part.isLoose;
    sum.overflow = std::max(sum.overflow, part.overflow);
  }
  if (!hasMin || !hasMax)
    sum.overflow = std::max(sum.overflow,
                            sum.isLoose ? Overflow::Unknown : Overflow::Shown);
  sum.min = hasMin ? sum.min : kUnbounded.min;
  sum.max = hasMax ? sum.max : kUnbounded.max;
  return sum;
}

ValueBounds FormAlgebra::getCompoundBounds(Atom::Kind kind, ValueBounds lhs,
                                           ValueBounds rhs) {
  if (kind == Atom::Product)
    return multiplyBounds(lhs, rhs);
  if (rhs.min < 0)
    return kUnbounded;
  if (kind == Atom::Mod)
    return {0, rhs.max - 1, rhs.isLoose};
  auto divide = [&](int64_t x, int64_t y) -> int64_t {
    return kind == Atom::FloorDiv ? llvm::divideFloorSigned(x, y)
                                  : llvm::divideCeilSigned(x, y);
  };
  int64_t least = std::max<int64_t>(rhs.min, 1);
  return {divide(lhs.min, lhs.min < 0 ? least : rhs.max),
          divide(lhs.max, lhs.max < 0 ? rhs.max : least),
          lhs.isLoose || rhs.isLoose};
}

AffineForm FormAlgebra::getDim(Value value, unsigned depth,
                               ArrayRef<AffineForm> lower,
                               ArrayRef<AffineForm> upper, int64_t step,
                               ValueBounds limits) {
  SmallVector<AffineForm, 4> operands(lower);
  // The variable is less than a value of its own type.
  ValueBounds first = limits, last = {limits.min, limits.max - 1};
  for (AffineForm bound : lower)
    if (ValueBounds bounds = bound.getBounds(); bounds.min > first.min)
      first = bounds;
  for (AffineForm bound : upper) {
    operands.push_back(add(bound, -1));
    if (ValueBounds bounds = operands.back().getBounds(); bounds.max < last.max)
      last = bounds;
  }
  // Any bounds are right for a loop that never runs.
  uint64_t span = uint64_t(std::max(first.min, last.max)) - first.min;
  if (lower.size() == 1 && lower[0].isConstant())
    span -= span % step;

  Atom *atom = createAtom(Atom::Dim, /*isInvariant=*/false, depth);
  atom->value = value;
  atom->operands = ArrayRef(operands).copy(allocator);
  atom->numLowerBounds = lower.size();
  atom->step = step;
  atom->bounds = {first.min, int64_t(first.min + span),
                  first.isLoose || last.isLoose};
  return getForm(atom);
}

AffineForm FormAlgebra::getExtremum(Atom::Kind kind, Value value,
                                    ArrayRef<AffineForm> operands,
                                    bool isSymbol) {
  if (operands.size() == 1)
    return operands.front();
  auto pick = [&](int64_t x, int64_t y) {
    return kind == Atom::Min ? std::min(x, y) : std::max(x, y);
  };
  ValueBounds bounds = operands.front().getBounds();
  for (AffineForm operand : operands.drop_front()) {
    ValueBounds other = operand.getBounds();
    bounds = {pick(bounds.min, other.min), pick(bounds.max, other.max),
              bounds.isLoose || other.isLoose};
  }
  if (bounds.min == bounds.max)
    return getConstant(bounds.min);

  Atom *atom = createAtom(kind, isSymbol);
  atom->value = value;
  atom->operands = operands.copy(allocator);
  atom->bounds = bounds;
  atom->obstacle = Obstacle::MinOrMax;
  atom->blocker = isSymbol ? nullptr : atom;
  return getForm(atom);
}

bool FormAlgebra::isNonNegative(AffineForm form) {
  // Replace the innermost loop variable by a bound that makes the form least.
  // Its bounds hold only outer variables, and any one of them may give a proof.
  SmallVector<AffineForm, 8> pending = {form};
  for (unsigned steps = 0; !pending.empty() && steps < kMaxSteps; ++steps) {
    AffineForm next = pending.pop_back_val();
    if (next.getBounds().min >= 0)
      return true;
    ArrayRef<Term> dims = next.terms.take_while(
        [](Term term) { return term.atom->kind == Atom::Dim; });
    if (dims.empty())
      continue;
    Term term = dims.back();
    for (AffineForm bound : term.coefficient > 0 ? term.atom->getLowerBounds()
                                                 : term.atom->getUpperBounds())
      pending.push_back(substitute(next, term, bound));
  }
  return false;
}

AffineForm FormAlgebra::getResidue(AffineForm form, int64_t modulus) {
  // A variable whose steps vanish stays congruent to its first value.
  auto neverMoves = [&](Term term) {
    int64_t stride = 0;
    return term.atom->kind == Atom::Dim && term.atom->numLowerBounds == 1 &&
           term.coefficient % modulus != 0 &&
           !llvm::MulOverflow(term.coefficient, term.atom->step, stride) &&
           stride % modulus == 0;
  };
  for (unsigned steps = 0; steps < kMaxSteps; ++steps) {
    const Term *term = llvm::find_if(form.terms, neverMoves);
    if (term == form.terms.end())
      break;
    form = substitute(form, *term, term->atom->getLowerBounds().front());
  }

  SmallVector<Term, 8> terms;
  for (auto [atom, coefficient] : form.terms)
    if (int64_t residue = llvm::mod(coefficient, modulus))
      terms.push_back({atom, residue});
  return {ArrayRef(terms).copy(allocator), llvm::mod(form.constant, modulus)};
}

void FormAlgebra::split(Atom::Kind kind, AffineForm form,
                        SmallVectorImpl<AffineForm> &parts) {
  // A negative factor turns a minimum into a maximum.
  auto isSplittable = [&](Term term) {
    Atom::Kind other = kind == Atom::Min ? Atom::Max : Atom::Min;
    return term.atom->kind == (term.coefficient > 0 ? kind : other);
  };
  // Returns true if `lhs` makes `rhs` needless.
  auto covers = [&](AffineForm lhs, AffineForm rhs) {
    ValueBounds gap = subtract(rhs, lhs).getBounds();
    return kind == Atom::Min ? gap.min >= 0 : gap.max <= 0;
  };

  SmallVector<AffineForm, 4> pending = {form}, found;
  for (unsigned steps = 0; !pending.empty(); ++steps) {
    if (steps == kMaxSteps || found.size() == kMaxBoundResults)
      return parts.push_back(form);
    AffineForm next = pending.pop_back_val();
    const Term *term = llvm::find_if(next.terms, isSplittable);
    if (term != next.terms.end()) {
      for (AffineForm operand : llvm::reverse(term->atom->operands))
        pending.push_back(rejectOverflow(substitute(next, *term, operand)));
      continue;
    }
    if (next.getBlocker() && !form.getBlocker())
      return parts.push_back(form);
    if (llvm::any_of(found, [&](AffineForm f) { return covers(f, next); }))
      continue;
    llvm::erase_if(found, [&](AffineForm f) { return covers(next, f); });
    found.push_back(next);
  }
  llvm::append_range(parts, found);
}

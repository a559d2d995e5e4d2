//===- AffineForm.cpp - Arithmetic on affine forms ------------------------===//

#include "TransformExt/Analysis/AffineForm.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::transform_ext;

bool AffineForm::isInvariant() const {
  return llvm::all_of(terms, [](Term term) { return term.atom->isInvariant; });
}

bool AffineForm::isSemiAffine() const {
  return llvm::any_of(terms, [](Term term) { return term.atom->isSemiAffine; });
}

const Atom *AffineForm::getBlocker() const {
  for (Term term : terms)
    if (term.atom->blocker)
      return term.atom->blocker;
  return nullptr;
}

static unsigned getSize(ArrayRef<Term> terms) {
  unsigned size = 0;
  for (Term term : terms)
    size += term.atom->size;
  return size;
}

/// Returns the atom that `form` consists of, or null.
static const Atom *getSoleAtom(AffineForm form) {
  if (form.constant || form.terms.size() != 1 || form.terms[0].coefficient != 1)
    return nullptr;
  return form.terms[0].atom;
}

/// Adds `value * factor` to `sum`. Returns false if a form cannot hold that.
static bool accumulate(int64_t &sum, int64_t value, int64_t factor) {
  return !llvm::MulOverflow(value, factor, value) &&
         !llvm::AddOverflow(sum, value, sum) &&
         sum != std::numeric_limits<int64_t>::min();
}

//===----------------------------------------------------------------------===//
// Atoms
//===----------------------------------------------------------------------===//

void FormAlgebra::clear() {
  allocator.Reset();
  compounds.clear();
  numAtoms = 0;
}

Atom *FormAlgebra::createAtom(Atom::Kind kind, bool isInvariant,
                              unsigned depth) {
  Atom *atom = new (allocator) Atom;
  atom->kind = kind;
  atom->isInvariant = isInvariant;
  uint64_t rank = kind == Atom::Dim ? depth : UINT32_MAX - !isInvariant;
  atom->order = rank << 32 | numAtoms++;
  return atom;
}

AffineForm FormAlgebra::getForm(const Atom *atom) {
  return {*new (allocator) Term{atom, 1}};
}

AffineForm FormAlgebra::getConstant(int64_t value) {
  if (value == std::numeric_limits<int64_t>::min())
    return getOpaque(Obstacle::Overflows);
  return {{}, value};
}

AffineForm FormAlgebra::getSymbol(Value value, ValueBounds bounds) {
  Atom *atom = createAtom(Atom::Symbol, /*isInvariant=*/true);
  atom->value = value;
  atom->bounds = bounds;
  return getForm(atom);
}

AffineForm FormAlgebra::getOpaque(Obstacle obstacle, Value culprit,
                                  ValueBounds bounds) {
  Atom *atom = createAtom(Atom::Opaque, /*isInvariant=*/false);
  atom->obstacle = obstacle;
  atom->value = culprit;
  atom->bounds = bounds;
  atom->blocker = atom;
  return getForm(atom);
}

AffineForm FormAlgebra::getCompound(Atom::Kind kind, AffineForm lhs,
                                    AffineForm rhs) {
  unsigned size = 1 + getSize(lhs.terms) + getSize(rhs.terms);
  if (size > kMaxFormSize)
    return getOpaque(Obstacle::TooLarge);

  llvm::hash_code hash = llvm::hash_combine(kind, lhs.constant, rhs.constant);
  for (Term term : llvm::concat<const Term>(lhs.terms, rhs.terms))
    hash = llvm::hash_combine(hash, term.atom, term.coefficient);
  // The shift avoids the two keys that the map reserves.
  SmallVector<const Atom *, 1> &bucket = compounds[size_t(hash) >> 1];
  for (const Atom *atom : bucket)
    if (atom->kind == kind && atom->operands[0] == lhs &&
        atom->operands[1] == rhs)
      return getForm(atom);

  Atom *atom = createAtom(kind, lhs.isInvariant());
  atom->isSemiAffine = !rhs.isConstant() || lhs.isSemiAffine();
  atom->size = size;
  atom->operands = ArrayRef({lhs, rhs}).copy(allocator);
  atom->bounds = getCompoundBounds(kind, lhs.getBounds(), rhs.getBounds());
  if (atom->bounds.overflow == ValueBounds::Overflow::Shown)
    return getOpaque(Obstacle::Overflows);
  atom->blocker = lhs.getBlocker();
  bucket.push_back(atom);
  return getForm(atom);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

AffineForm FormAlgebra::add(AffineForm lhs, AffineForm rhs, int64_t factor) {
  int64_t constant = lhs.constant;
  if (!accumulate(constant, rhs.constant, factor))
    return getOpaque(Obstacle::Overflows);
  if (rhs.isConstant())
    return {lhs.terms, constant};

  SmallVector<Term, 8> terms;
  ArrayRef<Term> rest = lhs.terms;
  for (auto [atom, coefficient] : rhs.terms) {
    while (!rest.empty() && rest.front().atom->order < atom->order)
      terms.push_back(rest.consume_front());
    int64_t sum = 0;
    if (!rest.empty() && rest.front().atom == atom)
      sum = rest.consume_front().coefficient;
    if (!accumulate(sum, coefficient, factor))
      return getOpaque(Obstacle::Overflows);
    if (sum)
      terms.push_back({atom, sum});
  }
  llvm::append_range(terms, rest);
  if (getSize(terms) > kMaxFormSize)
    return getOpaque(Obstacle::TooLarge);
  return rejoinDigits({ArrayRef(terms).copy(allocator), constant});
}

/// Turns `(x floordiv c) * c + x mod c` back into `x`.
AffineForm FormAlgebra::rejoinDigits(AffineForm form) {
  for (Term low : form.terms) {
    if (low.atom->kind != Atom::Mod || form.terms.size() < 2)
      continue;
    AffineForm whole = low.atom->operands[0], base = low.atom->operands[1];
    Term high = {nullptr, 0};
    if (!base.isConstant() ||
        !accumulate(high.coefficient, low.coefficient, base.constant) ||
        !llvm::is_contained(
            llvm::map_range(form.terms, [](Term t) { return t.coefficient; }),
            high.coefficient))
      continue;
    high.atom = getSoleAtom(divide(Atom::FloorDiv, whole, base));
    if (!llvm::is_contained(form.terms, high))
      continue;
    SmallVector<Term, 8> others(form.terms);
    llvm::erase(others, low);
    llvm::erase(others, high);
    return add({ArrayRef(others).copy(allocator), form.constant}, whole,
               low.coefficient);
  }
  return form;
}

AffineForm FormAlgebra::substitute(AffineForm form, Term term,
                                   AffineForm replacement) {
  return add(subtract(form, {term}), replacement, term.coefficient);
}

AffineForm FormAlgebra::rejectOverflow(AffineForm form) {
  if (form.getBounds().overflow == ValueBounds::Overflow::Shown)
    return getOpaque(Obstacle::Overflows);
  return form;
}

AffineForm FormAlgebra::multiply(AffineForm lhs, AffineForm rhs) {
  if (lhs.isConstant())
    return scale(rhs, lhs.constant);
  if (rhs.isConstant())
    return scale(lhs, rhs.constant);
  if (!rhs.isInvariant())
    std::swap(lhs, rhs);
  if (!rhs.isInvariant())
    return getOpaque(Obstacle::NonLinear);
  return getCompound(Atom::Product, rejectOverflow(lhs), rhs);
}

AffineForm FormAlgebra::divide(Atom::Kind kind, AffineForm dividend,
                               AffineForm divisor) {
  if (!divisor.isInvariant() || divisor.getBounds().max <= 0)
    return getOpaque(Obstacle::BadDivisor);
  dividend = rejectOverflow(dividend);
  if (!divisor.isConstant())
    return getCompound(kind, dividend, divisor);
  if (kind == Atom::Mod)
    if (AffineForm rest = getResidue(dividend, divisor.constant);
        rest.isConstant())
      return rest;

  // The multiples of the divisor pass through the division.
  SmallVector<Term, 8> wholeTerms, restTerms;
  for (auto [atom, coefficient] : dividend.terms) {
    if (coefficient % divisor.constant == 0)
      wholeTerms.push_back({atom, coefficient / divisor.constant});
    else
      restTerms.push_back({atom, coefficient});
  }
  AffineForm whole = {wholeTerms};
  AffineForm rest = {ArrayRef(restTerms).copy(allocator), dividend.constant};
  if (rest.constant % divisor.constant == 0)
    whole.constant = std::exchange(rest.constant, 0) / divisor.constant;
  AffineForm result = divideByConstant(kind, rest, divisor.constant);
  return kind == Atom::Mod ? result : add(result, whole);
}

AffineForm FormAlgebra::divideByConstant(Atom::Kind kind, AffineForm dividend,
                                         int64_t divisor) {
  ValueBounds quotients =
      getCompoundBounds(kind == Atom::Mod ? Atom::FloorDiv : kind,
                        dividend.getBounds(), {divisor, divisor});
  if (quotients.min == quotients.max) {
    AffineForm quotient = getConstant(quotients.min);
    return kind == Atom::Mod ? add(dividend, quotient, -divisor) : quotient;
  }

  int64_t common = std::gcd(divisor, dividend.constant);
  for (Term term : dividend.terms)
    common = std::gcd(common, term.coefficient);
  if (common > 1) {
    dividend = divide(Atom::FloorDiv, dividend, {{}, common});
    divisor /= common;
  }

  // Two divisions that round the same way are one.
  const Atom *inner = getSoleAtom(dividend);
  int64_t product = 0;
  if (kind != Atom::Mod && inner && inner->kind == kind &&
      inner->operands[1].isConstant() &&
      accumulate(product, inner->operands[1].constant, divisor))
    return getCompound(kind, inner->operands[0], {{}, product});

  AffineForm result = getCompound(kind, dividend, {{}, divisor});
  return kind == Atom::Mod ? scale(result, common) : result;
}

AffineForm FormAlgebra::evaluate(AffineExpr expr, unsigned numDims,
                                 ArrayRef<AffineForm> operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return getConstant(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];

  auto binary = cast<AffineBinaryOpExpr>(expr);
  AffineForm lhs = evaluate(binary.getLHS(), numDims, operands);
  AffineForm rhs = evaluate(binary.getRHS(), numDims, operands);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return add(lhs, rhs);
  case AffineExprKind::Mul:
    return multiply(lhs, rhs);
  case AffineExprKind::FloorDiv:
    return divide(Atom::FloorDiv, lhs, rhs);
  case AffineExprKind::CeilDiv:
    return divide(Atom::CeilDiv, lhs, rhs);
  default:
    return divide(Atom::Mod, lhs, rhs);
  }
}

SmallVector<AffineForm> FormAlgebra::evaluate(AffineMap map,
                                              ArrayRef<AffineForm> operands) {
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    return rejectOverflow(evaluate(expr, map.getNumDims(), operands));
  });
}

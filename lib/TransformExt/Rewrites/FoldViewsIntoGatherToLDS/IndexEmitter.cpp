//===- IndexEmitter.cpp - Sums become ops ---------------------------------===//
//
// Every op created here is safe to execute for any operands, so it may leave a
// loop that never runs or a branch that is not taken. All operands of an
// `affine.apply` are dimensions, which is valid whatever defines them.
//
//===----------------------------------------------------------------------===//

#include "IndexEmitter.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <limits>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::fold_views;

using Kind = IndexAtom::Kind;

/// The most atoms in a division that is written into its user's expression.
static constexpr unsigned kMaxInlineSize = 16;
/// An affine map with this number prints, but does not parse again.
static constexpr int64_t kUnparsable = std::numeric_limits<int64_t>::min();

static bool isNonNegative(IndexSum sum) {
  return sum.isBelow(std::numeric_limits<int64_t>::max());
}

static bool isFloorDivision(const IndexAtom &atom) {
  return (atom.kind == Kind::Quotient || atom.kind == Kind::Remainder) &&
         !atom.value && atom.rounding == IndexAtom::Rounding::Floor;
}

/// MLIR 22 takes the least value of `e mod c` to be that of `e`, modulo `c`. So
/// in `affine.for %i = 2 to 10` it folds `(%i mod 4) floordiv 2` to 1, and such
/// a remainder must be divided where the canonicalizer cannot see it.
bool IndexEmitter::isAffineDivision(const IndexAtom &atom) {
  return isFloorDivision(atom) &&
         getContent(atom.lhs) != Content::LoopRemainder;
}

/// LLVM cancels `floordiv` against `mod` in an address only if it knows the
/// dividend's sign. It does cancel a remainder that is written as a difference,
/// so that form keeps a division out of a loop.
bool IndexEmitter::needsDifference(const IndexAtom &atom) {
  return atom.splitsAddress && getLevel(&atom) > 0 && !isNonNegative(atom.lhs);
}

bool IndexEmitter::isInlined(const IndexAtom &atom) {
  return isAffineDivision(atom) && atom.size <= kMaxInlineSize &&
         !needsDifference(atom);
}

unsigned IndexEmitter::getLevel(IndexSum sum) {
  unsigned level = 0;
  for (const IndexTerm &term : sum.terms)
    level = std::max(level, getLevel(term.atom));
  return level;
}

IndexEmitter::Content IndexEmitter::getContent(IndexSum sum) {
  Content content = Content::Nothing;
  for (auto [atom, factor] : sum.terms) {
    Content part = atoms[atom->id].content;
    // `e - (e floordiv c) * c` simplifies to a remainder.
    bool isRemainder = atom->kind == Kind::Remainder ||
                       (atom->kind == Kind::Quotient && factor < 0);
    if (isRemainder && part == Content::LoopVariable)
      return Content::LoopRemainder;
    content = std::max(content, part);
  }
  return content;
}

/// Finds the level and the content of `atom` from those of its parts.
void IndexEmitter::analyze(const IndexAtom &atom) {
  AtomState &state = atoms[atom.id];
  if (!atom.value) {
    state.level = std::max(getLevel(atom.lhs), getLevel(atom.rhs));
    state.content = getContent(atom.lhs);
    return;
  }
  state.level = nest.getLevel(atom.value);
  if (affine::isAffineForInductionVar(atom.value))
    state.content = Content::LoopVariable;
  // An `affine.apply` that was not read may hold anything.
  auto op = atom.value.getDefiningOp<affine::AffineApplyOp>();
  if (op && op->getParentOfType<affine::AffineForOp>())
    state.content = Content::LoopRemainder;
}

Value &IndexEmitter::getLatestValue(IndexSum sum) {
  if (!sum.isConstant()) {
    AtomState &state = atoms[sum.terms.back().atom->id];
    if (state.sum.isConstant())
      state.sum = sum;
    if (state.sum == sum)
      return state.value;
  }
  return values[Key(sum)];
}

/// Returns a value of `sum` that the user can see, or null.
Value IndexEmitter::lookup(IndexSum sum) {
  Value value = getLatestValue(sum);
  return value && nest.canReuse(value) ? value : Value();
}

AffineExpr IndexEmitter::getDivision(const IndexAtom &atom,
                                     AffineExpr dividend) {
  return ops.combine(atom.kind == Kind::Quotient ? AffineExprKind::FloorDiv
                                                 : AffineExprKind::Mod,
                     dividend, atom.rhs.constant);
}

/// Returns `sum`, which varies at `level`, over `operands`, which it extends.
AffineExpr IndexEmitter::getExpr(IndexSum sum, unsigned level,
                                 SmallVectorImpl<Value> &operands) {
  auto use = [&](Value value) {
    size_t position = llvm::find(operands, value) - operands.begin();
    if (position == operands.size())
      operands.push_back(value);
    return ops.getDim(position);
  };

  // The terms that the innermost loop does not change are one operand. The
  // constant stays here: unrolled accesses then share that operand, and the
  // backend makes the constant an immediate offset.
  SmallVector<IndexTerm, 4> outer;
  for (const IndexTerm &term : sum.terms)
    if (getLevel(term.atom) < level)
      outer.push_back(term);
  AffineExpr expr;
  if (const IndexAtom *atom = IndexSum(outer, 0).getAtom())
    expr = use(getValue(*atom));
  else if (!outer.empty())
    expr = use(getValue({algebra.save<IndexTerm>(outer), 0}));

  for (auto [atom, factor] : sum.terms) {
    if (getLevel(atom) < level)
      continue;
    AffineExpr term;
    if (factor == kUnparsable) {
      Value value = getValue(*atom);
      term = use(create<arith::MulIOp>(level, {value, getValue(factor)}));
      factor = 1;
    } else if (isInlined(*atom)) {
      term = getDivision(*atom, getExpr(atom->lhs, level, operands));
    } else {
      term = use(getValue(*atom));
    }
    if (factor != 1)
      term = ops.combine(AffineExprKind::Mul, term, factor);
    expr = expr ? ops.add(expr, term) : term;
  }
  if (sum.constant == 0)
    return expr;
  if (sum.constant == kUnparsable)
    return ops.add(expr, use(getValue(sum.constant)));
  return ops.combine(AffineExprKind::Add, expr, sum.constant);
}

Value IndexEmitter::createSum(IndexSum sum) {
  unsigned level = getLevel(sum);
  SmallVector<Value, 4> operands;
  AffineExpr expr = getExpr(sum, level, operands);
  return create<affine::AffineApplyOp>(level, operands,
                                       {ops.getMap(expr, operands.size())});
}

Value IndexEmitter::createAtom(const IndexAtom &atom) {
  unsigned level = getLevel(&atom);
  if (atom.kind == Kind::Dimension)
    return create<memref::DimOp>(level, {atom.value, getValue(atom.number)});
  Value lhs = getValue(atom.lhs);
  if (atom.kind == Kind::Group)
    return lhs;
  if (atom.kind == Kind::Product)
    return create<arith::MulIOp>(level, {lhs, getValue(atom.rhs)});

  bool isAffine = isAffineDivision(atom);
  if (atom.kind == Kind::Remainder && (!isAffine || needsDifference(atom))) {
    analyze(*atom.quotient);
    Value quotient = getValue(*atom.quotient);
    Value whole = create<arith::MulIOp>(level, {quotient, getValue(atom.rhs)});
    return create<arith::SubIOp>(level, {lhs, whole});
  }
  if (isAffine)
    return create<affine::AffineApplyOp>(
        level, lhs, {ops.getMap(getDivision(atom, ops.getDim(0)), 1)});
  if (isFloorDivision(atom)) {
    Value divisor = getValue(atom.rhs);
    return isNonNegative(atom.lhs)
               ? create<arith::DivUIOp>(level, {lhs, divisor})
               : create<arith::FloorDivSIOp>(level, {lhs, divisor});
  }
  // The divisor is a size, which may be 0 where the access is switched off.
  Value size = getValue(atom.rhs);
  Value divisor =
      create<arith::MaxSIOp>(getLevel(atom.rhs), {size, getValue(1)});
  return create<arith::DivSIOp>(level, {lhs, divisor});
}

/// Requires `emitParts` to have seen `sum`.
Value IndexEmitter::getValue(IndexSum sum) {
  const IndexAtom *atom = sum.getAtom();
  if (atom && atom->value && atom->kind != Kind::Dimension)
    return atom->value;
  if (Value value = lookup(sum))
    return value;

  Value value;
  if (sum.isConstant())
    value = create<arith::ConstantOp>(/*level=*/0, {},
                                      {ops.getIndexAttr(sum.constant)});
  else if (atom && !isInlined(*atom))
    value = createAtom(*atom);
  else
    value = createSum(sum);
  return getLatestValue(sum) = value;
}

/// Analyzes the atoms in `index` and computes those that are not
/// inlined, innermost first, so that `getValue` never recurses far.
void IndexEmitter::emitParts(IndexSum index) {
  SmallVector<llvm::PointerIntPair<const IndexAtom *, 1, bool>> pending;
  auto push = [&](IndexSum sum) {
    for (auto [atom, factor] : llvm::reverse(sum.terms)) {
      if (!atom->value)
        pending.emplace_back(atom, false);
      else if (getLevel(atom) == kUnknownLevel)
        analyze(*atom);
    }
  };
  push(index);
  while (!pending.empty()) {
    auto [atom, hasParts] = pending.pop_back_val();
    if (hasParts) {
      analyze(*atom);
      if (!isInlined(*atom))
        getValue(*atom);
    } else if (!lookup(*atom)) {
      pending.emplace_back(atom, true);
      push(atom->rhs);
      push(atom->lhs);
    }
  }
}

void IndexEmitter::setUser(Operation *op) {
  user = op;
  if (!nest.moveTo(op))
    values.clear();
}

Value IndexEmitter::emit(IndexSum index) {
  if (index.isConstant())
    for (Value operand : user->getOperands())
      if (auto op = operand.getDefiningOp<arith::ConstantIndexOp>())
        if (op.value() == index.constant)
          return operand;
  emitParts(index);
  return getValue(index);
}

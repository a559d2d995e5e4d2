//===- IndexReader.cpp - The payload's indices as sums --------------------===//

#include "TransformExt/Analysis/IndexAlgebra.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::transform_ext;

using Kind = IndexAtom::Kind;
using Rounding = IndexAtom::Rounding;

class IndexAlgebra::Reader {
public:
  explicit Reader(IndexAlgebra &algebra) : algebra(algebra) {}

  IndexSum read(Value value);

private:
  IndexSum readRadix(OpFoldResult radix);
  std::optional<IndexSum> readResult(OpResult result);
  std::optional<IndexSum> readWrapping(Operation *op);
  std::optional<IndexSum> readExpr(AffineExpr expr, affine::AffineApplyOp op);
  IndexSum readDivision(Operation *op, Kind kind, Rounding rounding);
  IndexSum readLinearized(affine::AffineLinearizeIndexOp op);
  std::optional<IndexSum> readDigit(affine::AffineDelinearizeIndexOp op,
                                    OpResult digit);

  IndexDivision divide(IndexSum dividend, int64_t divisor) {
    return algebra.divideByConstant(dividend, divisor, /*splitsAddress=*/false);
  }

  IndexAlgebra &algebra;
  /// How many more ops and expressions may be read, which bounds the recursion.
  int budget = 64;
  /// Whether the sum being read will be divided. Wrapping does not commute with
  /// division, so `arith` ops are then read only if they cannot wrap.
  bool isDividend = false;
};

static std::optional<int64_t> getConstant(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() != 0)
    return std::nullopt;
  // The general way is to fold the op, which is slow.
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    if (auto integer = dyn_cast<IntegerAttr>(constant.getValue()))
      return integer.getValue().trySExtValue();
  return getConstantIntValue(value);
}

/// Returns a limit on `value`, a result or an argument of `op`, if `op` knows
/// one, or else zero.
static int64_t inferLimit(Value value, InferIntRangeInterface op) {
  SmallVector<IntegerValueRange> operandRanges;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> constant = getConstant(operand);
    if (constant && operand.getType().isIndex())
      operandRanges.emplace_back(ConstantIntRanges::constant(APInt(
          IndexType::kInternalStorageBitWidth, *constant, /*isSigned=*/true)));
    else
      operandRanges.push_back(IntegerValueRange::getMaxRange(operand));
  }
  int64_t limit = 0;
  op.inferResultRangesFromOptional(
      operandRanges, [&](Value inferred, const IntegerValueRange &range) {
        if (inferred == value && !range.isUninitialized() &&
            range.getValue().umax().isIntN(32))
          limit = range.getValue().umax().getZExtValue() + 1;
      });
  return limit;
}

/// Returns a limit on a loop's variable or a thread's number, or else zero.
static int64_t getLimit(Value value) {
  if (Operation *op = value.getDefiningOp()) {
    auto inferrer = op->getNumOperands() == 0
                        ? dyn_cast<InferIntRangeInterface>(op)
                        : nullptr;
    return inferrer ? inferLimit(value, inferrer) : 0;
  }
  if (scf::ForOp loop = scf::getForInductionVarOwner(value)) {
    if (getConstant(loop.getLowerBound()).value_or(-1) >= 0)
      return getConstant(loop.getUpperBound()).value_or(0);
  } else if (affine::AffineForOp loop =
                 affine::getForInductionVarOwner(value)) {
    if (loop.hasConstantBounds() && loop.getConstantLowerBound() >= 0)
      return loop.getConstantUpperBound();
  } else if (auto launch = dyn_cast_if_present<InferIntRangeInterface>(
                 value.getParentBlock()->getParentOp())) {
    return inferLimit(value, launch);
  }
  return 0;
}

IndexSum IndexAlgebra::getOpaque(Value value) {
  const IndexAtom *&atom = opaques[value.getImpl()];
  if (!atom)
    atom = create({Kind::Opaque, {}, 0, value, {}, getLimit(value)});
  return *atom;
}

/// Returns true if `sum` is a number that a signed index of any target holds.
static bool isExact(IndexSum sum) { return sum.isBelow(int64_t(1) << 31); }

IndexSum IndexAlgebra::Reader::read(Value value) {
  if (std::optional<int64_t> constant = getConstant(value))
    return *constant;
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return algebra.getOpaque(value);

  DenseMap<void *, IndexSum> &readings = algebra.readings[isDividend];
  if (auto known = readings.find(value.getImpl()); known != readings.end())
    return known->second;
  std::optional<IndexSum> sum =
      --budget >= 0 ? readResult(result) : std::nullopt;
  IndexSum reading = sum ? *sum : algebra.getOpaque(value);
  // A dividend may turn out opaque only after much reading.
  if (!value.hasOneUse() && (sum || isDividend))
    readings.try_emplace(value.getImpl(), reading);
  return reading;
}

/// Returns zero for the absent outer bound of a basis.
IndexSum IndexAlgebra::Reader::readRadix(OpFoldResult radix) {
  if (!radix)
    return 0;
  if (auto value = dyn_cast<Value>(radix))
    return algebra.readSize(value);
  return cast<IntegerAttr>(cast<Attribute>(radix)).getInt();
}

std::optional<IndexSum> IndexAlgebra::Reader::readResult(OpResult result) {
  auto readAs = [&](Kind kind, Rounding rounding) {
    return [=](Operation *op) { return readDivision(op, kind, rounding); };
  };
  return TypeSwitch<Operation *, std::optional<IndexSum>>(result.getOwner())
      .Case([&](affine::AffineApplyOp op) {
        return readExpr(op.getAffineMap().getResult(0), op);
      })
      .Case<arith::AddIOp, arith::SubIOp, arith::MulIOp>(
          [&](Operation *op) { return readWrapping(op); })
      .Case(
          [&](affine::AffineLinearizeIndexOp op) { return readLinearized(op); })
      .Case([&](affine::AffineDelinearizeIndexOp op) {
        return readDigit(op, result);
      })
      .Case<arith::DivUIOp>(readAs(Kind::Quotient, Rounding::Unsigned))
      .Case<arith::RemUIOp>(readAs(Kind::Remainder, Rounding::Unsigned))
      .Case<arith::DivSIOp>(readAs(Kind::Quotient, Rounding::Signed))
      .Case<arith::RemSIOp>(readAs(Kind::Remainder, Rounding::Signed))
      .Default(std::nullopt);
}

std::optional<IndexSum> IndexAlgebra::Reader::readWrapping(Operation *op) {
  IndexSum lhs = read(op->getOperand(0)), rhs = read(op->getOperand(1));
  bool isProduct = isa<arith::MulIOp>(op);
  if (isProduct && !lhs.isConstant() && !rhs.isConstant())
    return std::nullopt;
  IndexSum sum = isProduct
                     ? algebra.multiply(lhs, rhs)
                     : algebra.add(lhs, rhs, isa<arith::AddIOp>(op) ? 1 : -1);
  if (isDividend && !isExact(sum))
    return std::nullopt;
  return sum;
}

IndexSum IndexAlgebra::Reader::readDivision(Operation *op, Kind kind,
                                            Rounding rounding) {
  IndexSum divisor = algebra.readSize(op->getOperand(1));
  if (divisor.isConstant() && divisor.constant > 0) {
    // All roundings agree on a dividend that is not negative.
    llvm::SaveAndRestore scope(isDividend, true);
    IndexSum dividend = read(op->getOperand(0));
    if (isExact(dividend)) {
      IndexDivision division = divide(dividend, divisor.constant);
      return kind == Kind::Quotient ? division.quotient : division.remainder;
    }
  }
  return algebra.get({kind, rounding, 0, op->getResult(0),
                      algebra.getOpaque(op->getOperand(0)), divisor});
}

std::optional<IndexSum>
IndexAlgebra::Reader::readExpr(AffineExpr expr, affine::AffineApplyOp op) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return read(op.getDimOperands()[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return read(op.getSymbolOperands()[symbol.getPosition()]);
  if (--budget < 0)
    return std::nullopt;

  auto binary = cast<AffineBinaryOpExpr>(expr);
  AffineExprKind kind = expr.getKind();
  bool divides = kind != AffineExprKind::Add && kind != AffineExprKind::Mul;
  llvm::SaveAndRestore scope(isDividend, isDividend || divides);
  std::optional<IndexSum> lhs = readExpr(binary.getLHS(), op);
  std::optional<IndexSum> rhs = readExpr(binary.getRHS(), op);
  if (!lhs || !rhs)
    return std::nullopt;
  if (kind == AffineExprKind::Add)
    return algebra.add(*lhs, *rhs);
  if (kind == AffineExprKind::Mul)
    return algebra.multiply(*lhs, *rhs);

  if (!rhs->isConstant() || rhs->constant < 1)
    return std::nullopt;
  if (kind == AffineExprKind::CeilDiv)
    lhs = algebra.add(*lhs, rhs->constant - 1);
  IndexDivision division = divide(*lhs, rhs->constant);
  return kind == AffineExprKind::Mod ? division.remainder : division.quotient;
}

IndexSum
IndexAlgebra::Reader::readLinearized(affine::AffineLinearizeIndexOp op) {
  IndexSum sum;
  for (auto [digit, radix] :
       llvm::zip_equal(op.getMultiIndex(), op.getPaddedBasis())) {
    IndexSum size = readRadix(radix);
    IndexSum term = read(digit);
    const IndexAtom *atom = term.getAtom();
    if (op.getDisjoint() && atom && atom->kind == Kind::Opaque && !atom->range)
      term = algebra.get({Kind::Opaque, {}, 0, atom->value, {}, size});
    sum = algebra.add(algebra.multiply(sum, size), term);
  }
  return sum;
}

std::optional<IndexSum>
IndexAlgebra::Reader::readDigit(affine::AffineDelinearizeIndexOp op,
                                OpResult digit) {
  // A digit comes from what the less significant ones leave of the index.
  SmallVector<OpFoldResult> basis = op.getPaddedBasis();
  IndexSum rest = algebra.getOpaque(op.getLinearIndex());
  if (basis.size() == 1)
    return rest;
  size_t position = std::max(digit.getResultNumber(), 1U);
  for (OpFoldResult radix :
       llvm::reverse(ArrayRef(basis).slice(position + 1))) {
    IndexSum size = readRadix(radix);
    if (!size.isConstant() || size.constant < 1)
      return std::nullopt;
    rest = divide(rest, size.constant).quotient;
  }
  Kind kind = digit.getResultNumber() == 0 ? Kind::Quotient : Kind::Remainder;
  return algebra.get(
      {kind, Rounding::Floor, 0, digit, rest, readRadix(basis[position])});
}

IndexSum IndexAlgebra::readIndex(Value index) {
  return Reader(*this).read(index);
}

IndexSum IndexAlgebra::readSize(Value size) {
  if (std::optional<int64_t> constant = getConstant(size))
    return *constant;
  if (auto op = size.getDefiningOp<memref::DimOp>()) {
    auto type = dyn_cast<MemRefType>(op.getSource().getType());
    int64_t dim = getConstant(op.getIndex()).value_or(-1);
    if (type && dim >= 0 && dim < type.getRank())
      return getDimension(op.getSource(), dim);
  }
  return getOpaque(size);
}

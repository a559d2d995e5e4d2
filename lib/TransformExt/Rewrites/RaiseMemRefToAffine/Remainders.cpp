//===- Remainders.cpp - Remainders that the canonicalizer misjudges -------===//
//
// MLIR 22 takes the least value of `e mod c` to be that of `e`, modulo `c`. In
// `affine.for %i = 2 to 10` it thus folds `(%i mod 4) floordiv 2` to 1. It
// derives no bounds for `c - 1 - (-1 - e) mod c`, which is the same number.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace mlir::affine;
using namespace mlir::transform_ext;

namespace {
/// Rewrites the remainders of one map, given its operands.
class RemainderHider {
public:
  RemainderHider(AffineMap map, ValueRange operands)
      : map(map), operands(operands) {}

  /// With `areBounded`, the canonicalizer acts on the bounds of the results.
  AffineMap run(bool areBounded) {
    auto results = llvm::map_to_vector<4>(
        map.getResults(), [&](AffineExpr e) { return hide(e, areBounded); });
    return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                          map.getContext());
  }

private:
  AffineExpr hide(AffineExpr expr, bool isBounded);
  bool isMisjudged(AffineExpr dividend, int64_t divisor);

  AffineMap map;
  ValueRange operands;
};
} // namespace

bool RemainderHider::isMisjudged(AffineExpr dividend, int64_t divisor) {
  SmallVector<std::optional<int64_t>> least(operands.size());
  SmallVector<std::optional<int64_t>> most(operands.size());
  for (auto [position, operand] : llvm::enumerate(operands)) {
    // The canonicalizer will compose the two maps, and see any bound.
    if (operand.getDefiningOp<AffineApplyOp>())
      return true;
    AffineForOp loop = getForInductionVarOwner(operand);
    if (loop && loop.hasConstantLowerBound())
      least[position] = loop.getConstantLowerBound();
    if (loop && loop.hasConstantUpperBound()) {
      int64_t last = loop.getConstantUpperBound() - 1;
      most[position] =
          last - (last - least[position].value_or(last)) % loop.getStepAsInt();
    }
  }
  std::optional<int64_t> bound =
      getBoundForAffineExpr(dividend, map.getNumDims(), map.getNumSymbols(),
                            least, most, /*isUpper=*/false);
  return bound && *bound % divisor != 0;
}

AffineExpr RemainderHider::hide(AffineExpr expr, bool isBounded) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return expr;
  AffineExprKind kind = expr.getKind();
  auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS());
  int64_t number = constant ? constant.getValue() : 0;

  // Sums and multiples may simplify to a bare remainder. A negated one, such as
  // one that is hidden already, does not.
  bool isPartBounded = kind == AffineExprKind::Add   ? isBounded
                       : kind == AffineExprKind::Mul ? isBounded && number >= 0
                                                     : true;
  AffineExpr lhs = hide(binary.getLHS(), isPartBounded);
  AffineExpr rhs = hide(binary.getRHS(), isPartBounded);
  if (kind == AffineExprKind::Mod && isBounded && number > 0 &&
      isMisjudged(lhs, number))
    return number - 1 - (-1 - lhs) % number;
  if (lhs == binary.getLHS() && rhs == binary.getRHS())
    return expr;
  // Sums lean left, as the parser would read them back.
  if (kind == AffineExprKind::Add && rhs.getKind() == kind) {
    auto sum = cast<AffineBinaryOpExpr>(rhs);
    return lhs + sum.getLHS() + sum.getRHS();
  }
  return getAffineBinaryOpExpr(kind, lhs, rhs);
}

void raising::hideRemainders(RewriterBase &rewriter, Operation *op) {
  auto hide = [&](StringRef name, AffineMap map, ValueRange operands,
                  bool areBounded) {
    AffineMap hidden = RemainderHider(map, operands).run(areBounded);
    if (hidden != map)
      rewriter.modifyOpInPlace(
          op, [&] { op->setAttr(name, AffineMapAttr::get(hidden)); });
  };
  if (auto loop = dyn_cast<AffineForOp>(op)) {
    hide(loop.getLowerBoundMapAttrName(), loop.getLowerBoundMap(),
         loop.getLowerBoundOperands(), /*areBounded=*/true);
    hide(loop.getUpperBoundMapAttrName(), loop.getUpperBoundMap(),
         loop.getUpperBoundOperands(), /*areBounded=*/true);
    return;
  }
  auto map = op->getAttrOfType<AffineMapAttr>("map");
  if (!map)
    return;
  // The map of an `affine.apply` may be composed into that of a user.
  bool areBounded = isa<AffineMinOp, AffineMaxOp>(op) ||
                    (isa<AffineApplyOp>(op) &&
                     llvm::any_of(op->getUsers(), [&](Operation *user) {
                       return user->getDialect() == op->getDialect();
                     }));
  hide("map", map.getValue(),
       op->getOperands().take_back(map.getValue().getNumInputs()), areBounded);
}

//===- SymbolsToDims.cpp - Symbol operands that become dimensions ---------===//
//
// `affine.apply` takes any value as a symbol except a valid dimension, so
// making more values valid can make it fail to verify.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "TransformExt/Analysis/Nesting.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::affine;
using namespace mlir::transform_ext;

/// Returns true if the results of `op` are dimensions when its operands are.
static bool passesDimsOn(Operation *op) {
  return isa<AffineApplyOp, AffineLinearizeIndexOp, AffineDelinearizeIndexOp>(
      op);
}

/// Returns true if `map` stays affine when `dims`, which has a bit for each of
/// its symbols, makes dimensions of some.
static bool staysAffine(AffineMap map, const llvm::SmallBitVector &dims) {
  auto varies = [&](AffineExpr expr) {
    return !expr.isSymbolicOrConstant() ||
           llvm::any_of(dims.set_bits(), [&](unsigned position) {
             return expr.isFunctionOfSymbol(position);
           });
  };
  bool isAffine = true;
  map.walkExprs([&](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (binary && binary.getKind() != AffineExprKind::Add &&
        varies(binary.getRHS()))
      isAffine &=
          binary.getKind() == AffineExprKind::Mul && !varies(binary.getLHS());
  });
  return isAffine;
}

/// `op` is an `affine.apply`, `affine.min` or `affine.max`, and `moving` has a
/// bit for each of its symbols.
static void moveSymbols(RewriterBase &rewriter, Operation *op, AffineMap map,
                        const llvm::SmallBitVector &moving) {
  if (!staysAffine(map, moving)) {
    // `affine.min` and `affine.max` accept any operand.
    if (!isa<AffineApplyOp>(op))
      return;
    rewriter.setInsertionPoint(op);
    if (auto values =
            expandAffineMap(rewriter, op->getLoc(), map, op->getOperands()))
      rewriter.replaceOp(op, *values);
    return;
  }

  SmallVector<Value> dims = op->getOperands().take_front(map.getNumDims());
  SmallVector<Value> symbols;
  SmallVector<AffineExpr> replacements;
  for (auto [position, operand] :
       llvm::enumerate(op->getOperands().drop_front(map.getNumDims()))) {
    replacements.push_back(moving[position]
                               ? rewriter.getAffineDimExpr(dims.size())
                               : rewriter.getAffineSymbolExpr(symbols.size()));
    (moving[position] ? dims : symbols).push_back(operand);
  }
  map =
      map.replaceDimsAndSymbols({}, replacements, dims.size(), symbols.size());
  llvm::append_range(dims, symbols);
  rewriter.modifyOpInPlace(op, [&] {
    op->setAttr("map", AffineMapAttr::get(map));
    op->setOperands(dims);
  });
}

/// Adds to `dims` the values that are valid dimensions now that `hoisted` are
/// symbols.
static void addNewlyValid(ArrayRef<Value> hoisted, SetVector<Value> &dims) {
  SetVector<Value> symbols(hoisted.begin(), hoisted.end());
  for (size_t next = 0; next < symbols.size(); ++next) {
    for (Operation *user : symbols[next].getUsers()) {
      if (user->getNumRegions() || !isPure(user))
        continue;
      for (Value result : user->getResults()) {
        if (passesDimsOn(user) && isValidDim(result) && !isValidSymbol(result))
          dims.insert(result);
        else if (result.getType().isIndex())
          symbols.insert(result);
      }
    }
  }
}

void raising::turnSymbolsIntoDims(RewriterBase &rewriter,
                                  ArrayRef<Value> variables,
                                  ArrayRef<Value> hoisted) {
  SetVector<Value> dims(variables.begin(), variables.end());
  addNewlyValid(hoisted, dims);

  llvm::MapVector<Operation *, llvm::SmallBitVector> moves;
  SetVector<Operation *> users;
  Nesting nesting;
  for (size_t next = 0; next < dims.size(); ++next) {
    Value dim = dims[next];
    for (OpOperand &use : dim.getUses()) {
      // In a nested scope, the value stays a symbol.
      Operation *user = use.getOwner();
      if (!(passesDimsOn(user) || isa<AffineMinOp, AffineMaxOp>(user)) ||
          nesting.get(user->getBlock()).scope !=
              nesting.get(dim.getParentBlock()).scope)
        continue;
      if (passesDimsOn(user))
        dims.insert_range(user->getResults());
      users.insert(user);
      auto map = user->getAttrOfType<AffineMapAttr>("map");
      if (map && use.getOperandNumber() >= map.getValue().getNumDims())
        moves.try_emplace(user, map.getValue().getNumSymbols())
            .first->second.set(use.getOperandNumber() -
                               map.getValue().getNumDims());
    }
  }
  // The canonicalizer now knows the ranges of these ops' operands.
  for (Operation *user : users)
    hideRemainders(rewriter, user);
  for (auto &[op, moving] : moves)
    moveSymbols(rewriter, op,
                op->getAttrOfType<AffineMapAttr>("map").getValue(), moving);
}

//===- Edits.cpp - Edits that keep the contract ---------------------------===//

#include "TransformExt/Support/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mlir;

void transform_ext::replaceWithSuccessor(RewriterBase &rewriter, Operation *op,
                                         Operation *replacement) {
  if (!op->getRawDictionaryAttrs().empty()) {
    rewriter.modifyOpInPlace(replacement, [&] {
      for (NamedAttribute attr : op->getDiscardableAttrs())
        replacement->setDiscardableAttr(attr.getName(), attr.getValue());
    });
  }
  // Unlike `replaceOp`, this tells the listener which op is the replacement.
  rewriter.replaceAllOpUsesWith(op, replacement);
  rewriter.eraseOp(op);
}

/// Asking an op's interfaces for its effects takes longer than erasing it.
static bool isCommonPureOp(Operation *op) {
  return isa<memref::SubViewOp, memref::ExpandShapeOp, memref::CollapseShapeOp,
             affine::AffineApplyOp, arith::AddIOp, arith::MulIOp, arith::SubIOp,
             arith::ConstantOp>(op);
}

void transform_ext::eraseDeadDefinitions(
    RewriterBase &rewriter, ArrayRef<Value> released,
    function_ref<bool(Operation *)> mustStay,
    function_ref<void(Operation *)> onErase) {
  // An op is queued only once it has no users, so erasing others cannot reach
  // it. Ops with regions stay: a queued op might lie inside one.
  SmallVector<Operation *> dead;
  auto getDeadDefinition = [&](Value value) -> Operation * {
    Operation *op = value.getDefiningOp();
    bool isDead = op && op->use_empty() && op->getNumRegions() == 0 &&
                  (isCommonPureOp(op) || wouldOpBeTriviallyDead(op));
    return isDead && !(mustStay && mustStay(op)) ? op : nullptr;
  };
  SmallPtrSet<Operation *, 8> seen;
  for (Value value : released)
    if (Operation *op = getDeadDefinition(value); op && seen.insert(op).second)
      dead.push_back(op);

  SmallVector<Value> operands;
  while (!dead.empty()) {
    Operation *op = dead.pop_back_val();
    operands.assign(op->operand_begin(), op->operand_end());
    if (onErase)
      onErase(op);
    rewriter.eraseOp(op);
    // These ops had a user until now, so they can repeat only among themselves.
    size_t first = dead.size();
    for (Value operand : operands)
      if (Operation *definition = getDeadDefinition(operand))
        if (!llvm::is_contained(ArrayRef(dead).drop_front(first), definition))
          dead.push_back(definition);
  }
}

//===- Nesting.cpp - Where a block lies in its affine scope ---------------===//

#include "TransformExt/Analysis/Nesting.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::transform_ext;

static bool isFunction(Operation *op) {
  return !op->getBlock() || op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

/// Returns the surroundings of `block`, given those of its parent op.
static Surroundings enter(Surroundings outer, Block *block) {
  Operation *op = block->getParentOp();
  Surroundings inner = outer;
  if (!outer.function)
    inner.function = op;
  ++inner.depth;
  inner.isTopLevel = op->hasTrait<OpTrait::AffineScope>();
  if (inner.isTopLevel)
    inner.scope = block->getParent();
  if (inner.isTopLevel || !op->isRegistered())
    inner.anchor = nullptr;
  else if (outer.isTopLevel)
    inner.anchor = op;
  if (!outer.outerLoop && isa<LoopLikeOpInterface>(op))
    inner.outerLoop = op;
  return inner;
}

Surroundings Nesting::compute(Block *block) {
  SmallVector<Block *> climbed;
  Surroundings result;
  while (block && block->getParentOp()) {
    if (auto found = known.find(block); found != known.end()) {
      result = found->second;
      break;
    }
    climbed.push_back(block);
    Operation *parent = block->getParentOp();
    block = isFunction(parent) ? nullptr : parent->getBlock();
  }
  for (Block *passed : llvm::reverse(climbed))
    known[passed] = result = enter(result, passed);
  return result;
}

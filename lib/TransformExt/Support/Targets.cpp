//===- Targets.cpp - The ops that a rewrite may change --------------------===//

#include "TransformExt/Support/Targets.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;

void transform_ext::walkInPayloadOrder(Operation *root,
                                       function_ref<void(Operation *)> visit) {
  // Each entry is the next op to visit in a block that is not finished.
  SmallVector<Operation *, 16> pending;
  auto enter = [&](Operation *op) {
    visit(op);
    for (Region &region : llvm::reverse(op->getRegions()))
      for (Block &block : llvm::reverse(region))
        if (!block.empty())
          pending.push_back(&block.front());
  };

  enter(root);
  while (!pending.empty()) {
    Operation *op = pending.back();
    if (Operation *next = op->getNextNode())
      pending.back() = next;
    else
      pending.pop_back();
    enter(op);
  }
}

/// Sorts ops whose parent is `parent`.
static void sortChildren(Operation *parent,
                         MutableArrayRef<Operation *> children) {
  llvm::SmallDenseMap<Block *, unsigned> blockNumbers;
  auto getNumber = [&](Block *block) {
    if (blockNumbers.empty())
      for (Region &region : parent->getRegions())
        for (Block &sibling : region)
          blockNumbers.try_emplace(&sibling, blockNumbers.size());
    return blockNumbers.lookup(block);
  };
  auto isBefore = [&](Operation *lhs, Operation *rhs) {
    if (lhs->getBlock() == rhs->getBlock())
      return lhs->isBeforeInBlock(rhs);
    return getNumber(lhs->getBlock()) < getNumber(rhs->getBlock());
  };
  if (!llvm::is_sorted(children, isBefore))
    llvm::sort(children, isBefore);
}

SmallVector<Operation *>
transform_ext::sortInPayloadOrder(ArrayRef<Operation *> ops) {
  if (ops.size() < 2)
    return llvm::to_vector(ops);

  // Build the part of the op tree that leads to `ops`, under a null root.
  DenseMap<Operation *, bool> isWanted(ops.size());
  DenseMap<Operation *, SmallVector<Operation *, 2>> children;
  for (Operation *op : ops) {
    for (Operation *node = op; node && isWanted.try_emplace(node).second;
         node = node->getParentOp())
      children[node->getParentOp()].push_back(node);
    isWanted[op] = true;
  }

  SmallVector<Operation *> sorted;
  SmallVector<Operation *> pending(llvm::reverse(children[nullptr]));
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (isWanted.lookup(op))
      sorted.push_back(op);
    auto found = children.find(op);
    if (found == children.end())
      continue;
    sortChildren(op, found->second);
    llvm::append_range(pending, llvm::reverse(found->second));
  }
  return sorted;
}

Targets::Targets(ArrayRef<Operation *> ops)
    : roots(sortInPayloadOrder(ops)), members(llvm::from_range, ops) {
  llvm::erase_if(roots,
                 [&](Operation *op) { return containsBlock(op->getBlock()); });
}

bool Targets::contains(Operation *op) const {
  return containsBlock(op->getBlock()) || members.contains(op);
}

bool Targets::containsBlock(Block *block) const {
  SmallVector<Block *> climbed;
  bool isInside = false;
  while (block && !isInside) {
    if (auto known = knownBlocks.find(block); known != knownBlocks.end()) {
      isInside = known->second;
      break;
    }
    climbed.push_back(block);
    Operation *parent = block->getParentOp();
    isInside = parent && members.contains(parent);
    block = parent ? parent->getBlock() : nullptr;
  }
  for (Block *passed : climbed)
    knownBlocks[passed] = isInside;
  return isInside;
}

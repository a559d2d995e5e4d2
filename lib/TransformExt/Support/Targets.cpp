//===- Targets.cpp - The ops that a rewrite may change --------------------===//

#include "TransformExt/Support/Targets.h"

#include "TransformExt/Support/Prefetch.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>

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
    // Ops that follow each other were mostly allocated so.
    prefetch(op, /*numLines=*/4, /*firstLine=*/32);
    if (Operation *next = op->getNextNode())
      pending.back() = next;
    else
      pending.pop_back();
    enter(op);
  }
}

namespace {
/// An op to be sorted, or one that only contains some.
struct Entry {
  Operation *op;
  bool isWanted;
};
} // namespace

/// Pushes the `entries` of one block, so that the first is on top of `stack`.
static void pushInOrder(MutableArrayRef<Entry> entries,
                        SmallVectorImpl<Entry> &stack) {
  auto isBefore = [](Entry lhs, Entry rhs) {
    return lhs.op != rhs.op && lhs.op->isBeforeInBlock(rhs.op);
  };
  // Most lists are sorted already, but for a short tail.
  Entry *tail = std::is_sorted_until(entries.begin(), entries.end(), isBefore);
  llvm::sort(tail, entries.end(), isBefore);
  stack.resize(stack.size() + entries.size());
  std::merge(entries.begin(), tail, tail, entries.end(), stack.rbegin(),
             isBefore);
}

SmallVector<Operation *>
transform_ext::sortInPayloadOrder(ArrayRef<Operation *> ops) {
  if (ops.size() < 2)
    return llvm::to_vector(ops);

  // Build the part of the op tree that leads to `ops`. A table of blocks is
  // much smaller than one of ops, so repeats stay until they are neighbors.
  DenseMap<Block *, SmallVector<Entry, 0>> entriesOfBlock;
  llvm::SmallMapVector<Operation *, bool, 1> tops;
  for (Operation *op : ops) {
    for (Operation *node = op;; node = node->getParentOp()) {
      if (!node->getParentOp()) {
        tops[node] |= node == op;
        break;
      }
      auto [found, isNew] = entriesOfBlock.try_emplace(node->getBlock());
      found->second.push_back({node, node == op});
      if (!isNew)
        break;
    }
  }

  SmallVector<Operation *> sorted;
  sorted.reserve(ops.size());
  SmallVector<Entry> pending;
  for (auto [op, isWanted] : llvm::reverse(tops))
    pending.push_back({op, isWanted});
  while (!pending.empty()) {
    auto [op, isWanted] = pending.pop_back_val();
    while (!pending.empty() && pending.back().op == op)
      isWanted |= pending.pop_back_val().isWanted;
    if (isWanted)
      sorted.push_back(op);
    for (Region &region : llvm::reverse(op->getRegions())) {
      for (Block &block : llvm::reverse(region)) {
        auto found = entriesOfBlock.find(&block);
        if (found != entriesOfBlock.end())
          pushInOrder(found->second, pending);
      }
    }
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

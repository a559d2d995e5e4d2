//===- LoopNest.cpp - The loops around an op ------------------------------===//

#include "LoopNest.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::transform_ext::fold_views;

/// Returns true if what is invariant in `op` may be computed before it. Plain
/// control flow allows that; a `gpu.launch` or an unknown op does not.
bool LoopNest::canLeave(Operation *op) const {
  return targets && !op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         isa<LoopLikeOpInterface, RegionBranchOpInterface>(op) &&
         targets->contains(op->getParentOp());
}

void LoopNest::enter(Block *block) {
  unsigned depth = scopes.size();
  Operation *parent = block->getParentOp();
  if (depth > 0 && isa<LoopLikeOpInterface>(parent))
    loops.push_back(parent);
  bool isOpen = depth > 0 && canLeave(parent);
  scopes.push_back({block, static_cast<unsigned>(loops.size()),
                    isOpen ? scopes.back().boundary : depth});
  depths[block->getParent()] = depth;
}

bool LoopNest::moveTo(Operation *op) {
  current = op;
  SmallVector<Block *, 8> entered;
  unsigned numKept = 0;
  for (; op && op->getBlock(); op = op->getParentOp()) {
    auto depth = depths.find(op->getParentRegion());
    if (depth != depths.end() &&
        scopes[depth->second].block == op->getBlock()) {
      numKept = depth->second + 1;
      break;
    }
    entered.push_back(op->getBlock());
  }

  bool isUseful = numKept > outermostUsed;
  while (scopes.size() > numKept)
    depths.erase(scopes.pop_back_val().block->getParent());
  loops.truncate(scopes.empty() ? 0 : scopes.back().level);
  for (Block *block : llvm::reverse(entered))
    enter(block);
  unsigned boundary = scopes.back().boundary;
  outermostUsed = isUseful ? std::min(outermostUsed, boundary) : boundary;
  return isUseful;
}

unsigned LoopNest::getLevel(Value value) const {
  if (loops.empty())
    return 0;
  auto depth = depths.find(value.getParentRegion());
  return depth == depths.end() ? loops.size() : scopes[depth->second].level;
}

Operation *LoopNest::getAnchor(unsigned level) const {
  level = std::max(level, scopes[scopes.back().boundary].level);
  return level < loops.size() ? loops[level] : current;
}

bool LoopNest::canReuse(Value value) const {
  auto depth = depths.find(value.getParentRegion());
  return depth != depths.end() && depth->second >= scopes.back().boundary &&
         scopes[depth->second].block == value.getParentBlock();
}

//===- SunkArithmetic.cpp - Use LDS reads early ---------------------------===//
//
// Once LLVM has unrolled a short loop over tiles, it sinks the whole chain of
// sums to the block that stores the result. The reads of LDS cannot follow past
// the barriers, so every tile would stay in registers until then, and spill.
//
//===----------------------------------------------------------------------===//

#include "SunkArithmetic.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

static bool isLDSLoad(Instruction &inst) {
  auto *load = dyn_cast<LoadInst>(&inst);
  return load && load->getPointerAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
}

static bool isMovable(Instruction &inst) {
  auto *call = dyn_cast<CallBase>(&inst);
  return !inst.mayReadOrWriteMemory() && !(call && call->isConvergent()) &&
         isSafeToSpeculativelyExecute(&inst);
}

/// Returns the operand of `inst` that all others dominate.
static Instruction *getLastOperand(Instruction &inst,
                                   const DominatorTree &dominators) {
  Instruction *last = nullptr;
  for (Value *value : inst.operands())
    if (auto *operand = dyn_cast<Instruction>(value))
      if (!last || dominators.findNearestCommonDominator(last, operand) == last)
        last = operand;
  return last;
}

void mlir::transform_ext::hoistSunkArithmetic(Function &function) {
  if (function.size() < 2)
    return;
  DominatorTree dominators(function);
  PostDominatorTree postDominators(function);
  LoopInfo loops(dominators);

  DenseSet<llvm::Value *> fromLDS;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    for (Instruction &inst : make_early_inc_range(*block)) {
      if (isLDSLoad(inst))
        fromLDS.insert(&inst);
      if (none_of(
              inst.operands(),
              [&](Use &operand) { return fromLDS.contains(operand.get()); }) ||
          !isMovable(inst))
        continue;
      fromLDS.insert(&inst);
      Instruction *last = getLastOperand(inst, dominators);
      BasicBlock *home = last->getParent();
      if (home == block || loops.getLoopFor(home) != loops.getLoopFor(block) ||
          !postDominators.dominates(block, home))
        continue;
      if (auto position = last->getInsertionPointAfterDef())
        inst.moveBefore(*position);
    }
  }
}

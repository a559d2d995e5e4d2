//===- GatherWaits.cpp - Completing gathers at barriers -------------------===//
//
// The release fence of a barrier has to wait for gathers. LLVM 22 drops that
// wait if they reach the fence only along a loop's back edge, and another wave
// can then read LDS too early. An explicit wait is never dropped, and costs
// nothing where LLVM would have waited anyway.
//
//===----------------------------------------------------------------------===//

#include "GatherWaits.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

/// The operand of `s_waitcnt vmcnt(0)`.
static constexpr unsigned waitForMemory = 0x0F70;

static bool isGather(Instruction &inst) {
  auto *call = dyn_cast<CallInst>(&inst);
  return call && is_contained({Intrinsic::amdgcn_global_load_lds,
                               Intrinsic::amdgcn_load_to_lds,
                               Intrinsic::amdgcn_raw_ptr_buffer_load_lds},
                              call->getIntrinsicID());
}

/// Adds the waits of `block`, given whether a gather may be in flight at its
/// start. Returns whether one may be at its end.
static bool addWaits(BasicBlock &block, bool isInFlight) {
  using namespace PatternMatch;
  for (Instruction &inst : block) {
    if (isGather(inst)) {
      isInFlight = true;
    } else if (match(&inst, m_Intrinsic<Intrinsic::amdgcn_s_waitcnt>(
                                m_SpecificInt(waitForMemory)))) {
      isInFlight = false;
    } else if (auto *fence = dyn_cast<FenceInst>(&inst);
               isInFlight && fence &&
               isReleaseOrStronger(fence->getOrdering())) {
      IRBuilder<> builder(fence);
      builder.CreateIntrinsic(Intrinsic::amdgcn_s_waitcnt,
                              builder.getInt32(waitForMemory));
      isInFlight = false;
    }
  }
  return isInFlight;
}

void mlir::transform_ext::addGatherWaits(llvm::Function &function) {
  llvm::SmallVector<BasicBlock *> reached;
  for (BasicBlock &block : function)
    if (addWaits(block, /*isInFlight=*/false))
      append_range(reached, successors(&block));
  llvm::SmallPtrSet<BasicBlock *, 16> seen;
  while (!reached.empty())
    if (BasicBlock *block = reached.pop_back_val();
        seen.insert(block).second && addWaits(*block, /*isInFlight=*/true))
      append_range(reached, successors(block));
}

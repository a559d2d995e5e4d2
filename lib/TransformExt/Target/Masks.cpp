//===- Masks.cpp - Masks that a kernel can do without ---------------------===//
//
// The chips have no masked loads, so each element of one becomes a branch
// around a narrow load. A ragged tile in a buffer of the full size needs none
// of that: the other elements can be read and dropped. In LLVM IR that is
// harmless even if they are unwritten, or being written. LLVM does it itself,
// but only where the offset in the buffer is a constant.
//
// Masked arithmetic is a select after each step. What a step computes in the
// elements that its select drops does not matter, so there it can do without
// the select of the step before.
//
//===----------------------------------------------------------------------===//

#include "Masks.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

static bool isMaskedLDSLoad(Instruction &inst) {
  auto *call = dyn_cast<IntrinsicInst>(&inst);
  return call && call->getIntrinsicID() == Intrinsic::masked_load &&
         call->getArgOperand(0)->getType()->getPointerAddressSpace() ==
             AMDGPUAS::LOCAL_ADDRESS;
}

static bool staysInBuffer(CallInst *load, ScalarEvolution &evolution) {
  const SCEV *address = evolution.getSCEV(load->getArgOperand(0));
  const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(address));
  auto *buffer = base ? dyn_cast<GlobalVariable>(base->getValue()) : nullptr;
  if (!buffer)
    return false;
  const DataLayout &layout = load->getDataLayout();
  APInt lastOffset =
      evolution.getUnsignedRangeMax(evolution.removePointerBase(address));
  return lastOffset.getZExtValue() + layout.getTypeStoreSize(load->getType()) <=
         layout.getTypeAllocSize(buffer->getValueType());
}

static void unmask(CallInst *load) {
  IRBuilder<> builder(load);
  Value *lanes =
      builder.CreateAlignedLoad(load->getType(), load->getArgOperand(0),
                                load->getParamAlign(0).valueOrOne());
  Value *mask = load->getArgOperand(1), *others = load->getArgOperand(2);
  if (!isa<PoisonValue>(others))
    lanes = builder.CreateSelect(mask, lanes, others);
  load->replaceAllUsesWith(lanes);
  load->eraseFromParent();
}

static void unmaskLoads(Function &function) {
  SmallVector<CallInst *> loads;
  for (Instruction &inst : instructions(function))
    if (isMaskedLDSLoad(inst))
      loads.push_back(cast<CallInst>(&inst));
  if (loads.empty())
    return;

  TargetLibraryInfoImpl libraries(function.getParent()->getTargetTriple());
  TargetLibraryInfo library(libraries);
  AssumptionCache assumptions(function);
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  ScalarEvolution evolution(function, library, assumptions, dominators, loops);
  for (CallInst *load : loads)
    if (staysInBuffer(load, evolution))
      unmask(load);
}

/// Rewrites `select(m, f(select(m, a, b)), c)` to `select(m, f(a), c)`.
static void unmaskOperands(SelectInst &select) {
  auto *step = dyn_cast<Instruction>(select.getTrueValue());
  if (!step || !step->hasOneUse() || !step->getType()->isVectorTy() ||
      !isNotCrossLaneOperation(step) ||
      !isSafeToSpeculativelyExecuteWithVariableReplaced(step))
    return;
  for (Use &operand : step->operands()) {
    auto *earlier = dyn_cast<SelectInst>(operand.get());
    if (!earlier || earlier->getCondition() != select.getCondition())
      continue;
    operand.set(earlier->getTrueValue());
    step->dropUBImplyingAttrsAndMetadata();
    if (earlier->use_empty())
      earlier->eraseFromParent();
  }
}

void mlir::transform_ext::dropNeedlessMasks(llvm::Function &function) {
  unmaskLoads(function);
  for (Instruction &inst : instructions(function))
    if (auto *select = llvm::dyn_cast<SelectInst>(&inst))
      unmaskOperands(*select);
}

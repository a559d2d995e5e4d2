//===- Uniformity.cpp - What all threads agree on -------------------------===//
//
// Everything starts uniform. Divergence then spreads from its sources along
// uses, and from the operands that steer control flow into the regions that
// they steer. Each value and block is marked once.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Analysis/Uniformity.h"

#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// Returns true if each thread runs the regions of `op` by itself, as the
/// operands of `op` and of its terminators say.
static bool isSequentialControlFlow(Operation *op) {
  return isa<scf::ForOp, scf::IfOp, scf::WhileOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp,
             memref::AllocaScopeOp>(op) &&
         llvm::none_of(op->getRegions(), [](Region &region) {
           return llvm::hasNItemsOrMore(region, 2);
         });
}

/// Returns true if `op` gives the same results in each thread that gives it the
/// same operands.
static bool preservesUniformity(Operation *op, Kernel kernel,
                                KernelMemory &memory) {
  if (auto id = dyn_cast<gpu::ThreadIdOp>(op)) {
    auto shape = kernel.getWorkgroupShape();
    return shape && (*shape)[static_cast<size_t>(id.getDimension())] == 1;
  }
  if (isa<gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp, gpu::NumSubgroupsOp,
          gpu::SubgroupSizeOp, gpu::DynamicSharedMemoryOp,
          amdgpu::FatRawBufferCastOp, memref::AssumeAlignmentOp>(op))
    return true;
  if (isLDSAllocation(op))
    return true;
  if (isa<memref::LoadOp, vector::LoadOp, affine::AffineLoadOp>(op))
    return !memory.mayBeWritten(op->getOperand(0));
  // Being pure is not enough: a thread's id is pure too.
  static constexpr StringLiteral kPlainDialects[] = {
      "affine", "arith",  "builtin", "complex", "index",
      "math",   "memref", "ub",      "vector"};
  return llvm::is_contained(kPlainDialects,
                            op->getName().getDialectNamespace()) &&
         isMemoryEffectFree(op);
}

Uniformity::Uniformity(Kernel kernel, KernelMemory &memory) {
  walkInPayloadOrder(kernel.getOp(), [&](Operation *op) {
    if (op != kernel.getOp())
      addSources(op, kernel, memory);
  });
  markDivergent(kernel.getPrivateAttributions());
  if (auto launch = dyn_cast<gpu::LaunchOp>(kernel.getOp())) {
    auto [x, y, z] = launch.getThreadIds();
    auto shape = kernel.getWorkgroupShape();
    for (auto [dimension, id] : llvm::enumerate(std::array{x, y, z}))
      if (!shape || (*shape)[dimension] != 1)
        markDivergent(id);
  }
  if (!kernel.getBody().hasOneBlock())
    markRegionsDivergent(kernel.getOp());

  while (!worklist.empty())
    for (OpOperand &use : worklist.pop_back_val().getUses())
      propagate(use);
}

void Uniformity::addSources(Operation *op, Kernel kernel,
                            KernelMemory &memory) {
  if (isSequentialControlFlow(op)) {
    cast<RegionBranchOpInterface>(op).getSuccessorOperandInputMapping(
        forwarded);
  } else if (op->getNumRegions() > 0) {
    markRegionsDivergent(op);
    if (auto forall = dyn_cast<scf::ForallOp>(op);
        forall && forall.getMapping())
      unmappedLoop = op;
  } else if (op->getNumResults() > 0 &&
             !preservesUniformity(op, kernel, memory)) {
    markDivergent(op->getResults());
  }
}

void Uniformity::propagate(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto loop = dyn_cast<scf::ForOp>(user))
    if (use.get() == loop.getLowerBound() || use.get() == loop.getStep())
      markDivergent(loop.getInductionVar());
  if (auto found = forwarded.find(&use); found != forwarded.end())
    markDivergent(found->second);
  else if (user->hasTrait<OpTrait::IsTerminator>())
    markRegionsDivergent(user->getParentOp());
  else
    markRegionsDivergent(user);
}

void Uniformity::markDivergent(ValueRange values) {
  for (Value value : values)
    if (divergentValues.insert(value).second)
      worklist.push_back(value);
}

void Uniformity::markRegionsDivergent(Operation *op) {
  SmallVector<Operation *> pending = {op};
  while (!pending.empty()) {
    Operation *parent = pending.pop_back_val();
    markDivergent(parent->getResults());
    for (Region &region : parent->getRegions()) {
      for (Block &block : region) {
        if (!divergentBlocks.insert(&block).second)
          continue;
        // Threads that leave a loop early still count alike until then.
        if (auto loop = dyn_cast<scf::ForOp>(parent))
          markDivergent(loop.getRegionIterArgs());
        else if (!block.isEntryBlock() || !Kernel::get(parent))
          markDivergent(block.getArguments());
        for (Operation &child : block)
          if (child.getNumRegions() > 0)
            pending.push_back(&child);
      }
    }
  }
}

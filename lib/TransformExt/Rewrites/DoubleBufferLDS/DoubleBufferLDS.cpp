//===- DoubleBufferLDS.cpp - Load the next tile early ---------------------===//
//
//   for i:                  copy tile(lb) to A
//     copy tile(i) to A     for i, in double steps:
//     use A           =>      copy tile(i + 1) to B;  use A
//                             if there is an i + 1:
//                               copy tile(i + 2) to A;  use B
//
// The loop is unrolled over two buffers because LLVM cannot tell the halves of
// one apart: it would wait for the prefetch before the first read.
//
// This is sound if a copy can be made an iteration early (its operands depend
// on nothing that the loop yields or writes, and neither does its data), and if
// no iteration sees what an earlier one left in the buffer. Each barrier of the
// body still parts the accesses that it parted, so the loop needs a new one
// only where it starts to reuse an allocation that was fresh in each iteration.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/DoubleBufferLDS.h"

#include "Plan.h"

#include "TransformExt/Analysis/LDSUsage.h"
#include "TransformExt/Support/Report.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"

using namespace mlir;
using namespace mlir::transform_ext;

static constexpr StringLiteral kName = "double_buffer_lds";

namespace {
struct Plans {
  SmallVector<DoubleBufferPlan, 0> loops;
  SmallVector<Refusal> refusals;
  /// The loops that have nothing to overlap. They do not fail the op.
  SmallVector<Refusal> needless;
};
} // namespace

static bool isCopyOrGather(Operation *op) {
  return LDSCopy::get(op) || isa<amdgpu::GatherToLDSOp>(op);
}

/// Returns the innermost loop around `op` in its kernel, if any.
static Operation *getLoop(Operation *op) {
  return isInLoopOfKernel(op) ? op->getParentOfType<LoopLikeOpInterface>()
                              : nullptr;
}

static bool runsAtMostOnce(Operation *loop) {
  auto forOp = dyn_cast<scf::ForOp>(loop);
  std::optional<APInt> count =
      forOp ? forOp.getStaticTripCount() : std::nullopt;
  return count && count->ule(1);
}

static void planKernel(Kernel kernel, ArrayRef<Operation *> copies,
                       Buffers &buffers, const Chip &chip, Plans &plans) {
  // For each loop, whether it has a copy that is not yet lowered.
  llvm::MapVector<Operation *, bool> loops;
  for (Operation *copy : copies)
    loops[getLoop(copy)] |= !isa<amdgpu::GatherToLDSOp>(copy);

  DoubleBufferPlanner planner(kernel, buffers);
  LDSUsage usage(kernel);
  for (auto [loop, hasCopy] : loops) {
    if (runsAtMostOnce(loop)) {
      plans.needless.emplace_back(loop, "the loop has no second iteration");
      continue;
    }
    OrRefusal<DoubleBufferPlan> plan =
        hasCopy ? planner.plan(loop)
                : Refusal(loop, "the loop's copies are already gathers; double "
                                "buffer before lowering them");
    if (!plan) {
      plans.refusals.push_back(plan.takeRefusal());
      continue;
    }
    LDSUsage doubled = usage;
    for (Value buffer : plan->buffers) {
      auto type = cast<MemRefType>(buffer.getType());
      auto attribution = dyn_cast<BlockArgument>(buffer);
      if (!attribution)
        doubled.add(type);
      doubled.add(type, attribution ? kernel.getAlignment(attribution)
                                    : std::nullopt);
    }
    if (std::optional<Refusal> refusal = doubled.checkFits(chip, loop)) {
      plans.refusals.push_back(std::move(*refusal));
      continue;
    }
    usage = std::move(doubled);
    plans.loops.push_back(std::move(*plan));
  }
}

RewriteResult transform_ext::doubleBufferLDS(RewriterBase &rewriter,
                                             ArrayRef<Operation *> targetOps,
                                             const ChipOptions &options) {
  // A copy names its loop, so one copy is as good a target as the loop.
  auto isCandidate = [](Operation *op) {
    return isCopyOrGather(op) && isInLoopOfKernel(op);
  };
  Targets targets(targetOps);
  Buffers buffers(targets);
  Plans plans;
  for (auto &[kernel, copies] :
       groupByKernel(targets, isCandidate, plans.refusals))
    planKernel(*Kernel::get(kernel), copies, buffers, options.chip, plans);

  reportRefusals(kName, plans.needless);
  return commit(kName, options, std::move(plans.refusals), [&] {
    OpBuilder::InsertionGuard guard(rewriter);
    SmallVector<Operation *> loops;
    for (const DoubleBufferPlan &plan : plans.loops) {
      applyDoubleBuffer(rewriter, plan);
      loops.push_back(plan.loop);
    }
    return loops;
  });
}

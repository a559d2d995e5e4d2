//===- LowerLDSCopies.cpp - Share copies into LDS -------------------------===//
//
// As it stands, a copy in a kernel is made in full by each thread. If all
// threads reach it together, with the same memrefs, each may instead move a
// part (Sharing.cpp), provided that they wait for each other before the tile is
// used and before it is overwritten (Barriers.cpp). Other copies stay.
//
// A gather's verifier accepts much that the hardware gets wrong, so the rules
// are ours: a lane's bytes are contiguous and aligned on both sides, all lanes
// of a wave name the same destination, and their pieces follow it in lane
// order. A lane without a piece is switched off; the first lane of a wave only
// if all are.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/LowerLDSCopies.h"

#include "Barriers.h"
#include "Sharing.h"

#include "TransformExt/Analysis/LDSUsage.h"
#include "TransformExt/Support/Edits.h"
#include "TransformExt/Support/Report.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::transform_ext;

static constexpr StringLiteral kName = "lower_lds_copies";

llvm::Expected<CopyKind> transform_ext::parseCopyKind(StringRef name) {
  if (name == "gather")
    return CopyKind::Gather;
  if (name == "registers")
    return CopyKind::Registers;
  return llvm::createStringError("unknown kind of copy '" + name +
                                 "'; the kinds are gather, registers");
}

namespace {
struct Plan {
  SmallVector<std::pair<Kernel, Sharing>, 0> copies;
  BarrierPlan barriers;
  SmallVector<Refusal> refusals;
};
} // namespace

static std::optional<Refusal> check(LDSCopy copy, const Uniformity &uniformity,
                                    const Chip &chip) {
  Operation *op = copy.getOp();
  if (std::optional<Refusal> refusal = copy.checkCollective(uniformity))
    return refusal;
  if (uniformity.getUnmappedLoop())
    return Refusal(op, "the kernel has an scf.forall that is not yet mapped to "
                       "threads, so the size of its workgroup may change");
  for (Type type : op->getOperandTypes()) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref)
      return Refusal(op, "the copy is of an unranked memref");
    // This also keeps all the arithmetic on sizes far from overflow.
    if (countStaticElements(memref) > static_cast<uint64_t>(chip.ldsBytes) * 8)
      return Refusal(op, "the tile is larger than the LDS of " + chip.name);
  }
  return std::nullopt;
}

static void planKernel(Kernel kernel, ArrayRef<Operation *> candidates,
                       Buffers &buffers, const LowerLDSCopiesOptions &options,
                       Plan &plan) {
  KernelMemory memory(kernel, buffers);
  Uniformity uniformity(kernel, memory);
  Alignment alignment;
  SmallVector<Sharing, 2> shared;
  for (Operation *op : candidates) {
    LDSCopy copy = *LDSCopy::get(op);
    if (auto refusal = check(copy, uniformity, options.chip)) {
      plan.refusals.push_back(std::move(*refusal));
      continue;
    }
    shared.push_back(planSharing(copy, kernel, memory, alignment, options));
  }
  planBarriers(kernel, shared, memory, plan.barriers);
  for (Sharing &sharing : shared)
    plan.copies.emplace_back(kernel, std::move(sharing));
}

/// Erases `copy`. Its attributes go to all `writers`, its handles to the first.
static void replaceCopy(RewriterBase &rewriter, Operation *copy,
                        ArrayRef<Operation *> writers) {
  if (writers.empty())
    return rewriter.eraseOp(copy);
  copy->removeAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  for (Operation *writer : writers.drop_front())
    writer->setDiscardableAttrs(copy->getDiscardableAttrDictionary());
  replaceWithSuccessor(rewriter, copy, writers.front());
}

/// Builds `synchronization` before `op`, and returns the first new op.
static Operation *synchronize(RewriterBase &rewriter, Operation *op,
                              Synchronization synchronization) {
  Operation *first = op;
  rewriter.setInsertionPoint(op);
  if (synchronization.hasBarrier)
    first = gpu::BarrierOp::create(rewriter, op->getLoc());
  if (InFlight waitsFor = synchronization.waitsFor) {
    IntegerAttr zero = rewriter.getI32IntegerAttr(0);
    rewriter.setInsertionPoint(first);
    first = amdgpu::MemoryCounterWaitOp::create(
        rewriter, op->getLoc(), /*load=*/waitsFor.gathers ? zero : nullptr,
        /*store=*/nullptr, /*ds=*/waitsFor.stores ? zero : nullptr,
        /*exp=*/nullptr, /*tensor=*/nullptr);
  }
  return first;
}

static SmallVector<Operation *> applyPlan(RewriterBase &rewriter,
                                          const Plan &plan) {
  OpBuilder::InsertionGuard guard(rewriter);
  DenseMap<Operation *, Operation *> synchronizers;
  for (auto [op, synchronization] : plan.barriers.before)
    synchronizers[op] = synchronize(rewriter, op, synchronization);

  SmallVector<Operation *> rewritten;
  SmallVector<Value> released;
  SmallVector<Refusal> detours;
  for (const auto &[kernel, sharing] : plan.copies) {
    Operation *copy = sharing.copy.getOp();
    if (!sharing.isGather())
      detours.emplace_back(copy, "the copy goes through registers: " +
                                     sharing.whyRegisters);
    Operation *deadline = plan.barriers.deadlines.lookup(copy);
    SmallVector<Operation *> writers = buildSharedCopy(
        rewriter, sharing, kernel, synchronizers.lookup_or(deadline, deadline));
    if (plan.barriers.prefetches.contains(copy)) {
      // LLVM's scheduler would sink the loads to where they are waited for.
      rewriter.setInsertionPoint(copy);
      amdgpu::SchedBarrierOp::create(rewriter, copy->getLoc(),
                                     amdgpu::sched_barrier_opt_enum::none);
    }
    llvm::append_range(released, copy->getOperands());
    replaceCopy(rewriter, copy, writers);
    llvm::append_range(rewritten, writers);
  }
  eraseDeadDefinitions(rewriter, released);
  // These copies are lowered, so they earn a remark but do not fail the op.
  reportRefusals(kName, detours);
  return sortInPayloadOrder(rewritten);
}

RewriteResult
transform_ext::lowerLDSCopies(RewriterBase &rewriter,
                              ArrayRef<Operation *> targetOps,
                              const LowerLDSCopiesOptions &options) {
  Targets targets(targetOps);
  Buffers buffers(targets);
  Plan plan;
  auto isCopy = [](Operation *op) { return LDSCopy::get(op).has_value(); };
  for (auto &[kernel, copies] : groupByKernel(targets, isCopy, plan.refusals))
    planKernel(*Kernel::get(kernel), copies, buffers, options, plan);
  return commit(kName, options, std::move(plan.refusals),
                [&] { return applyPlan(rewriter, plan); });
}

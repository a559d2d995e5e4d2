//===- Barriers.cpp - The barriers that shared copies need ----------------===//
//
// Any thread may move any element of a shared copy. So a barrier must part the
// copy from each other access to its tile, and from each write to its source.
//
// A scan of a block keeps the accesses since the last barrier, and asks for a
// barrier before the first op that clashes with them. A loop's body is scanned
// a second time, from what the first scan left. Only the blocks around a copy
// are scanned, innermost first. All threads run those, so no barrier ends up in
// divergent control flow; any other op with regions counts as one access.
//
// A wave must finish its part before it meets the others. LLVM 22 means to add
// that wait to a barrier, but loses it where the part is in flight only along a
// loop's back edge, so the wait is spelled out.
//
//===----------------------------------------------------------------------===//

#include "Barriers.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
/// The buffers that some ops access. `reads` and `writes` hold those of the
/// copies too.
struct Footprint {
  BufferSet reads, writes, sources, tiles;
  InFlight inFlight;

  bool empty() const { return reads.empty() && writes.empty(); }

  void add(const Footprint &other) {
    reads.insert(other.reads);
    writes.insert(other.writes);
    sources.insert(other.sources);
    tiles.insert(other.tiles);
    inFlight.add(other.inFlight);
  }

  bool clashesWith(const Footprint &next) const {
    return tiles.overlaps(next.reads) || tiles.overlaps(next.writes) ||
           reads.overlaps(next.tiles) || writes.overlaps(next.tiles) ||
           sources.overlaps(next.writes) || writes.overlaps(next.sources);
  }
};

/// An op as the scan of its block sees it.
struct Step {
  Operation *op;
  /// What it may access before its first barrier, and after its last.
  Footprint head = {}, tail = {};
  /// Whether the op is a barrier, or is to get one before it.
  bool startsWithBarrier = false;
  /// Whether the op is one around a copy, with a barrier in it.
  bool holdsBarrier = false;
};

class BarrierPlanner {
public:
  BarrierPlanner(ArrayRef<Sharing> copies, KernelMemory &memory,
                 BarrierPlan &plan);

  void run(Kernel kernel);

private:
  Step summarize(Operation *op);
  void scan(MutableArrayRef<Step> steps, Footprint &pending);
  void setDeadlines(ArrayRef<Step> steps);
  void planHolder(Step &holder);

  KernelMemory &memory;
  BarrierPlan &plan;
  DenseMap<Operation *, const Sharing *> copyOps;
  /// The ops around the copies, up to the kernel.
  DenseMap<Operation *, Step> holders;
  /// `amdgpu.lds_barrier` does not order accesses to global memory.
  bool isLDSBarrierEnough = true;
};
} // namespace

BarrierPlanner::BarrierPlanner(ArrayRef<Sharing> copies, KernelMemory &memory,
                               BarrierPlan &plan)
    : memory(memory), plan(plan) {
  for (const Sharing &sharing : copies) {
    LDSCopy copy = sharing.copy;
    copyOps[copy.getOp()] = &sharing;
    isLDSBarrierEnough &= !memory.mayBeWritten(copy.getSource());
    Operation *op = copy.getOp();
    do
      op = op->getParentOp();
    while (holders.try_emplace(op, Step{op}).second && !Kernel::get(op));
  }
}

Step BarrierPlanner::summarize(Operation *op) {
  if (auto holder = holders.find(op); holder != holders.end())
    return std::move(holder->second);

  Step step{op};
  step.startsWithBarrier =
      isLDSBarrierEnough ? isLDSBarrier(op) : isa<gpu::BarrierOp>(op);
  Footprint &footprint = step.head;
  walkInPayloadOrder(op, [&](Operation *nested) {
    KernelMemory::forEachAccess(nested, [&](Value memref, bool isWrite) {
      (isWrite ? footprint.writes : footprint.reads)
          .insert(memory.getBuffer(memref));
    });
  });
  if (const Sharing *sharing = copyOps.lookup(op)) {
    footprint.inFlight = {sharing->isGather(), !sharing->isGather()};
    footprint.sources = footprint.reads;
    footprint.tiles = footprint.writes;
  }
  step.tail = footprint;
  return step;
}

void BarrierPlanner::scan(MutableArrayRef<Step> steps, Footprint &pending) {
  for (Step &step : steps) {
    if (!step.startsWithBarrier && pending.clashesWith(step.head)) {
      step.startsWithBarrier = true;
      plan.before[step.op].hasBarrier = true;
    }
    if (pending.inFlight && (step.startsWithBarrier || step.holdsBarrier))
      plan.before[step.op].waitsFor.add(std::exchange(pending.inFlight, {}));
    if (step.startsWithBarrier)
      pending = {};
    pending.add(step.tail);
  }
}

void BarrierPlanner::setDeadlines(ArrayRef<Step> steps) {
  Operation *deadline = nullptr;
  bool isWorkNext = false;
  for (const Step &step : llvm::reverse(steps)) {
    bool isCopy = copyOps.contains(step.op);
    if (isCopy) {
      plan.deadlines[step.op] =
          deadline ? deadline : &step.op->getBlock()->back();
      if (isWorkNext)
        plan.prefetches.insert(step.op);
    }
    if (step.startsWithBarrier || holders.contains(step.op))
      deadline = step.op;
    isWorkNext = !isCopy && deadline != step.op;
  }
}

void BarrierPlanner::planHolder(Step &holder) {
  SmallVector<std::vector<Step>, 2> blocks;
  for (Region &region : holder.op->getRegions()) {
    std::vector<Step> &steps = blocks.emplace_back();
    for (Operation &op : region.getOps()) {
      Step step = summarize(&op);
      if (step.startsWithBarrier || !step.head.empty() || holders.contains(&op))
        steps.push_back(std::move(step));
    }
    Footprint pending;
    scan(steps, pending);
    holder.tail.add(pending);
  }

  for (std::vector<Step> &steps : blocks) {
    if (isa<LoopLikeOpInterface>(holder.op)) {
      Footprint pending = holder.tail;
      scan(steps, pending);
    }
    setDeadlines(steps);
    holder.holdsBarrier |= llvm::any_of(steps, [](const Step &step) {
      return step.startsWithBarrier || step.holdsBarrier;
    });
    for (const Step &step : steps) {
      if (step.startsWithBarrier)
        break;
      holder.head.add(step.head);
    }
  }
}

void BarrierPlanner::run(Kernel kernel) {
  SmallVector<Step *> outermostFirst;
  walkInPayloadOrder(kernel.getOp(), [&](Operation *op) {
    if (auto holder = holders.find(op); holder != holders.end())
      outermostFirst.push_back(&holder->second);
  });
  for (Step *holder : llvm::reverse(outermostFirst))
    planHolder(*holder);
}

void transform_ext::planBarriers(Kernel kernel, ArrayRef<Sharing> copies,
                                 KernelMemory &memory, BarrierPlan &plan) {
  BarrierPlanner(copies, memory, plan).run(kernel);
}

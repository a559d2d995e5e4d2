//===- PlaceLDS.cpp - Make allocations static LDS -------------------------===//
//
// An attribution is one buffer for all threads of a workgroup and for the whole
// run of the kernel. It can stand for an allocation if that is never alive
// twice at once, which leaves three things to show:
//
//  - All threads mean the same buffer: they all reach the allocation, and they
//    do not each put data of their own in the same place.
//  - Nothing of one iteration's buffer reaches the next: in a loop, the memref
//    is only viewed and accessed.
//  - No thread starts on the next iteration's buffer while another still uses
//    this one. A barrier is added where none sees to that.
//
// The size must be static and the layout the identity, as attributions are
// lowered so.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/PlaceLDS.h"

#include "TransformExt/Analysis/LDSUsage.h"
#include "TransformExt/Analysis/Uniformity.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/RegionUtils.h"

#include <bitset>

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
struct Placement {
  Kernel kernel;
  Operation *allocation;
  SmallVector<Operation *, 1> deallocations = {};
  /// The op that needs a barrier before it, if any.
  Operation *needsBarrier = nullptr;
};

/// A set of the three dimensions of a workgroup.
using Dimensions = std::bitset<3>;

/// Plans the allocations of one kernel, in payload order.
class Planner {
public:
  Planner(Kernel kernel, Buffers &buffers);

  OrRefusal<Placement> plan(Operation *allocation);

private:
  bool keepsStart(Value view) const;
  Dimensions getDimensionOfId(Value value) const;
  Dimensions getPinnedDimensions(Value condition) const;
  bool mayRunInSeveralThreads(Operation *op) const;
  bool writesOwnDataToSamePlace(OpOperand &use);
  Operation *findMissingBarrier(Block *block, ArrayRef<Operation *> users);

  Kernel kernel;
  KernelMemory memory;
  Uniformity uniformity;
  /// The dimensions along which threads can be told apart.
  Dimensions spread;
  /// Whether the kernel frees a memref of unknown origin.
  bool freesUnknownBuffer = false;
  /// The first and the last barrier of a block. An op that is to get a barrier
  /// before it stands for that barrier.
  DenseMap<Block *, std::pair<Operation *, Operation *>> barriers;
};
} // namespace

static MemRefType getAllocatedType(Operation *allocation) {
  return cast<MemRefType>(allocation->getResult(0).getType());
}

/// Returns the alignment that an allocation asks for or an access counts on.
static llvm::MaybeAlign getStatedAlignment(Operation *op) {
  auto bytes = op->getAttrOfType<IntegerAttr>("alignment");
  if (!bytes || !bytes.getValue().isPowerOf2())
    return std::nullopt;
  return llvm::Align(bytes.getValue().getZExtValue());
}

static bool countsOnExtraAlignment(Operation *op) {
  return getStatedAlignment(op).valueOrOne() > kLDSAlignment;
}

static std::optional<Refusal> checkType(Operation *allocation) {
  MemRefType type = getAllocatedType(allocation);
  if (!type.hasStaticShape())
    return Refusal(allocation, "the allocation has a dynamic size, and LDS "
                               "needs a static one");
  if (!type.getLayout().isIdentity())
    return Refusal(allocation, "the allocation has a layout; allocate a larger "
                               "buffer and take a subview");
  if (!getElementBytes(type.getElementType()))
    return Refusal(allocation, "the size of the element type is not known");
  return std::nullopt;
}

Planner::Planner(Kernel kernel, Buffers &buffers)
    : kernel(kernel), memory(kernel, buffers), uniformity(kernel, memory) {
  walkInPayloadOrder(kernel.getOp(), [&](Operation *op) {
    if (isLDSBarrier(op))
      barriers.try_emplace(op->getBlock(), op, op).first->second.second = op;
    if (auto dealloc = dyn_cast<memref::DeallocOp>(op))
      freesUnknownBuffer |= !memory.getBuffer(dealloc.getMemref());
    for (Value operand : op->getOperands())
      spread |= getDimensionOfId(operand);
  });
  if (auto shape = kernel.getWorkgroupShape())
    for (auto [dimension, size] : llvm::enumerate(*shape))
      spread[dimension] = size > 1;
  else if (spread.none())
    spread.set();
}

/// Returns true if `view` starts in the same place for all threads, given that
/// the memref under it does. Its sizes may differ.
bool Planner::keepsStart(Value view) const {
  if (auto subview = view.getDefiningOp<memref::SubViewOp>())
    return uniformity.areUniform(subview.getOffsets());
  return uniformity.areUniform(
      view.getDefiningOp()->getOperands().drop_front());
}

/// Returns the dimension in which `value` is the thread's id, if it is one.
Dimensions Planner::getDimensionOfId(Value value) const {
  Dimensions result;
  if (auto id = value.getDefiningOp<gpu::ThreadIdOp>())
    return result.set(static_cast<size_t>(id.getDimension()));
  if (auto launch = dyn_cast<gpu::LaunchOp>(kernel.getOp())) {
    auto [x, y, z] = launch.getThreadIds();
    for (auto [dimension, id] : llvm::enumerate(std::array{x, y, z}))
      result[dimension] = value == id;
  }
  return result;
}

/// Returns the dimensions along which `condition` holds for one thread at most.
Dimensions Planner::getPinnedDimensions(Value condition) const {
  Dimensions pinned;
  SetVector<Value> terms;
  terms.insert(condition);
  for (size_t i = 0; i < terms.size(); ++i) {
    if (auto both = terms[i].getDefiningOp<arith::AndIOp>())
      terms.insert_range(both.getOperands());
    auto compare = terms[i].getDefiningOp<arith::CmpIOp>();
    if (!compare)
      continue;
    Value lhs = compare.getLhs(), rhs = compare.getRhs();
    bool isEqual = compare.getPredicate() == arith::CmpIPredicate::eq;
    if (isEqual && uniformity.isUniform(lhs))
      std::swap(lhs, rhs);
    // This is how a loop of one iteration is mapped to threads.
    bool isBelowOne = compare.getPredicate() == arith::CmpIPredicate::ult &&
                      isOneInteger(rhs);
    if ((isEqual || isBelowOne) && uniformity.isUniform(rhs))
      pinned |= getDimensionOfId(lhs);
  }
  return pinned;
}

/// Returns false if conditions single out one thread to run `op`, or if it is
/// in a loop still to be mapped, whose threads plainly share what lies outside.
bool Planner::mayRunInSeveralThreads(Operation *op) const {
  Dimensions free = spread;
  for (; !uniformity.isReachedByAll(op); op = op->getParentOp()) {
    if (isa<scf::ForallOp, scf::ParallelOp>(op->getParentOp()))
      return false;
    auto ifOp = dyn_cast<scf::IfOp>(op->getParentOp());
    if (ifOp && op->getBlock() == ifOp.thenBlock())
      free &= ~getPinnedDimensions(ifOp.getCondition());
  }
  return free.any();
}

/// Mapping a loop to threads leaves no trace around the allocations that were
/// in it. What gives them away is a write like this one, to a memref that
/// starts in the same place for all threads.
bool Planner::writesOwnDataToSamePlace(OpOperand &use) {
  Operation *user = use.getOwner();
  if (!isa<memref::StoreOp, memref::CopyOp, affine::AffineWriteOpInterface,
           vector::StoreOp, vector::MaskedStoreOp, vector::TransferWriteOp,
           linalg::LinalgOp>(user) ||
      !mayRunInSeveralThreads(user))
    return false;
  bool reads = false, writes = false;
  KernelMemory::forEachAccess(user, [&](Value memref, bool isWrite) {
    if (memref == use.get())
      (isWrite ? writes : reads) = true;
  });
  if (!writes)
    return false;
  // These ops take their indices right after the memref.
  SetVector<Value> data;
  for (OpOperand &operand : user->getOpOperands()) {
    if (operand.getOperandNumber() > use.getOperandNumber() &&
        operand.get().getType().isIndex()) {
      if (!uniformity.isUniform(operand.get()))
        return false;
    } else if (&operand != &use) {
      data.insert(operand.get());
    }
  }
  getUsedValuesDefinedAbove(user->getRegions(), data);
  return reads || !uniformity.areUniform(data.getArrayRef());
}

/// Returns the first of `users` in `block`, a part of a loop, unless a barrier
/// lies between the last of one iteration and the first of the next.
Operation *Planner::findMissingBarrier(Block *block,
                                       ArrayRef<Operation *> users) {
  if (users.empty())
    return nullptr;
  auto ops = llvm::map_to_vector(users, [&](Operation *user) {
    return block->findAncestorOpInBlock(*user);
  });
  auto [firstUser, lastUser] =
      std::minmax_element(ops.begin(), ops.end(), [](auto *lhs, auto *rhs) {
        return lhs->isBeforeInBlock(rhs);
      });
  auto &[first, last] = barriers[block];
  if ((first && !(*firstUser)->isBeforeInBlock(first)) ||
      (last && (*lastUser)->isBeforeInBlock(last)))
    return nullptr;
  return first = *firstUser;
}

OrRefusal<Placement> Planner::plan(Operation *allocation) {
  if (!uniformity.isReachedByAll(allocation))
    return Refusal(allocation, "the allocation may be made per thread, as not "
                               "all threads are known to reach it together");
  if (std::optional<Refusal> refusal = checkType(allocation))
    return std::move(*refusal);

  bool isInLoop = isInLoopOfKernel(allocation);
  bool losesAlignment =
      countsOnExtraAlignment(allocation) && !kernel.canAlignAttributions();
  Placement placement{kernel, allocation};
  SmallVector<Operation *> users;
  DenseSet<Value> startAlike = {allocation->getResult(0)};
  for (Value view : collectViews(allocation->getResult(0))) {
    if (startAlike.contains(getViewedMemRef(view)) && keepsStart(view))
      startAlike.insert(view);
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      StringRef name = user->getName().getStringRef();
      if (isEscapingUse(use) && (isInLoop || freesUnknownBuffer))
        return Refusal(allocation,
                       Twine(isInLoop ? "the buffer may outlive its iteration"
                                      : "the buffer may be freed under "
                                        "another name") +
                           ", through '" + name + "'");
      if (startAlike.contains(view) && writesOwnDataToSamePlace(use))
        return Refusal(allocation,
                       "the allocation is made per thread: with '" + name +
                           "', each may write its own data to the same place");
      if (losesAlignment && countsOnExtraAlignment(user))
        return Refusal(allocation, "'" + name +
                                       "' counts on an alignment that a "
                                       "gpu.launch cannot give its LDS");
      if (isa<memref::DeallocOp>(user))
        placement.deallocations.push_back(user);
      else if (!isViewUse(use))
        users.push_back(user);
    }
  }
  if (isInLoop)
    placement.needsBarrier = findMissingBarrier(allocation->getBlock(), users);
  return placement;
}

static void place(RewriterBase &rewriter, const Placement &placement) {
  Operation *allocation = placement.allocation;
  if (placement.needsBarrier) {
    rewriter.setInsertionPoint(placement.needsBarrier);
    gpu::BarrierOp::create(rewriter, allocation->getLoc());
  }
  for (Operation *deallocation : placement.deallocations)
    rewriter.eraseOp(deallocation);
  rewriter.replaceOp(allocation,
                     placement.kernel.addWorkgroupAttribution(
                         rewriter, getAllocatedType(allocation),
                         allocation->getLoc(), getStatedAlignment(allocation)));
}

RewriteResult transform_ext::placeLDS(RewriterBase &rewriter,
                                      ArrayRef<Operation *> targetOps,
                                      const ChipOptions &options) {
  Targets targets(targetOps);
  Buffers buffers(targets);
  SmallVector<Refusal> refusals, overLimit;
  auto allocations = groupByKernel(targets, isLDSAllocation, refusals);

  SmallVector<Placement> placements;
  for (Kernel kernel : Kernel::getAll(targets)) {
    LDSUsage usage(kernel);
    std::optional<Planner> planner;
    for (Operation *allocation : allocations[kernel.getOp()]) {
      if (!planner)
        planner.emplace(kernel, buffers);
      OrRefusal<Placement> placement = planner->plan(allocation);
      if (!placement) {
        refusals.push_back(placement.takeRefusal());
        continue;
      }
      usage.add(getAllocatedType(allocation),
                kernel.canAlignAttributions() ? getStatedAlignment(allocation)
                                              : std::nullopt);
      placements.push_back(std::move(*placement));
    }
    if (auto refusal = usage.checkFits(options.chip, kernel.getOp()))
      overLimit.push_back(std::move(*refusal));
  }

  // No part of a kernel that cannot be launched is worth rewriting.
  RewriteOptions strictness{options.requireAll || !overLimit.empty()};
  return commit("place_lds", strictness,
                llvm::to_vector(llvm::concat<Refusal>(overLimit, refusals)),
                [&] {
                  OpBuilder::InsertionGuard guard(rewriter);
                  SmallVector<Operation *> kernels;
                  for (const Placement &placement : placements) {
                    place(rewriter, placement);
                    kernels.push_back(placement.kernel.getOp());
                  }
                  kernels.erase(llvm::unique(kernels), kernels.end());
                  return kernels;
                });
}

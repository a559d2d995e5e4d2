//===- Match.cpp - Whether a loop's copies can run early ------------------===//

#include "Plan.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// Twice this still fits an index that is lowered to 32 bits.
static constexpr int64_t kMaxStep = (int64_t(1) << 30) - 1;

namespace {
class Matcher {
public:
  Matcher(scf::ForOp loop, Kernel kernel, KernelMemory &memory)
      : plan{kernel, loop}, body(loop.getBody()), memory(memory) {}

  OrRefusal<DoubleBufferPlan> run(const Uniformity &uniformity,
                                  DenseSet<Value> &filled);

private:
  std::optional<Refusal> collectCopies(const Uniformity &uniformity);
  std::optional<Refusal> collectAddressOps(LDSCopy copy);
  bool readsWhatLoopWrites(Operation *op);
  bool isFresh(Value buffer) const;
  bool hasBarrierBetweenIterations() const;
  OrRefusal<Operation *> findFirstUser(Value buffer, ArrayRef<LDSCopy> fills);

  DoubleBufferPlan plan;
  Block *body;
  KernelMemory &memory;

  SmallVector<LDSCopy> copies;
  /// What the ops of the loop other than the copies write.
  BufferSet written;
  DenseSet<Operation *> addressOps;
  /// The values that lead to the copies and depend on the induction variable.
  DenseSet<Value> varying;
  /// The last op of the body to use one of the buffers.
  Operation *lastUser = nullptr;
};
} // namespace

static bool isWrite(OpOperand &use) {
  bool writes = false;
  KernelMemory::forEachAccess(use.getOwner(), [&](Value memref, bool isWrite) {
    writes |= isWrite && memref == use.get();
  });
  return writes;
}

/// Returns true if each iteration allocates `buffer` anew, and alike.
bool Matcher::isFresh(Value buffer) const {
  Operation *op = buffer.getDefiningOp();
  return op && op->getBlock() == body && isLDSAllocation(op) &&
         op->getNumOperands() == 0;
}

std::optional<Refusal> Matcher::collectCopies(const Uniformity &uniformity) {
  walkInPayloadOrder(plan.loop, [&](Operation *op) {
    if (std::optional<LDSCopy> copy = LDSCopy::get(op))
      return copies.push_back(*copy);
    KernelMemory::forEachAccess(op, [&](Value memref, bool isWrite) {
      if (isWrite)
        written.insert(memory.getBuffer(memref));
    });
  });

  for (LDSCopy copy : copies) {
    Operation *op = copy.getOp();
    if (std::optional<Refusal> refusal = copy.checkCollective(uniformity))
      return refusal;
    Value buffer = memory.getRoot(copy.getDestination());
    if (!isFresh(buffer) && !plan.kernel.isWorkgroupAttribution(buffer))
      return Refusal(op, "the tile is neither in a workgroup attribution nor "
                         "in a static allocation of the loop's body");
    if (readsWhatLoopWrites(op) ||
        isInLDS(memory.getRoot(copy.getSource()).getType()))
      return Refusal(op, "the loop may write to the source of the copy");
    if (std::optional<Refusal> refusal = collectAddressOps(copy))
      return refusal;
  }
  return std::nullopt;
}

bool Matcher::readsWhatLoopWrites(Operation *op) {
  bool clashes = false;
  KernelMemory::forEachAccess(op, [&](Value memref, bool isWrite) {
    clashes |= !isWrite && written.overlaps(memory.getBuffer(memref));
  });
  return clashes;
}

/// The operands of `copy` are uniform, so the ops that compute them have no
/// effect but to read memory that the kernel does not write.
std::optional<Refusal> Matcher::collectAddressOps(LDSCopy copy) {
  Value buffer = memory.getRoot(copy.getDestination());
  SmallVector<Value> pending(copy.getOp()->getOperands());
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (value.getParentBlock() != body || value == buffer ||
        value == plan.loop.getInductionVar())
      continue;
    Operation *op = value.getDefiningOp();
    if (!op)
      return Refusal(copy.getOp(), "the copy depends on a value that the "
                                   "previous iteration yields");
    if (op->getNumRegions() > 0 || isLDSAllocation(op))
      return Refusal(copy.getOp(),
                     "the copy depends on '" + op->getName().getStringRef() +
                         "', which cannot run an iteration early");
    if (addressOps.insert(op).second)
      llvm::append_range(pending, op->getOperands());
  }
  return std::nullopt;
}

/// Checks that an iteration sees nothing in `buffer` that an earlier one put
/// there, and returns the first op of the body to use what `fills` copy in,
/// if any.
OrRefusal<Operation *> Matcher::findFirstUser(Value buffer,
                                              ArrayRef<LDSCopy> fills) {
  // An old value cannot show if each use stays within the last copy's tile, or
  // if the buffer is only ever written in the same places.
  Operation *lastFill = fills.back().getOp();
  DenseSet<Value> withinTile(llvm::from_range,
                             collectViews(fills.back().getDestination()));
  bool staysWithinTile = true;
  bool isWrittenInSamePlaces = llvm::none_of(fills, [&](LDSCopy fill) {
    return varying.contains(fill.getDestination());
  });

  Operation *firstUser = nullptr;
  for (Value view : collectViews(buffer)) {
    if (view.getDefiningOp<memref::ReinterpretCastOp>())
      staysWithinTile = false;
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      if (isViewUse(use) || isa<memref::DimOp, memref::RankOp>(user))
        continue;
      StringRef name = user->getName().getStringRef();
      Operation *inBody = body->findAncestorOpInBlock(*user);
      if (!inBody)
        return Refusal(lastFill, "the tile's buffer is also used outside the "
                                 "loop, by '" +
                                     name + "'");
      if (isa<memref::DeallocOp>(user)) {
        plan.deallocations.emplace_back(user, buffer);
        continue;
      }
      if (lastUser->isBeforeInBlock(inBody))
        lastUser = inBody;
      if (LDSCopy::get(user))
        continue;
      if (isEscapingUse(use))
        return Refusal(lastFill,
                       "the tile's buffer escapes through '" + name + "'");
      if (inBody->isBeforeInBlock(lastFill))
        return Refusal(lastFill, "the tile's buffer is used before the copy, "
                                 "by '" +
                                     name + "'");
      staysWithinTile &= withinTile.contains(view);
      isWrittenInSamePlaces &= !isWrite(use);
      if (!firstUser || inBody->isBeforeInBlock(firstUser))
        firstUser = inBody;
    }
  }
  if (!isFresh(buffer) && !staysWithinTile && !isWrittenInSamePlaces)
    return Refusal(lastFill, "an iteration may read what an earlier one left "
                             "in the tile's buffer");
  return firstUser;
}

bool Matcher::hasBarrierBetweenIterations() const {
  return llvm::any_of(*body, [&](Operation &op) {
    return isLDSBarrier(&op) && (op.isBeforeInBlock(copies.front().getOp()) ||
                                 lastUser->isBeforeInBlock(&op));
  });
}

OrRefusal<DoubleBufferPlan> Matcher::run(const Uniformity &uniformity,
                                         DenseSet<Value> &filled) {
  if (std::optional<Refusal> refusal = collectCopies(uniformity))
    return std::move(*refusal);

  plan.addressOps = sortInPayloadOrder(llvm::to_vector(addressOps));
  varying.insert(plan.loop.getInductionVar());
  for (Operation *op : plan.addressOps)
    if (llvm::any_of(op->getOperands(),
                     [&](Value operand) { return varying.contains(operand); }))
      varying.insert_range(op->getResults());

  auto getBuffer = [&](LDSCopy copy) {
    return memory.getRoot(copy.getDestination());
  };
  DenseMap<Value, SmallVector<LDSCopy, 1>> fills;
  for (LDSCopy copy : copies) {
    plan.buffers.insert(getBuffer(copy));
    fills[getBuffer(copy)].push_back(copy);
    plan.needsBarrierBefore |= memory.mayBeWritten(copy.getSource());
  }
  plan.needsBarrierBefore |= isInLoopOfKernel(plan.loop);

  DenseMap<Value, Operation *> firstUsers;
  lastUser = copies.back().getOp();
  for (Value buffer : plan.buffers) {
    if (!filled.insert(buffer).second)
      return Refusal(fills[buffer].front().getOp(),
                     "the tile's buffer is also filled by an earlier loop");
    OrRefusal<Operation *> user = findFirstUser(buffer, fills[buffer]);
    if (!user)
      return user.takeRefusal();
    firstUsers[buffer] = *user;
  }
  for (LDSCopy copy : copies)
    plan.prefetches.push_back({copy, firstUsers[getBuffer(copy)]});
  plan.needsBarrierWithin =
      llvm::any_of(plan.buffers, [&](Value value) { return isFresh(value); }) &&
      !hasBarrierBetweenIterations();
  return std::move(plan);
}

DoubleBufferPlanner::DoubleBufferPlanner(Kernel kernel, Buffers &buffers)
    : kernel(kernel), memory(kernel, buffers), uniformity(kernel, memory) {
  walkInPayloadOrder(kernel.getOp(), [&](Operation *copy) {
    if (!LDSCopy::get(copy))
      return;
    Operation *op = copy->getParentOp();
    while (op != kernel.getOp() &&
           nestedCopies.try_emplace(op->getParentOp(), copy).second)
      op = op->getParentOp();
  });
}

OrRefusal<DoubleBufferPlan> DoubleBufferPlanner::plan(Operation *loop) {
  auto forOp = dyn_cast<scf::ForOp>(loop);
  if (!forOp || !forOp.getInductionVar().getType().isIndex())
    return Refusal(loop, "the loop is not an scf.for over 'index'");
  if (getConstantIntValue(forOp.getStep()).value_or(0) > kMaxStep)
    return Refusal(loop, "the loop's step is too large to double");
  // It is all or none, as waiting for one copy waits for the earlier ones too.
  if (Operation *copy = nestedCopies.lookup(loop))
    return Refusal(copy, "the copy is under a condition or in an inner loop, "
                         "so it cannot be made an iteration early");
  return Matcher(forOp, kernel, memory).run(uniformity, filled);
}

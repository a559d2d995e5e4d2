//===- Buffers.cpp - The uses of each buffer ------------------------------===//

#include "Buffers.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

static bool isMemRef(Type type) { return isa<BaseMemRefType>(type); }
static bool isTensor(Type type) { return isa<TensorType>(type); }

bool raising::hasUndeclaredEffects(Operation *op) {
  return !isa<MemoryEffectOpInterface>(op) &&
         !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

Site Buffers::getSite(Operation *op, Value memref, bool isWrite) {
  Surroundings place = nesting.get(op->getBlock());
  bool isInLoop = place.outerLoop;
  return {op,       memref,   origins.add(memref, place.function),
          position, isInLoop, isWrite};
}

void Buffers::addAccess(Operation *op, const Access &access, bool isCandidate) {
  Site site = getSite(op, access.memref, bool(access.stored));
  site.isVector = bool(access.vector);
  site.isAffine = bool(access.map);
  site.isCandidate = isCandidate;
  accesses.push_back(site);
  if (access.stored && isMemRef(access.stored.getType()))
    escapingMembers.push_back(getSite(op, access.stored, false).member);
}

void Buffers::addOtherOp(Operation *op) {
  bool usesMemRef = llvm::any_of(op->getOperandTypes(), isMemRef);
  if (!usesMemRef && !op->getNumRegions() && !isa<CallOpInterface>(op))
    return;
  Surroundings place = nesting.get(op->getBlock());
  if (!place.outerLoop)
    ++position;
  else if (isa<CallOpInterface>(op))
    callingNests.insert(position);
  origins.addCallGraphOp(op, place.function);
  if (!usesMemRef)
    return;

  bool isOpaque = hasUndeclaredEffects(op);
  for (Value operand : op->getOperands()) {
    if (!isMemRef(operand.getType()))
      continue;
    bool isWrite = isOpaque || hasEffect<MemoryEffects::Write>(op, operand);
    if (isOpaque)
      opaqueUses.push_back(others.size());
    if (isWrite || hasEffect<MemoryEffects::Read>(op, operand))
      others.push_back(getSite(op, operand, isWrite));
    // What an op makes of a memref can become a memref again, unless it is one,
    // which `origins` follows, or is a size.
    if (isOpaque || (!llvm::all_of(op->getResultTypes(), isMemRef) &&
                     !isa<memref::DimOp>(op) && isMemoryEffectFree(op)))
      escapingMembers.push_back(getSite(op, operand, false).member);
  }
}

/// One-Shot Bufferize does not know that an affine loop repeats. It would let
/// one iteration overwrite a tensor that the next one reads.
void Buffers::addTensorUses(Operation *op) {
  if (llvm::none_of(op->getOperandTypes(), isTensor) ||
      (isMemoryEffectFree(op) &&
       llvm::none_of(op->getResultTypes(),
                     llvm::IsaPred<TensorType, BaseMemRefType>)))
    return;
  Operation *function = nesting.get(op->getBlock()).function;
  do
    op = op->getParentOp();
  while (op && op != function && tensorLoops.insert(op).second);
}

const char *Buffers::getObjection(Operation *op) const {
  if (llvm::any_of(op->getResultTypes(), isTensor))
    return "an affine op that yields a tensor cannot be bufferized";
  if (isa<scf::IfOp>(op))
    return nullptr;
  if (tensorLoops.contains(op))
    return "the loop computes on tensors, which One-Shot Bufferize would "
           "overwrite too early in an affine loop";
  if (pinnedLoops.contains(op))
    return "the loop holds affine accesses to a written buffer that other "
           "memrefs or calls may reach";
  return nullptr;
}

void Buffers::group() {
  origins.followCalls();
  buffers.resize(origins.size());
  for (const Site &site : accesses) {
    Buffer &buffer = getBuffer(site.member);
    if (!buffer.memref) {
      buffer.memref = site.memref;
      buffer.function = nesting.get(site.op->getBlock()).function;
    }
    buffer.accesses.push_back(&site);
    buffer.hasSeveralMemRefs |= site.memref != buffer.memref;
    buffer.hasVectors |= site.isVector;
    buffer.isWritten |= site.isWrite;
    if (!site.isAffine && !site.isCandidate)
      strays.push_back(&site);
  }
  for (const Site &site : others) {
    Buffer &buffer = getBuffer(site.member);
    buffer.others.push_back(&site);
    strays.push_back(&site);
    buffer.isWritten |= site.isWrite;
  }
  for (unsigned use : opaqueUses)
    if (const Site &site = others[use]; site.isInLoop)
      getBuffer(site.member).opaqueNests.insert(site.position);
  for (unsigned member : escapingMembers)
    getBuffer(member).escapes = true;

  findMeetingsWithUnknown();
  for (const Buffer &buffer : buffers)
    pinLoops(buffer);
}

/// A memref of unknown origin may be any buffer but a private allocation.
void Buffers::findMeetingsWithUnknown() {
  struct Census {
    /// The number of buffers by whether they are unknown, and written.
    unsigned counts[2][2] = {};
  };
  auto forEachExposed = [&](auto visit) {
    for (auto [leader, buffer] : llvm::enumerate(buffers)) {
      const BufferOrigin &origin = origins.getOrigin(leader);
      if (buffer.memref && (buffer.escapes || origin.hasUnknown ||
                            origin.hasArgument || !origin.globals.empty()))
        visit(buffer, origin.hasUnknown);
    }
  };
  DenseMap<Operation *, Census> functions;
  forEachExposed([&](Buffer &buffer, bool isUnknown) {
    ++functions[buffer.function].counts[isUnknown][buffer.isWritten];
  });
  forEachExposed([&](Buffer &buffer, bool isUnknown) {
    Census rest = functions[buffer.function];
    --rest.counts[isUnknown][buffer.isWritten];
    for (bool unknown : {false, true})
      for (bool written : {false, true})
        buffer.meetsUnknown |= rest.counts[unknown][written] &&
                               (unknown || isUnknown) &&
                               (written || buffer.isWritten);
  });
}

bool raising::mayMove(Value memref) {
  Operation *op = memref.getDefiningOp();
  return !op || !(isa<memref::GetGlobalOp>(op) ||
                  hasEffect<MemoryEffects::Allocate>(op, memref));
}

void Buffers::pinLoops(const Buffer &buffer) {
  for (const Site *site : buffer.accesses) {
    if (!site->isAffine)
      continue;
    Operation *loop = nullptr;
    if (buffer.meetsUnknown || (buffer.isWritten && buffer.hasSeveralMemRefs) ||
        (site->isInLoop && buffer.opaqueNests.contains(site->position)))
      loop = site->op->getParentOp();
    else if (buffer.isWritten && mayMove(site->memref))
      loop = Value(site->memref).getParentBlock()->getParentOp();
    while (loop && loop != buffer.function && pinnedLoops.insert(loop).second)
      loop = loop->getParentOp();
  }
}

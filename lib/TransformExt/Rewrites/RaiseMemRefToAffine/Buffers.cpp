//===- Buffers.cpp - Memrefs that may be one buffer -----------------------===//

#include "Buffers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

static constexpr StringLiteral kOpaqueNest =
    "a call or another op with unknown effects in the same loop nest may "
    "change this buffer";

static bool isMemRef(Type type) { return isa<BaseMemRefType>(type); }

bool raising::hasUndeclaredEffects(Operation *op) {
  return !isa<MemoryEffectOpInterface>(op) &&
         !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

//===----------------------------------------------------------------------===//
// Collecting the uses
//===----------------------------------------------------------------------===//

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
  }
  for (const Site &site : others) {
    Buffer &buffer = getBuffer(site.member);
    buffer.others.push_back(&site);
    buffer.isWritten |= site.isWrite;
  }
  for (unsigned use : opaqueUses)
    if (const Site &site = others[use]; site.isInLoop)
      getBuffer(site.member).opaqueNests.insert(site.position);
  // Any callee can reach a global.
  for (const Site &site : accesses) {
    unsigned leader = origins.getLeader(site.member);
    if (site.isInLoop && callingNests.contains(site.position) &&
        !origins.getOrigin(leader).globals.empty())
      buffers[leader].opaqueNests.insert(site.position);
  }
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

/// Returns true if `memref` may be another part of a buffer each time that it
/// is defined.
static bool mayMove(Value memref) {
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

//===----------------------------------------------------------------------===//
// Deciding
//===----------------------------------------------------------------------===//

/// Affine passes leave a loop alone if it holds one that is not affine, so only
/// the closest loop around the definition matters.
bool Buffers::changesInAffineLoop(Value memref) {
  Block *block = memref.getParentBlock();
  Operation *parent = block->getParentOp();
  if (!nesting.get(block).outerLoop || !mayMove(memref))
    return false;
  return isa<affine::AffineForOp, affine::AffineParallelOp, affine::AffineIfOp,
             scf::IfOp>(parent) ||
         planner.getAnalysis().isAssumedAffine(parent);
}

/// Returns true if `global` can serve all the accesses after it in `function`.
static bool canServeFunction(memref::GetGlobalOp global, Surroundings place) {
  Operation *top = place.isTopLevel ? global : place.anchor;
  return top && top->getParentOp() == place.function &&
         top->getBlock()->isEntryBlock() &&
         isa<FunctionOpInterface>(place.function);
}

/// Sets the buffer's root, or returns why its accesses have no common one.
std::string Buffers::moveToRoot(Buffer &buffer) {
  Value root = planner.getRoot(buffer.memref);
  auto global = root.getDefiningOp<memref::GetGlobalOp>();
  if (global && !canServeFunction(global, nesting.get(global->getBlock())))
    global = nullptr;
  auto isRoot = [&](Value memref) {
    auto other = memref.getDefiningOp<memref::GetGlobalOp>();
    return memref == root ||
           (global && other && other.getNameAttr() == global.getNameAttr());
  };
  if (changesInAffineLoop(root))
    return "they have no common root";

  for (const Site *site : buffer.accesses) {
    if (site->memref == root)
      continue;
    if (!isRoot(planner.getRoot(site->memref)))
      return "they have no common root";
    if (!site->isCandidate)
      return "an access outside the target, or an affine one, uses a view";
    OrRefusal<Forms> forms =
        planner.matchAccess(site->op, *Access::get(site->op), /*onRoot=*/true);
    if (!forms)
      return "on their common root, " + forms.getRefusal().reason;
    if (site->isInLoop && buffer.opaqueNests.contains(site->position))
      return kOpaqueNest.str();
  }
  buffer.root = root;
  return "";
}

/// Returns true if an op that is no access uses another memref than `memref`
/// in or between the loops, where fusion would not see it.
static bool hasHiddenUse(ArrayRef<const Site *> accesses,
                         ArrayRef<const Site *> others, Value memref) {
  if (others.empty())
    return false;
  auto isInLoop = [](const Site *site) { return site->isInLoop; };
  const auto *first = llvm::find_if(accesses, isInLoop);
  if (first == accesses.end())
    return false;
  const Site *last = *llvm::find_if(llvm::reverse(accesses), isInLoop);
  return llvm::any_of(others, [&](const Site *site) {
    return site->memref != memref && site->position >= (*first)->position &&
           site->position <= last->position;
  });
}

void Buffers::decide(Buffer &buffer, const BufferOrigin &origin) {
  if (buffer.meetsUnknown) {
    buffer.objection = "a memref of unknown origin may be the same buffer as "
                       "another, and one of them is written";
    return;
  }
  if (!buffer.isWritten)
    return;

  if (buffer.hasSeveralMemRefs || changesInAffineLoop(buffer.memref)) {
    if (std::string reason = moveToRoot(buffer); !reason.empty()) {
      buffer.objection =
          origin.isPassedTwice
              ? "a caller passes this written buffer twice"
              : "several memrefs may be this written buffer, and " + reason;
      return;
    }
  }
  if (hasHiddenUse(buffer.accesses, buffer.others,
                   buffer.root ? buffer.root : buffer.memref)) {
    buffer.objection = "an op in or between the loops uses this written buffer "
                       "through another memref";
    return;
  }

  if (!buffer.hasVectors)
    return;
  buffer.vectorObjection = findVectorHazard(
      planner, buffer.accesses, bool(buffer.root), origin.hasAllocation);
  // Vectors that stay keep the views that they use, and vectors that are affine
  // already endanger the scalars too.
  auto endangersRest = [&](const Site *site) {
    return site->isVector &&
           (site->isAffine || (buffer.root && site->memref != buffer.root));
  };
  if (buffer.vectorObjection && llvm::any_of(buffer.accesses, endangersRest))
    buffer.objection = buffer.vectorObjection;
}

void Buffers::decide() {
  for (auto [leader, buffer] : llvm::enumerate(buffers))
    if (buffer.memref)
      decide(buffer, origins.getOrigin(leader));
}

OrRefusal<Step> Buffers::plan(const Site &site) {
  const Buffer &buffer = getBuffer(site.member);
  if (!buffer.objection.empty())
    return Refusal(site.op, buffer.objection);
  if (site.isVector && buffer.vectorObjection)
    return Refusal(site.op, buffer.vectorObjection);
  if (site.isInLoop && buffer.opaqueNests.contains(site.position))
    return Refusal(site.op, kOpaqueNest);
  return planner.planAccess(site.op, *Access::get(site.op), buffer.root);
}

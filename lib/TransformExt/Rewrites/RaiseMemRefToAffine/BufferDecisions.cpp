//===- BufferDecisions.cpp - Which accesses to a buffer may be raised -----===//

#include "Buffers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

static constexpr StringLiteral kOpaqueNest =
    "a call or another op with unknown effects in the same loop nest may "
    "change this buffer";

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

static bool usesVariableOf(AffineForm form, Operation *loop) {
  return llvm::any_of(form.terms, [&](Term term) {
    if (term.atom->kind == Atom::Dim)
      return cast<BlockArgument>(term.atom->value).getOwner()->getParentOp() ==
             loop;
    return !term.atom->value &&
           llvm::any_of(term.atom->operands, [&](AffineForm operand) {
             return usesVariableOf(operand, loop);
           });
  });
}

/// Returns true if code motion could take `site` out of one of its loops.
bool Buffers::isInvariantInSomeLoop(const Site &site, Operation *function) {
  Forms indices =
      *planner.getIndices(site.op, *Access::get(site.op), /*onRoot=*/false);
  for (Operation *op = site.op->getParentOp(); op != function;
       op = op->getParentOp())
    if (isa<LoopLikeOpInterface>(op) &&
        llvm::none_of(indices, [&](AffineForm index) {
          return usesVariableOf(index, op);
        }))
      return true;
  return false;
}

void Buffers::decide(Buffer &buffer, const BufferOrigin &origin) {
  // Any callee can reach a global, but most calls in loops only print or
  // compute.
  if (!origin.globals.empty())
    for (const Site *site : buffer.accesses)
      if (site->isInLoop && callingNests.contains(site->position) &&
          isInvariantInSomeLoop(*site, buffer.function))
        buffer.opaqueNests.insert(site->position);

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

OrRefusal<Step> Buffers::tryToPlan(const Site &site) {
  const Buffer &buffer = getBuffer(site.member);
  if (!buffer.objection.empty())
    return Refusal(site.op, buffer.objection);
  if (site.isVector && buffer.vectorObjection)
    return Refusal(site.op, buffer.vectorObjection);
  if (site.isInLoop && buffer.opaqueNests.contains(site.position))
    return Refusal(site.op, kOpaqueNest);
  return planner.planAccess(site.op, *Access::get(site.op), buffer.root);
}

OrRefusal<Step> Buffers::plan(const Site &site) {
  OrRefusal<Step> step = tryToPlan(site);
  if (!step)
    strays.push_back(&site);
  return step;
}

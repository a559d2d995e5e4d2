//===- FusionLinks.cpp - Keeping fusion away from accesses that stay ------===//
//
// Loop fusion runs slices of an `affine.for` inside a later one in its block,
// if an affine store in the first and an affine load in the second link them.
// It picks the slices from affine accesses alone. Any other use of a written
// buffer, a stray, may thus be repeated, dropped or reordered.
//
// Linked loops form a cluster, which may become one loop. A stray is safe if
// its cluster does not write the buffer. It is also safe in the cluster's only
// consumer, which is never sliced, unless it depends on an earlier loop. A loop
// with any other stray is taken out of its cluster: its links stay unraised.
//
// Fusion also joins loops that load from one buffer and seem independent. They
// may not be if a stray's buffer has aliases, so there those loads stay too.
//
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

/// A link that stays is a stray to other loops. After this many rounds, all the
/// links of an unsettled block stay, so a long chain takes no quadratic time.
static constexpr unsigned kMaxRounds = 16;

namespace {
/// The uses of buffers in the fusible loops of one block.
struct Siblings {
  struct Use {
    const Site *site;
    unsigned buffer;
    /// Counts up in payload order.
    unsigned loop;
  };
  SmallVector<Use, 0> uses;
  DenseMap<Operation *, unsigned> numbers;
};

/// The first and the last of some loops.
struct Span {
  void add(unsigned loop) {
    first = std::min(first, loop);
    last = std::max(last, loop);
  }
  bool isEmpty() const { return first > last; }

  unsigned first = std::numeric_limits<unsigned>::max(), last = 0;
};

struct Spans {
  void add(const Siblings::Use &use) {
    (use.site->isWrite ? writes : reads).add(use.loop);
  }

  Span reads, writes;
};
} // namespace

/// Returns true if `use` is a link, given the affine uses of its buffer.
static bool isLink(const Siblings::Use &use, Spans affine) {
  return use.site->isWrite ? use.loop < affine.reads.last
                           : use.loop > affine.writes.first;
}

/// Returns the accesses that tie the loops with an unsafe stray to the others.
/// With `takeAll`, each loop counts as one of those.
static SmallVector<const Site *>
findUnsafeLinks(const Siblings &block, const DenseSet<const Site *> &strays,
                function_ref<bool(unsigned)> hasAliases, bool takeAll) {
  auto isStray = [&](const Siblings::Use &use) {
    return strays.contains(use.site);
  };
  auto affineUses = llvm::make_filter_range(block.uses, std::not_fn(isStray));
  DenseMap<unsigned, Spans> affine;
  for (const Siblings::Use &use : affineUses)
    affine[use.buffer].add(use);

  llvm::IntEqClasses clusters(block.numbers.size());
  llvm::BitVector isConsumer(block.numbers.size());
  for (const Siblings::Use &use : affineUses) {
    if (Spans spans = affine.at(use.buffer); isLink(use, spans)) {
      clusters.join(use.loop, spans.writes.first);
      if (!use.site->isWrite)
        isConsumer.set(use.loop);
    }
  }
  clusters.compress();

  SmallVector<unsigned> numConsumers(clusters.getNumClasses());
  for (unsigned loop : isConsumer.set_bits())
    ++numConsumers[clusters[loop]];
  DenseMap<std::pair<unsigned, unsigned>, Spans> all;
  for (const Siblings::Use &use : block.uses)
    all[{clusters[use.loop], use.buffer}].add(use);

  llvm::BitVector isUnsafe(block.numbers.size());
  llvm::BitVector mustNotMove(block.numbers.size(), takeAll);
  for (const Siblings::Use &use :
       llvm::make_filter_range(block.uses, isStray)) {
    Spans spans = all.at({clusters[use.loop], use.buffer});
    bool isSliced =
        !isConsumer[use.loop] || numConsumers[clusters[use.loop]] > 1;
    if (hasAliases(use.buffer))
      mustNotMove.set(use.loop);
    else if ((isSliced && !spans.writes.isEmpty()) ||
             spans.writes.first < use.loop ||
             (use.site->isWrite && spans.reads.first < use.loop))
      isUnsafe.set(use.loop);
  }
  isUnsafe |= mustNotMove;

  SmallVector<const Site *> unsafe;
  for (const Siblings::Use &use : affineUses) {
    Spans spans = affine.at(use.buffer);
    bool isShared = !use.site->isWrite && spans.reads.first < spans.reads.last;
    if ((isUnsafe[use.loop] && isLink(use, spans)) ||
        (mustNotMove[use.loop] && isShared))
      unsafe.push_back(use.site);
  }
  return unsafe;
}

/// Visits the loops around `site` that fusion may slice, as far as they share
/// its buffer with their siblings.
void Buffers::forEachFusibleLoop(const Site &site,
                                 function_ref<void(Operation *)> visit) {
  if (!site.isInLoop)
    return;
  Operation *end = nesting.get(site.op->getBlock()).outerLoop->getParentOp();
  Operation *source = site.memref.getDefiningOp();
  Operation *owner =
      source && hasEffect<MemoryEffects::Allocate>(source, site.memref)
          ? source->getParentOp()
          : nullptr;
  for (Operation *op = site.op->getParentOp(); op != end && op != owner;
       op = op->getParentOp())
    if (!op->getNumResults() &&
        (isa<affine::AffineForOp>(op) ||
         (isa<scf::ForOp>(op) && planner.getAnalysis().isAssumedAffine(op))))
      visit(op);
}

DenseSet<Operation *> Buffers::findFusionLinks() {
  bool isExposed = false;
  for (const Site *site : strays)
    if (const Buffer &buffer = getBuffer(site->member);
        !isExposed && (buffer.isWritten || buffer.meetsUnknown))
      forEachFusibleLoop(*site, [&](Operation *) { isExposed = true; });
  if (!isExposed)
    return {};

  // Accesses come in payload order. A loop without one has no link.
  llvm::MapVector<Block *, Siblings> blocks;
  for (const Site &site : accesses)
    forEachFusibleLoop(site, [&](Operation *loop) {
      Siblings &block = blocks[loop->getBlock()];
      auto entry = block.numbers.try_emplace(loop, block.numbers.size()).first;
      block.uses.push_back(
          {&site, origins.getLeader(site.member), entry->second});
    });
  blocks.remove_if([](auto &entry) { return entry.second.numbers.size() < 2; });
  for (const Site &site : others)
    forEachFusibleLoop(site, [&](Operation *loop) {
      auto *entry = blocks.find(loop->getBlock());
      if (entry != blocks.end() && entry->second.numbers.contains(loop))
        entry->second.uses.push_back({&site, origins.getLeader(site.member),
                                      entry->second.numbers.at(loop)});
    });

  DenseSet<const Site *> staying(llvm::from_range, strays);
  DenseSet<Operation *> links;
  auto keep = [&](const Site *site) {
    if (site->isCandidate && staying.insert(site).second)
      links.insert(site->op);
  };
  auto hasAliases = [&](unsigned buffer) {
    return !buffers[buffer].objection.empty();
  };
  for (unsigned round = 0, known = -1; known != links.size(); ++round) {
    known = links.size();
    for (const Siblings &block : llvm::make_second_range(blocks)) {
      SmallVector<const Site *> unsafe =
          findUnsafeLinks(block, staying, hasAliases, /*takeAll=*/false);
      if (!unsafe.empty() && round >= kMaxRounds)
        unsafe = findUnsafeLinks(block, staying, hasAliases, /*takeAll=*/true);
      for (const Site *link : unsafe) {
        keep(link);
        // The accesses through views move to their root together or not at all.
        Buffer &buffer = getBuffer(link->member);
        if (buffer.root && link->memref != buffer.root &&
            buffer.objection.empty()) {
          buffer.objection = kFusionLink;
          llvm::for_each(buffer.accesses, keep);
        }
      }
    }
  }
  return links;
}

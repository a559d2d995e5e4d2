//===- Buffers.h - What keeps later affine passes right ---------*- C++ -*-===//
//
// An affine access promises more than its indices. MLIR's affine passes take
// two memref values to be two buffers, one value to be the same buffer in each
// iteration, a vector access to touch one element, and a call in a loop to
// touch nothing. Fusion overlooks all that is not affine in the loops it joins.
// An access is raised only where all of that is harmless.
//
//===----------------------------------------------------------------------===//

#ifndef LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_BUFFERS_H
#define LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_BUFFERS_H

#include "Planner.h"
#include "TransformExt/Analysis/BufferOrigins.h"

#include <vector>

namespace mlir::transform_ext::raising {

inline constexpr StringLiteral kFusionLink =
    "loop fusion would join loops through this buffer, and overlook an access "
    "in them that is not affine";

/// An op that touches a buffer.
struct Site {
  Operation *op;
  Value memref;
  /// The member of `BufferOrigins` for `memref`.
  unsigned member;
  /// Counts up in payload order. All the ops of a loop nest share one.
  unsigned position;
  bool isInLoop;
  bool isWrite;
  // For an `Access` alone.
  bool isVector = false;
  bool isAffine = false;
  bool isCandidate = false;
};

/// The uses of the buffers in whole functions.
class Buffers {
public:
  Buffers(Nesting &nesting, Planner &planner)
      : nesting(nesting), planner(planner) {}

  /// Notes each op of the functions, in payload order.
  void addAccess(Operation *op, const Access &access, bool isCandidate);
  void addOtherOp(Operation *op);
  /// Notes an op of any kind, where loops are to be raised.
  void addTensorUses(Operation *op);
  /// Groups the uses by buffer, once all are noted.
  void group();

  /// Returns why the loop or condition `op` must stay, whatever its bounds, or
  /// null.
  const char *getObjection(Operation *op) const;

  /// Decides how to treat each buffer, once the loops are planned.
  void decide();
  ArrayRef<Site> getAccesses() const { return accesses; }
  /// Plans the candidate `site`.
  OrRefusal<Step> plan(const Site &site);
  /// Returns the planned accesses that must stay after all, since fusion would
  /// go wrong on the ops that stay. Call it once all candidates are planned.
  DenseSet<Operation *> findFusionLinks();

private:
  struct Buffer {
    SmallVector<const Site *, 0> accesses;
    /// The uses that are no `Access`.
    SmallVector<const Site *, 0> others;
    /// The positions of the loop nests that hand the buffer to unknown code.
    DenseSet<unsigned> opaqueNests;
    Operation *function = nullptr;
    /// The memref of the first access.
    Value memref;
    bool hasSeveralMemRefs = false;
    bool hasVectors = false;
    bool isWritten = false;
    bool escapes = false;
    /// It may be one with another group of which either is written.
    bool meetsUnknown = false;

    // The decision.
    Value root;
    std::string objection;
    const char *vectorObjection = nullptr;
  };

  Site getSite(Operation *op, Value memref, bool isWrite);
  Buffer &getBuffer(unsigned member) {
    return buffers[origins.getLeader(member)];
  }
  void findMeetingsWithUnknown();
  void pinLoops(const Buffer &buffer);
  bool changesInAffineLoop(Value memref);
  bool isInvariantInSomeLoop(const Site &site, Operation *function);
  std::string moveToRoot(Buffer &buffer);
  void decide(Buffer &buffer, const BufferOrigin &origin);
  OrRefusal<Step> tryToPlan(const Site &site);
  void forEachFusibleLoop(const Site &site,
                          function_ref<void(Operation *)> visit);

  Nesting &nesting;
  Planner &planner;
  BufferOrigins origins;
  unsigned position = 0;
  std::vector<Site> accesses, others;
  /// The sites that will not be affine accesses.
  SmallVector<const Site *, 0> strays;
  /// Indices into `others` of ops with unknown effects.
  SmallVector<unsigned> opaqueUses;
  SmallVector<unsigned> escapingMembers;
  /// The positions of the loop nests that hold a call.
  DenseSet<unsigned> callingNests;
  /// By leader.
  std::vector<Buffer> buffers;
  /// The ops around affine accesses that raising them would endanger.
  DenseSet<Operation *> pinnedLoops;
  /// The ops around an op that may bufferize to a write.
  DenseSet<Operation *> tensorLoops;
};

/// Returns why the vector accesses among all the `accesses` of a written buffer
/// must stay, or null.
const char *findVectorHazard(Planner &planner, ArrayRef<const Site *> accesses,
                             bool onRoot, bool isAllocation);

/// Returns true if `memref` may be another part of a buffer each time that it
/// is defined.
bool mayMove(Value memref);

/// Returns true if `op` touches memory in ways that it does not declare.
bool hasUndeclaredEffects(Operation *op);

} // namespace mlir::transform_ext::raising

#endif // LIB_TRANSFORMEXT_REWRITES_RAISEMEMREFTOAFFINE_BUFFERS_H

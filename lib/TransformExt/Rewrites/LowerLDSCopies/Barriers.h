//===- Barriers.h - The barriers that shared copies need --------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_BARRIERS_H
#define LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_BARRIERS_H

#include "Sharing.h"

namespace mlir::transform_ext {

/// The ways in which a wave may have started its part of a copy and not ended.
struct InFlight {
  explicit operator bool() const { return gathers || stores; }
  void add(InFlight other) {
    gathers |= other.gathers;
    stores |= other.stores;
  }

  bool gathers = false, stores = false;
};

/// What the threads do before an op: they wait, and then meet at a barrier.
struct Synchronization {
  InFlight waitsFor;
  bool hasBarrier = false;
};

struct BarrierPlan {
  llvm::MapVector<Operation *, Synchronization> before;
  /// For each copy, the later op of its block before which it must have written
  /// its tile. Nothing in between looks at the tile.
  DenseMap<Operation *, Operation *> deadlines;
  /// The copies that other work follows before their deadline.
  DenseSet<Operation *> prefetches;
};

/// Adds to `plan` what `kernel` needs once its threads share `copies`, which
/// they must all reach.
void planBarriers(Kernel kernel, ArrayRef<Sharing> copies, KernelMemory &memory,
                  BarrierPlan &plan);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_BARRIERS_H

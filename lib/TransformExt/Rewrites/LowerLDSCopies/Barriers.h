//===- Barriers.h - The barriers that shared copies need --------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_BARRIERS_H
#define LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_BARRIERS_H

#include "TransformExt/Analysis/LDSCopies.h"

namespace mlir::transform_ext {

struct BarrierPlan {
  /// The ops that need a barrier before them.
  SmallVector<Operation *> barriersBefore;
  /// For each copy, the later op of its block before which it must have written
  /// its tile. Nothing in between looks at the tile.
  DenseMap<Operation *, Operation *> deadlines;
};

/// Adds to `plan` what `kernel` needs once its threads share `copies`, which
/// they must all reach.
void planBarriers(Kernel kernel, ArrayRef<LDSCopy> copies, KernelMemory &memory,
                  BarrierPlan &plan);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_BARRIERS_H

//===- Plan.h - What double buffering does to a loop ------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_DOUBLEBUFFERLDS_PLAN_H
#define LIB_TRANSFORMEXT_REWRITES_DOUBLEBUFFERLDS_PLAN_H

#include "TransformExt/Analysis/LDSCopies.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::transform_ext {

struct DoubleBufferPlan {
  struct Prefetch {
    LDSCopy copy;
    /// The first op of the body that uses the copy's buffer afterwards, if any.
    Operation *firstUser;
  };

  Kernel kernel;
  scf::ForOp loop;
  /// In the order of the body.
  SmallVector<Prefetch> prefetches = {};
  /// The ops of the body that compute the operands of the copies, in order.
  SmallVector<Operation *> addressOps = {};
  /// What the copies fill: attributions, and allocations of the body.
  SetVector<Value> buffers = {};
  /// The ops of the body that free such allocations, and which they free.
  SmallVector<std::pair<Operation *, Value>> deallocations = {};
  /// Whether an iteration must wait for the last before it reuses what was a
  /// fresh allocation.
  bool needsBarrierWithin = false;
  /// Whether the first copies must wait for what comes before the loop.
  bool needsBarrierBefore = false;
};

/// Plans for `loop`, an op whose body holds a copy into LDS.
OrRefusal<DoubleBufferPlan> planDoubleBuffer(Operation *loop, Kernel kernel,
                                             KernelMemory &memory,
                                             const Uniformity &uniformity);

void applyDoubleBuffer(RewriterBase &rewriter, const DoubleBufferPlan &plan);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_REWRITES_DOUBLEBUFFERLDS_PLAN_H

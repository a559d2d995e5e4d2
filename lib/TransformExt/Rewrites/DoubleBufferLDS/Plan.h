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

/// Plans the loops of one kernel.
class DoubleBufferPlanner {
public:
  DoubleBufferPlanner(Kernel kernel, Buffers &buffers);

  /// Plans for `loop`, the innermost one around some copy into LDS.
  OrRefusal<DoubleBufferPlan> plan(Operation *loop);

private:
  Kernel kernel;
  KernelMemory memory;
  Uniformity uniformity;
  /// For each op, a copy that lies in it but not directly.
  DenseMap<Operation *, Operation *> nestedCopies;
  /// The buffers that the loops so far fill.
  DenseSet<Value> filled;
};

void applyDoubleBuffer(RewriterBase &rewriter, const DoubleBufferPlan &plan);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_REWRITES_DOUBLEBUFFERLDS_PLAN_H

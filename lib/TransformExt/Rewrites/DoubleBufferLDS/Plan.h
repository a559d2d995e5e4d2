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
  /// The attributions that the copies fill.
  SetVector<BlockArgument> buffers = {};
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

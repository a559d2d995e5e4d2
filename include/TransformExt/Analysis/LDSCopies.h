//===- LDSCopies.h - Copies from global memory to LDS -----------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_LDSCOPIES_H
#define TRANSFORMEXT_ANALYSIS_LDSCOPIES_H

#include "TransformExt/Analysis/Uniformity.h"
#include "TransformExt/Support/Refusal.h"

namespace mlir::transform_ext {

/// A `linalg.copy` or a `memref.copy` from other memory into LDS.
class LDSCopy {
public:
  /// Returns `op` as such a copy, if it is one.
  static std::optional<LDSCopy> get(Operation *op);

  Operation *getOp() const { return op; }
  Value getSource() const { return op->getOperand(0); }
  Value getDestination() const { return op->getOperand(1); }

  /// Returns the reason, if any, that the threads of a workgroup are not known
  /// to make one and the same copy, together.
  std::optional<Refusal> checkCollective(const Uniformity &uniformity) const;

private:
  explicit LDSCopy(Operation *op) : op(op) {}

  Operation *op;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_LDSCOPIES_H

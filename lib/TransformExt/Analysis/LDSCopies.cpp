//===- LDSCopies.cpp - Copies from global memory to LDS -------------------===//

#include "TransformExt/Analysis/LDSCopies.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::transform_ext;

std::optional<LDSCopy> LDSCopy::get(Operation *op) {
  if (!isa<linalg::CopyOp, memref::CopyOp>(op) || op->getNumOperands() != 2)
    return std::nullopt;
  LDSCopy copy(op);
  Type source = copy.getSource().getType();
  if (!isa<BaseMemRefType>(source) || isInLDS(source) ||
      !isInLDS(copy.getDestination().getType()))
    return std::nullopt;
  return copy;
}

std::optional<Refusal>
LDSCopy::checkCollective(const Uniformity &uniformity) const {
  if (!uniformity.isReachedByAll(op))
    return Refusal(op,
                   "not all threads of the workgroup are known to reach "
                   "the copy, so they can neither share it nor wait for it");
  if (!uniformity.isUniform(getSource()))
    return Refusal(op, "the source of the copy may differ between threads");
  if (!uniformity.isUniform(getDestination()))
    return Refusal(op,
                   "the destination of the copy may differ between threads");
  return std::nullopt;
}

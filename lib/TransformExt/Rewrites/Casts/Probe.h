//===- Probe.h - Trying other types on a copy of an op ----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_PROBE_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_PROBE_H

#include "mlir/IR/Block.h"
#include "mlir/IR/Operation.h"

namespace mlir::transform_ext::casts {

/// A copy of an op in a block outside the payload. Asking the op's own verifier
/// keeps its rules from being repeated here.
class Probe {
public:
  explicit Probe(Operation *original) : op(original->clone()) {
    block.push_back(op);
  }

  /// Gives each operand the corresponding type.
  Probe(Operation *original, ArrayRef<Type> operandTypes);

  Operation *getOp() const { return op; }

  /// Replaces an operand with a new value of `type`, and returns that.
  Value setOperandType(unsigned index, Type type);

  /// Runs the op's verifier, without showing its errors.
  bool verifies() const;

private:
  Block block;
  Operation *op;
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_PROBE_H

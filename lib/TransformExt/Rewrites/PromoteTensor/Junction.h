//===- Junction.h - Where tensors must share a memory space -----*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_JUNCTION_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_JUNCTION_H

#include "mlir/IR/Operation.h"

#include <optional>

namespace mlir::transform_ext::promotion {

/// One result of a loop, a conditional or a select, with the region arguments
/// that carry it and the operands that feed them, its sources. Bufferization
/// needs all of these in one memory space.
///
/// `RegionBranchOpInterface` cannot serve here: it describes the paths that may
/// run, while bufferization also unifies those that cannot.
class Junction {
public:
  /// Returns the junction of which `use` is a source.
  static std::optional<Junction> fedBy(OpOperand &use);
  /// Returns the junction of which `value` is the result or an argument.
  static std::optional<Junction> defining(Value value);

  Operation *getOp() const { return op; }
  Value getResult() const;
  /// Only loops have arguments.
  SmallVector<Value, 2> getArguments() const;

  unsigned getNumSources() const;
  /// The first source does not depend on the junction itself.
  OpOperand &getSource(unsigned index) const;
  /// Returns true if `source` is the initial value of a loop.
  bool isInit(OpOperand &source) const;
  /// Returns true unless the loop surely yields a value in place of its init.
  bool mayReturnInit() const;

private:
  Junction(Operation *op, unsigned fromEnd) : op(op), fromEnd(fromEnd) {}

  Operation *op;
  /// The position from the end, which is the same among results, arguments,
  /// inits and yielded values.
  unsigned fromEnd;
};

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_JUNCTION_H

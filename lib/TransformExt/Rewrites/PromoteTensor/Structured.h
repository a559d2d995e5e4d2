//===- Structured.h - Quick questions about linalg operands -----*- C++ -*-===//
//
// `LinalgOp` answers these too, but it interns an attribute for each query
// about inits, and `linalg.map` claims never to read its init.
//
//===----------------------------------------------------------------------===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_STRUCTURED_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_STRUCTURED_H

#include "mlir/IR/Operation.h"

namespace mlir::transform_ext::promotion {

/// Returns the init of `result` of a `LinalgOp`, whose last operands they are.
inline OpOperand &getStructuredInit(OpResult result) {
  Operation *op = result.getOwner();
  return op->getOpOperands().take_back(
      op->getNumResults())[result.getResultNumber()];
}

/// Returns the result for which `operand` of a `LinalgOp` is the init, or null.
inline Value getStructuredResult(OpOperand &operand) {
  Operation *op = operand.getOwner();
  unsigned numInputs = op->getNumOperands() - op->getNumResults();
  unsigned position = operand.getOperandNumber();
  return position < numInputs ? Value() : op->getResult(position - numInputs);
}

/// Returns true if the body of a `LinalgOp` uses the elements of `operand`.
inline bool isUsedByBody(OpOperand &operand) {
  Region &body = operand.getOwner()->getRegion(0);
  return !body.getArgument(operand.getOperandNumber()).use_empty();
}

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_STRUCTURED_H

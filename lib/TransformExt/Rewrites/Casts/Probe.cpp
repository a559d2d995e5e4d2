//===- Probe.cpp - Trying other types on a copy of an op ------------------===//

#include "Probe.h"

#include "mlir/IR/Diagnostics.h"

#include <thread>

using namespace mlir;
using namespace mlir::transform_ext::casts;

Probe::Probe(Operation *original, ArrayRef<Type> operandTypes)
    : Probe(original) {
  for (auto [index, type] : llvm::enumerate(operandTypes))
    if (type != op->getOperand(index).getType())
      setOperandType(index, type);
}

Value Probe::setOperandType(unsigned index, Type type) {
  Value value = block.addArgument(type, op->getLoc());
  op->setOperand(index, value);
  return value;
}

bool Probe::verifies() const {
  // Handlers belong to the context, which other threads report to as well.
  ScopedDiagnosticHandler silence(
      op->getContext(), [thread = std::this_thread::get_id()](Diagnostic &) {
        return success(std::this_thread::get_id() == thread);
      });
  // `mlir::verify` would also check dominance, which a copy does not have.
  return succeeded(op->getName().verifyInvariants(op)) &&
         succeeded(op->getName().verifyRegionInvariants(op));
}

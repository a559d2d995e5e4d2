//===- Origin.cpp - Where a tensor's buffer comes from --------------------===//

#include "Origin.h"

#include "Junction.h"
#include "Role.h"
#include "Structured.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext::promotion;

namespace {
/// How a tensor follows from the one whose memory space it takes.
struct Step {
  Value tensor;
  /// The definition of `tensor`, if that is an op.
  Operation *op;
  /// Null if `tensor` starts a buffer.
  OpOperand *source = nullptr;
  bool keepsElements = false;
};
} // namespace

static Step getStep(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  if (op && op->getNumOperands() == 0 && op->getNumRegions() == 0)
    return {tensor, op};
  if (op && isView(op))
    return {tensor, op, &op->getOpOperand(0), !isa<tensor::PadOp>(op)};
  if (isa_and_present<linalg::LinalgOp>(op))
    return {tensor, op, &getStructuredInit(cast<OpResult>(tensor))};
  if (std::optional<Junction> junction = Junction::defining(tensor))
    return {tensor, op, &junction->getSource(0)};
  if (auto writer = dyn_cast_if_present<DestinationStyleOpInterface>(op))
    return {tensor, op, writer.getTiedOpOperand(cast<OpResult>(tensor))};
  return {tensor, op};
}

/// Returns the origin of a buffer that `op`, or a block if that is null,
/// starts.
static Origin getStart(Operation *op, Attribute memorySpace) {
  Origin origin;
  if (!op)
    return origin;
  origin.isUndefined = isa<tensor::EmptyOp>(op);
  if (auto alloc = dyn_cast<bufferization::AllocTensorOp>(op)) {
    origin.isUndefined = !alloc.getCopy();
    origin.isInSpace = alloc.getMemorySpaceAttr() == memorySpace;
  } else if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op)) {
    auto type = dyn_cast<BaseMemRefType>(toTensor.getBuffer().getType());
    origin.isInSpace =
        memorySpace && type && type.getMemorySpace() == memorySpace;
  }
  return origin;
}

Origin Origins::get(Value tensor) {
  // Climb to a tensor that is known or starts a buffer. Most paths are short
  // and are not asked about again, so only longer ones are recorded.
  constexpr size_t kMaxUnrecorded = 2;
  SmallVector<Step, 4> path;
  Origin origin;
  while (true) {
    if (auto found = known.find(tensor); found != known.end()) {
      origin = found->second;
      break;
    }
    Step step = getStep(tensor);
    if (!step.source) {
      origin = getStart(step.op, memorySpace);
      break;
    }
    // The entry also ends a cycle, which a graph region may have.
    if (path.size() >= kMaxUnrecorded)
      known.try_emplace(tensor);
    path.push_back(step);
    tensor = step.source->get();
  }

  for (const Step &step : llvm::reverse(path)) {
    origin.numGivenAncestors += isGiven(step.source->get()) ? 1 : 0;
    if (!step.op)
      origin.carrier = step.tensor;
    if (!step.keepsElements) {
      origin.isUndefined = false;
      origin.fill = dyn_cast_if_present<linalg::FillOp>(step.op);
    }
    if (path.size() > kMaxUnrecorded)
      known[step.tensor] = origin;
  }
  return origin;
}

bool YieldedChains::contains(OpOperand &use, Value carrier) {
  SmallVector<OpOperand *> pending;
  auto add = [&](OpOperand &source) {
    if (uses.insert(&source).second)
      pending.push_back(&source);
  };
  auto addSources = [&](Junction junction, unsigned first) {
    for (unsigned index : llvm::seq(first, junction.getNumSources()))
      add(junction.getSource(index));
  };

  addSources(*Junction::defining(carrier), /*first=*/1);
  while (!pending.empty()) {
    Value tensor = pending.pop_back_val()->get();
    Operation *op = tensor.getDefiningOp();
    if (!op || !isa<TensorType>(tensor.getType()))
      continue;
    if (std::optional<Junction> junction = Junction::defining(tensor))
      addSources(*junction, /*first=*/0);
    else if (isa<CallOpInterface>(op))
      llvm::for_each(op->getOpOperands(), add);
    else if (OpOperand *source = getStep(tensor).source)
      add(*source);
  }
  return uses.contains(&use);
}

//===- Origin.cpp - Where a tensor's buffer comes from --------------------===//

#include "Origin.h"

#include "Junction.h"
#include "Role.h"
#include "Structured.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/SetVector.h"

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
    origin.space = alloc.getMemorySpaceAttr();
    origin.isInSpace = origin.space == memorySpace;
  } else if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op)) {
    auto type = dyn_cast<BaseMemRefType>(toTensor.getBuffer().getType());
    origin.space = type ? type.getMemorySpace() : nullptr;
    origin.isInSpace = memorySpace && origin.space == memorySpace;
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
    else if (isa<tensor::ExtractSliceOp>(step.op))
      origin.carrier = nullptr;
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
    if (isa<tensor::InsertSliceOp>(op) && isWholeSource(op->getOpOperand(0)))
      add(op->getOpOperand(0));
  }
  return uses.contains(&use);
}

/// Returns the tensors that bufferization may put in one buffer with `tensor`.
static SmallVector<Value, 8> getBufferMates(Value tensor) {
  llvm::SmallSetVector<Value, 8> mates;
  mates.insert(tensor);
  for (unsigned index = 0; index < mates.size(); ++index) {
    Value mate = mates[index];
    if (std::optional<Junction> junction = Junction::defining(mate)) {
      mates.insert(junction->getResult());
      mates.insert_range(junction->getArguments());
      for (unsigned source : llvm::seq(junction->getNumSources()))
        mates.insert(junction->getSource(source).get());
    } else if (OpOperand *source = getStep(mate).source) {
      mates.insert(source->get());
    }

    // An uneven `scf.while` may pair a tensor with a value of another kind.
    if (!isa<TensorType>(mate.getType()))
      continue;
    for (OpOperand &use : mate.getUses()) {
      if (std::optional<Junction> junction = Junction::fedBy(use)) {
        mates.insert(junction->getResult());
        continue;
      }
      for (Value result : use.getOwner()->getResults())
        if (isa<TensorType>(result.getType()) && getStep(result).source == &use)
          mates.insert(result);
    }
  }
  return mates.takeVector();
}

Deallocations::Kind Deallocations::get(Value tensor) {
  if (auto found = known.find(tensor); found != known.end())
    return found->second;

  SmallVector<Value, 8> mates = getBufferMates(tensor);
  SmallVector<Value> freed = llvm::filter_to_vector<6>(mates, [](Value mate) {
    return llvm::any_of(mate.getUsers(),
                        llvm::IsaPred<bufferization::DeallocTensorOp>);
  });
  for (Value mate : mates)
    known[mate] = freed.empty() ? None : OfOther;

  Value earlier = freed.size() == 1 ? freed.front() : nullptr;
  while (earlier && std::exchange(known[earlier], OfTensor) != OfTensor) {
    OpOperand *source = getStep(earlier).source;
    earlier = source ? source->get() : nullptr;
  }
  return known.at(tensor);
}

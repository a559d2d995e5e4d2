//===- Origin.cpp - Where a tensor's buffer comes from --------------------===//

#include "Origin.h"

#include "Junction.h"
#include "Role.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::transform_ext::promotion;

/// Returns the tensor from which `tensor` takes its memory space, or null.
static Value getSource(Value tensor) {
  if (std::optional<Junction> junction = Junction::defining(tensor))
    return junction->getFirstSource().get();
  Operation *op = tensor.getDefiningOp();
  if (!op)
    return nullptr;
  if (isView(op))
    return op->getOperand(0);
  if (auto writer = dyn_cast<DestinationStyleOpInterface>(op))
    return writer.getTiedOpOperand(cast<OpResult>(tensor))->get();
  return nullptr;
}

/// Returns the origin of a tensor that has no source.
Origin Origins::getFirst(Value tensor) const {
  Origin origin;
  if (auto alloc = tensor.getDefiningOp<bufferization::AllocTensorOp>()) {
    origin.isUndefined = !alloc.getCopy();
    origin.isInSpace = alloc.getMemorySpaceAttr() == memorySpace;
  } else if (auto op = tensor.getDefiningOp<bufferization::ToTensorOp>()) {
    auto type = dyn_cast<BaseMemRefType>(op.getBuffer().getType());
    origin.isInSpace =
        memorySpace && type && type.getMemorySpace() == memorySpace;
  } else {
    origin.isUndefined = tensor.getDefiningOp<tensor::EmptyOp>() != nullptr;
  }
  return origin;
}

/// Returns the origin of `tensor`, given that of its `source`.
Origin Origins::getNext(Origin origin, Value source, Value tensor) const {
  origin.numGivenAncestors += isGiven(source) ? 1 : 0;
  Operation *op = tensor.getDefiningOp();
  if (op && isView(op) && !isa<tensor::PadOp>(op))
    return origin;
  origin.isUndefined = false;
  origin.fill = dyn_cast_if_present<linalg::FillOp>(op);
  return origin;
}

Origin Origins::get(Value tensor) {
  // Climb to a tensor that is known or has no source. Most tensors are asked
  // about once and are close to such a one, so neither end is recorded.
  SmallVector<Value, 8> path = {tensor};
  Origin origin;
  while (true) {
    Value source = getSource(path.back());
    if (!source) {
      origin = getFirst(path.back());
      break;
    }
    if (path.size() > 1) {
      // The new entry also ends a cycle, which a graph region may have.
      auto [entry, isNew] = known.try_emplace(path.back());
      if (!isNew) {
        origin = entry->second;
        break;
      }
    }
    path.push_back(source);
  }

  while (path.size() > 1) {
    Value source = path.pop_back_val();
    origin = getNext(origin, source, path.back());
    if (path.size() > 1)
      known[path.back()] = origin;
  }
  return origin;
}

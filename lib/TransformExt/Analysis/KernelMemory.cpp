//===- KernelMemory.cpp - What a kernel reads and writes ------------------===//

#include "TransformExt/Analysis/KernelMemory.h"

#include "TransformExt/Support/MemorySpace.h"
#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;

bool transform_ext::isInLDS(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  return memref && isWorkgroupSpace(memref.getMemorySpace());
}

bool transform_ext::isLDSAllocation(Operation *op) {
  return isa<memref::AllocOp, memref::AllocaOp>(op) &&
         isInLDS(op->getResult(0).getType());
}

KernelMemory::KernelMemory(Kernel kernel, Buffers &buffers) : buffers(buffers) {
  walkInPayloadOrder(kernel.getOp(), [&](Operation *op) {
    forEachAccess(op, [&](Value memref, bool isWrite) {
      if (isWrite)
        written.insert(getBuffer(memref));
    });
  });
}

/// Returns true if `op` has no way to name a buffer, whatever its effects are.
/// Barriers, shuffles, assertions and prints are of this kind.
static bool hasOnlyNumbers(Operation *op) {
  auto isNumber = [](Type type) {
    return type.isIntOrIndexOrFloat() || isa<VectorType>(type);
  };
  return op->isRegistered() && !isa<CallOpInterface>(op) &&
         llvm::all_of(op->getOperandTypes(), isNumber);
}

void KernelMemory::forEachAccess(
    Operation *op, function_ref<void(Value, bool isWrite)> visit) {
  if (hasOnlyNumbers(op) || Kernel::get(op))
    return;
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface) {
    if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
      visit(nullptr, /*isWrite=*/true);
    return;
  }
  SmallVector<MemoryEffects::EffectInstance, 4> effects;
  interface.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects)
    if (!isa<MemoryEffects::Allocate>(effect.getEffect()))
      visit(effect.getValue(), !isa<MemoryEffects::Read>(effect.getEffect()));
}

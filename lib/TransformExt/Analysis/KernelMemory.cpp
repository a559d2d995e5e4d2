//===- KernelMemory.cpp - What a kernel reads and writes ------------------===//

#include "TransformExt/Analysis/KernelMemory.h"

#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// LLVM's number for the address space of LDS.
static constexpr int64_t kLDSAddressSpace = 3;

bool transform_ext::isInLDS(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  if (!memref)
    return false;
  if (auto number = dyn_cast_if_present<IntegerAttr>(memref.getMemorySpace()))
    return number.getValue() == kLDSAddressSpace;
  return gpu::GPUDialect::isWorkgroupMemoryAddressSpace(
      memref.getMemorySpace());
}

bool transform_ext::isLDSAllocation(Operation *op) {
  return isa<memref::AllocOp, memref::AllocaOp>(op) &&
         isInLDS(op->getResult(0).getType());
}

Value transform_ext::getViewedMemRef(Value memref) {
  Operation *op = memref.getDefiningOp();
  if (auto view = dyn_cast_if_present<ViewLikeOpInterface>(op))
    return view.getViewDest() == memref ? view.getViewSource() : Value();
  return isa_and_present<memref::TransposeOp>(op) ? op->getOperand(0) : Value();
}

bool transform_ext::isViewUse(OpOperand &use) {
  Operation *user = use.getOwner();
  return user->getNumResults() > 0 &&
         getViewedMemRef(user->getResult(0)) == use.get();
}

SmallVector<Value> transform_ext::collectViews(Value memref) {
  SmallVector<Value> views = {memref};
  for (size_t i = 0; i < views.size(); ++i)
    for (OpOperand &use : views[i].getUses())
      if (isViewUse(use))
        views.push_back(use.getOwner()->getResult(0));
  return views;
}

bool transform_ext::isEscapingUse(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isViewUse(use) || isa<memref::DimOp, memref::RankOp>(user))
    return false;
  auto effects = dyn_cast<MemoryEffectOpInterface>(user);
  if (!effects ||
      llvm::any_of(user->getResultTypes(), llvm::IsaPred<BaseMemRefType>))
    return true;
  SmallVector<MemoryEffects::EffectInstance> onMemRef;
  effects.getEffectsOnValue(use.get(), onMemRef);
  // A linalg op reports nothing for an operand that its body ignores.
  return onMemRef.empty() && !isa<DestinationStyleOpInterface>(user);
}

KernelMemory::KernelMemory(Kernel kernel) : kernel(kernel) {
  walkInPayloadOrder(kernel.getOp(), [&](Operation *op) {
    forEachAccess(op, [&](Value memref, bool isWrite) {
      if (isWrite)
        written.insert(getBuffer(memref));
    });
  });
}

Value KernelMemory::getRoot(Value memref) {
  // Entering each view as its own root ends a cycle in unreachable code.
  SmallVector<Value> chain;
  while (roots.try_emplace(memref, memref).second) {
    Value viewed = getViewedMemRef(memref);
    if (!viewed)
      break;
    chain.push_back(std::exchange(memref, viewed));
  }
  Value root = roots.lookup(memref);
  for (Value view : chain)
    roots[view] = root;
  return root;
}

Buffer KernelMemory::getBuffer(Value memref) {
  if (!memref || !isa<BaseMemRefType>(memref.getType()))
    return nullptr;
  Value root = getRoot(memref);
  if (auto argument = dyn_cast<BlockArgument>(root)) {
    Operation *owner = argument.getOwner()->getParentOp();
    bool isDistinct = argument.getOwner()->isEntryBlock() &&
                      isa<FunctionOpInterface, gpu::LaunchOp>(owner);
    return isDistinct ? root.getAsOpaquePointer() : nullptr;
  }
  Operation *op = root.getDefiningOp();
  if (auto global = dyn_cast<memref::GetGlobalOp>(op))
    return global.getNameAttr().getAsOpaquePointer();
  if (isa<gpu::DynamicSharedMemoryOp>(op))
    return kernel.getOp();
  if (isa<memref::AllocOp, memref::AllocaOp, gpu::AllocOp>(op))
    return root.getAsOpaquePointer();
  return nullptr;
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

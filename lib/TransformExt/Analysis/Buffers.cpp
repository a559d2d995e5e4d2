//===- Buffers.cpp - Which memrefs may overlap ----------------------------===//

#include "TransformExt/Analysis/Buffers.h"

#include "TransformExt/Analysis/ViewChain.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::transform_ext;

Value transform_ext::getViewedMemRef(Value memref) {
  if (!isView(memref))
    return nullptr;
  Operation *op = memref.getDefiningOp();
  if (auto view = dyn_cast<ViewLikeOpInterface>(op))
    return view.getViewDest() == memref ? view.getViewSource() : Value();
  return op->getOperand(0);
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

Buffers::Buffers(const Targets &targets) {
  Operation *last = nullptr;
  for (Operation *root : targets.getRoots())
    if (Operation *function = root->getParentOfType<FunctionOpInterface>();
        function && function != std::exchange(last, function))
      origins.addCallGraphOp(function, function);
  targets.walk([&](Operation *op) {
    if (isa<CallOpInterface, gpu::LaunchFuncOp, FunctionOpInterface>(op))
      origins.addCallGraphOp(op, op->getParentOfType<FunctionOpInterface>());
  });
  origins.followCalls();
}

bool Buffers::mayOverlapOthers(BlockArgument argument) {
  const BufferOrigin &origin = origins.getOrigin(origins.getLeader(
      origins.add(argument, argument.getOwner()->getParentOp())));
  // The function can also reach a global by its name.
  return origin.isPassedTwice || origin.isPassedUnknown ||
         !origin.globals.empty();
}

Value Buffers::getRoot(Value memref) {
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

Buffer Buffers::getBuffer(Value memref) {
  if (!memref || !isa<BaseMemRefType>(memref.getType()))
    return nullptr;
  Value root = getRoot(memref);
  if (auto argument = dyn_cast<BlockArgument>(root)) {
    Operation *owner = argument.getOwner()->getParentOp();
    if (!argument.getOwner()->isEntryBlock() ||
        !isa<FunctionOpInterface, gpu::LaunchOp>(owner) ||
        mayOverlapOthers(argument))
      return nullptr;
    return root.getAsOpaquePointer();
  }
  Operation *op = root.getDefiningOp();
  if (auto global = dyn_cast<memref::GetGlobalOp>(op))
    return global.getNameAttr().getAsOpaquePointer();
  if (isa<gpu::DynamicSharedMemoryOp>(op))
    return op->getName().getAsOpaquePointer();
  if (isa<memref::AllocOp, memref::AllocaOp, gpu::AllocOp>(op))
    return root.getAsOpaquePointer();
  return nullptr;
}

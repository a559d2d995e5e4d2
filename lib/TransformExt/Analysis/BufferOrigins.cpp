//===- BufferOrigins.cpp - Which memrefs may be one buffer ----------------===//

#include "TransformExt/Analysis/BufferOrigins.h"

#include "TransformExt/Analysis/ViewChain.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::transform_ext;

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

/// Appends the memrefs that go into `op` or that its regions hand on.
static void appendInputs(Operation *op, SmallVectorImpl<Value> &sources) {
  auto append = [&](Operation *user) {
    llvm::append_range(sources,
                       llvm::make_filter_range(user->getOperands(), isMemRef));
  };
  append(op);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator())
        append(block.getTerminator());
}

/// Appends the memrefs that `argument` may be, and notes any other origin.
static void traceArgument(BlockArgument argument, BufferOrigin &origin,
                          SmallVectorImpl<Value> &sources) {
  Block *block = argument.getOwner();
  for (BlockOperand &edge : block->getUses()) {
    Value source;
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      source = branch.getSuccessorOperands(
          edge.getOperandNumber())[argument.getArgNumber()];
    if (source)
      sources.push_back(source);
    else
      origin.hasUnknown = true;
  }
  if (!block->isEntryBlock())
    return;

  Operation *op = block->getParentOp();
  if (isa<FunctionOpInterface>(op)) {
    origin.hasArgument = true;
  } else if (isa<gpu::LaunchOp>(op)) {
    origin.hasAllocation = true;
  } else {
    origin.hasUnknown |= !isa<RegionBranchOpInterface>(op);
    appendInputs(op, sources);
  }
}

/// Appends the memrefs that `result` may be, and notes any other origin.
static void traceResult(OpResult result, BufferOrigin &origin,
                        SmallVectorImpl<Value> &sources) {
  Operation *op = result.getOwner();
  if (isa<memref::DistinctObjectsOp>(op)) {
    sources.push_back(op->getOperand(result.getResultNumber()));
  } else if (hasEffect<MemoryEffects::Allocate>(op, result)) {
    origin.hasAllocation = true;
  } else {
    origin.hasUnknown |=
        !isView(result) && !isa<arith::SelectOp, RegionBranchOpInterface>(op);
    appendInputs(op, sources);
  }
}

unsigned BufferOrigins::add(Value memref, Operation *function) {
  if (auto found = members.find(memref); found != members.end())
    return found->second;

  unsigned member = groups.size();
  groups.push_back({member, {}});
  SmallVector<Value> pending = {memref};
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    auto [entry, isNew] = members.try_emplace(value, member);
    BufferOrigin &origin = groups[getLeader(member)].origin;
    if (!isNew)
      merge(member, entry->second);
    else if (auto argument = dyn_cast<BlockArgument>(value))
      traceArgument(argument, origin, pending);
    else if (auto global = value.getDefiningOp<memref::GetGlobalOp>())
      mergeWithGlobal(member, global.getNameAttr().getAttr(), function);
    else
      traceResult(cast<OpResult>(value), origin, pending);
  }
  return member;
}

unsigned BufferOrigins::getLeader(unsigned member) {
  while (groups[member].parent != member) {
    unsigned &parent = groups[member].parent;
    parent = groups[parent].parent;
    member = parent;
  }
  return member;
}

bool BufferOrigins::merge(unsigned lhs, unsigned rhs) {
  unsigned kept = getLeader(lhs), dropped = getLeader(rhs);
  if (kept == dropped)
    return false;
  if (groups[kept].origin.globals.size() <=
      groups[dropped].origin.globals.size())
    std::swap(kept, dropped);
  groups[dropped].parent = kept;
  BufferOrigin &to = groups[kept].origin, &from = groups[dropped].origin;
  to.hasArgument |= from.hasArgument;
  to.hasAllocation |= from.hasAllocation;
  to.hasUnknown |= from.hasUnknown;
  to.isPassedTwice |= from.isPassedTwice;
  to.isPassedUnknown |= from.isPassedUnknown;
  llvm::append_range(to.globals, from.globals);
  return true;
}

bool BufferOrigins::mergeWithGlobal(unsigned member, StringAttr name,
                                    Operation *function) {
  auto [entry, isNew] = globals.try_emplace({function, name}, member);
  if (isNew)
    groups[getLeader(member)].origin.globals.push_back(name);
  return isNew || merge(member, entry->second);
}

void BufferOrigins::addCallGraphOp(Operation *op, Operation *function) {
  if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op)) {
    calls[function].push_back(
        {launch.getKernelName(), launch.getKernelOperands()});
  } else if (auto call = dyn_cast<CallOpInterface>(op)) {
    if (auto callee =
            dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee()))
      calls[function].push_back(
          {callee.getLeafReference(), call.getArgOperands()});
  } else if (isa<FunctionOpInterface>(op) && !op->getRegion(0).empty()) {
    functions.push_back(op);
  }
}

/// Returns true if the callee's groups changed.
bool BufferOrigins::followCall(const Call &call, Operation *caller,
                               Operation *callee) {
  bool changed = false;
  llvm::SmallDenseMap<unsigned, unsigned> parameters;
  for (auto [argument, parameter] :
       llvm::zip(call.arguments, callee->getRegion(0).getArguments())) {
    if (!isMemRef(argument) || !isMemRef(parameter))
      continue;
    unsigned member = add(parameter, callee);
    unsigned passed = getLeader(add(argument, caller));
    if (merge(member, parameters.try_emplace(passed, member).first->second))
      changed = groups[getLeader(member)].origin.isPassedTwice = true;
    if (groups[passed].origin.hasUnknown ||
        groups[passed].origin.isPassedUnknown)
      changed |= !std::exchange(
          groups[getLeader(member)].origin.isPassedUnknown, true);
    for (StringAttr name : llvm::to_vector(groups[passed].origin.globals))
      changed |= mergeWithGlobal(member, name, callee);
  }
  return changed;
}

void BufferOrigins::followCalls() {
  if (calls.empty())
    return;
  // Going by name needs no symbol table, which other threads may be changing.
  // Namesakes in different modules only make the answer more cautious.
  DenseMap<StringAttr, SmallVector<Operation *, 1>> callees;
  for (Operation *function : functions)
    callees[SymbolTable::getSymbolName(function)].push_back(function);

  SetVector<Operation *> pending(functions.begin(), functions.end());
  while (!pending.empty()) {
    Operation *caller = pending.pop_back_val();
    for (const Call &call : calls.lookup(caller))
      for (Operation *callee : callees.lookup(call.callee))
        if (followCall(call, caller, callee))
          pending.insert(callee);
  }
}

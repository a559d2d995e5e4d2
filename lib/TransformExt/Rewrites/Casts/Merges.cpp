//===- Merges.cpp - Where control flow joins values -----------------------===//

#include "Merges.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::transform_ext::casts;

/// The interface gives an op's edges, but does not promise that they are the
/// only constraints on its types. For these ops they are.
static bool isTypedByItsEdges(Operation *op) {
  return isa<affine::AffineForOp, affine::AffineIfOp, memref::AllocaScopeOp,
             scf::ExecuteRegionOp, scf::ForOp, scf::IfOp, scf::IndexSwitchOp,
             scf::WhileOp>(op);
}

const Merge *MergeFinder::find(OpOperand &use) {
  Operation *op = use.getOwner();
  if (op->hasTrait<OpTrait::IsTerminator>() && !op->hasSuccessors())
    op = op->getParentOp();

  if (seenOpsAndBlocks.insert(op).second) {
    if (auto select = dyn_cast<arith::SelectOp>(op))
      add({op,
           {&select.getTrueValueMutable(), &select.getFalseValueMutable()},
           {select.getResult()}});
    else if (isTypedByItsEdges(op))
      addRegionEdges(cast<RegionBranchOpInterface>(op));
    for (Block *successor : op->getSuccessors())
      if (seenOpsAndBlocks.insert(successor).second)
        addBlockArguments(successor, op);
  }
  return mergeOfInput.lookup(&use);
}

void MergeFinder::addBlockArguments(Block *block, Operation *branch) {
  for (BlockArgument argument : block->getArguments()) {
    if (!isa<PtrLikeTypeInterface>(argument.getType()))
      continue;
    Merge merge{branch, {}, {argument}};
    for (BlockOperand &edge : block->getUses()) {
      Operation *from = edge.getOwner();
      if (!isa_and_present<cf::ControlFlowDialect>(from->getDialect())) {
        merge.inputs.push_back(nullptr);
        continue;
      }
      unsigned index = cast<BranchOpInterface>(from)
                           .getSuccessorOperands(edge.getOperandNumber())
                           .getOperandIndex(argument.getArgNumber());
      merge.inputs.push_back(&from->getOpOperand(index));
    }
    add(std::move(merge));
  }
}

void MergeFinder::addRegionEdges(RegionBranchOpInterface op) {
  // Values that can take the same operand fall into one class.
  llvm::SmallMapVector<Value, unsigned, 8> values;
  llvm::SmallMapVector<OpOperand *, unsigned, 8> inputs;
  llvm::IntEqClasses classes;
  auto addEdges = [&](MutableArrayRef<OpOperand> from, ValueRange to) {
    for (auto [input, value] : llvm::zip_equal(from, to)) {
      if (!isa<PtrLikeTypeInterface>(value.getType()))
        continue;
      unsigned number = values.try_emplace(value, values.size()).first->second;
      classes.grow(values.size());
      classes.join(number, inputs.try_emplace(&input, number).first->second);
    }
  };

  for (RegionBranchPoint point : op.getAllRegionBranchPoints()) {
    SmallVector<RegionSuccessor> successors;
    op.getSuccessorRegions(point, successors);
    for (const RegionSuccessor &successor : successors) {
      OperandRange operands = op.getSuccessorOperands(point, successor);
      addEdges({operands.getBase(), operands.size()},
               successor.getSuccessorInputs());
    }
  }
  // A loop that runs at most once omits edges that its verifier still checks.
  if (auto loop = dyn_cast<LoopLikeOpInterface>(*op)) {
    addEdges(loop.getInitsMutable(), loop.getRegionIterArgs());
    addEdges(*loop.getYieldedValuesMutable(), loop.getRegionIterArgs());
    if (!isa<scf::WhileOp>(op))
      addEdges(loop.getInitsMutable(), op->getResults());
  }

  classes.compress();
  SmallVector<Merge, 2> found(classes.getNumClasses(), Merge{op, {}, {}});
  for (auto [value, number] : values)
    found[classes[number]].values.push_back(value);
  for (auto [input, number] : inputs)
    found[classes[number]].inputs.push_back(input);
  for (Merge &merge : found)
    add(std::move(merge));
}

void MergeFinder::add(Merge merge) {
  const Merge &added = merges.emplace_back(std::move(merge));
  for (OpOperand *input : added.inputs)
    mergeOfInput[input] = &added;
}

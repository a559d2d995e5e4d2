//===- AffineIndex.cpp - The walk over a value's definitions --------------===//

#include "TransformExt/Analysis/AffineIndex.h"

#include "ValueEvaluator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::transform_ext;

std::string transform_ext::describeBlocker(const Atom &blocker) {
  auto argument = dyn_cast_if_present<BlockArgument>(blocker.value);
  StringRef name;
  if (argument)
    name = argument.getOwner()->getParentOp()->getName().getStringRef();
  else if (blocker.value)
    name = blocker.value.getDefiningOp()->getName().getStringRef();

  switch (blocker.obstacle) {
  case Obstacle::Varies:
    return llvm::formatv("depends on {0} of '{1}', which is neither affine nor "
                         "known to be loop-invariant",
                         argument ? "a block argument" : "a result", name);
  case Obstacle::NotAffineLoop:
    return llvm::formatv(
        "depends on the variable of an '{0}' that is not raised", name);
  case Obstacle::NonLinear:
    return "multiplies two values that both vary in the loops";
  case Obstacle::BadDivisor:
    return "divides or shifts by a value that is not known to be invariant and "
           "positive";
  case Obstacle::MayBeNegative:
    return llvm::formatv("applies '{0}' to a value that may be negative", name);
  case Obstacle::MayWrap:
    return llvm::formatv("depends on an '{0}' that may wrap and is not 'nsw'",
                         name);
  case Obstacle::MayTruncate:
    return llvm::formatv("depends on an '{0}' of a value that may not fit",
                         name);
  case Obstacle::Overflows:
    return "overflows the range of an affine map";
  case Obstacle::MinOrMax:
    return "takes a minimum or maximum that an affine op cannot express there";
  case Obstacle::CannotHoist:
    return llvm::formatv(
        "depends on a loop-invariant '{0}' that is not safe to hoist", name);
  case Obstacle::NotAConjunction:
    return "is not a conjunction of affine comparisons";
  case Obstacle::Cyclic:
    return "is defined in terms of itself";
  case Obstacle::TooLarge:
    return llvm::formatv("is too large: the limits are {0} terms and {1} "
                         "comparisons",
                         kMaxFormSize, kMaxBoundResults);
  }
  llvm_unreachable("unknown obstacle");
}

void AffineIndexAnalysis::enterFunction(Operation *function) {
  Operation *last = std::exchange(lastFunction, function);
  if (!last || !function || last == function ||
      last->getBlock() != function->getBlock())
    return;
  facts.clear();
  captured.clear();
  allocator.Reset();
  algebra.clear();
}

void AffineIndexAnalysis::analyze(Value value) {
  struct Frame {
    Value value;
    Facts *facts;
    Opcode opcode;
    /// The size of `pending` once the value's dependencies are analysed.
    size_t numPending;
  };
  SmallVector<Frame, 8> frames;
  SmallVector<Value, 16> pending = {value};
  while (!pending.empty() || !frames.empty()) {
    if (!frames.empty() && frames.back().numPending == pending.size()) {
      Frame frame = frames.pop_back_val();
      Surroundings place = nesting.get(frame.value.getParentBlock());
      *frame.facts = ValueEvaluator(*this, place.scope)
                         .evaluate(frame.value, frame.opcode, place);
      continue;
    }

    Value next = pending.pop_back_val();
    Facts *&slot = facts[next];
    if (slot)
      continue;
    slot = new (allocator) Facts;
    if (frames.size() == maxDepth) {
      *slot = {algebra.getOpaque(Obstacle::TooLarge),
               nesting.get(next.getParentBlock()).scope, false, true};
      continue;
    }
    Opcode opcode = getOpcode(next.getDefiningOp());
    frames.push_back({next, slot, opcode, pending.size()});
    ValueEvaluator::getDependencies(next, opcode, pending);
    // Atoms are ordered by age, so this keeps them in the order of the source.
    std::reverse(pending.begin() + frames.back().numPending, pending.end());
  }
}

AffineIndexAnalysis::Facts AffineIndexAnalysis::lookup(Value value,
                                                       Region *scope) {
  // Unreachable blocks and graph regions can hold cycles.
  const Facts *found = facts.lookup(value);
  if (!found || !found->isFinished)
    return {algebra.getOpaque(Obstacle::Cyclic)};
  if (found->scope == scope)
    return *found;

  // Whatever is defined around a scope is a symbol in it.
  AffineForm form = found->form;
  if (!form.isConstant() && getIntegerWidth(value.getType())) {
    auto [entry, isNew] = captured.try_emplace(value);
    if (isNew)
      entry->second = algebra.getSymbol(value, form.getBounds());
    form = entry->second;
  }
  return {form, scope, /*isInvariant=*/true};
}

AffineForm AffineIndexAnalysis::getForm(Value value, Region *scope) {
  analyze(value);
  return lookup(value, scope).form;
}

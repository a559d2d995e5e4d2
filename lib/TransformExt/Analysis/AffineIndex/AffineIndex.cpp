//===- AffineIndex.cpp - The walk over a value's definitions --------------===//

#include "TransformExt/Analysis/AffineIndex.h"

#include "ValueEvaluator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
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

void AffineIndexAnalysis::advanceTo(Operation *op) {
  Surroundings place = nesting.get(op->getBlock());
  if (place.function != lastPlace.function)
    numOutsideLoops = 0;
  else if (place.outerLoop == lastPlace.outerLoop)
    return;
  lastPlace = place;
  // Only values outside loops can come up again. Waiting until they are few
  // among the rest keeps the work of analysing them again linear.
  if (facts.size() < 64 + 4 * numOutsideLoops)
    return;
  facts.clear();
  captured.clear();
  allocator.Reset();
  algebra.clear();
  numOutsideLoops = 0;
}

/// Half of all operands are constants, which need no place in the table.
static std::optional<AffineForm> matchPlainConstant(Operation *op) {
  auto constant = dyn_cast_if_present<arith::ConstantOp>(op);
  if (!constant || !getIntegerWidth(op->getResult(0).getType()))
    return std::nullopt;
  int64_t value = getSignedConstant(op);
  if (value == std::numeric_limits<int64_t>::min())
    return std::nullopt;
  return AffineForm{{}, value};
}

AffineIndexAnalysis::Facts AffineIndexAnalysis::analyze(Value root) {
  struct Frame {
    Value value;
    Facts *facts;
    Opcode opcode;
    /// The op whose operands the value depends on, or null.
    Operation *source;
    /// Where the facts of those operands start in `finished`.
    size_t first;
  };
  SmallVector<Frame, 8> frames;
  SmallVector<Facts, 8> finished;
  auto visit = [&](Value value) {
    Operation *op = value.getDefiningOp();
    if (std::optional<AffineForm> constant = matchPlainConstant(op))
      return finished.push_back({*constant, nullptr, /*isInvariant=*/true});
    Facts *&slot = facts[value];
    if (slot)
      return finished.push_back(*slot);
    if (frames.size() == maxDepth)
      return finished.push_back({algebra.getOpaque(Obstacle::TooLarge),
                                 nesting.get(value.getParentBlock()).scope});
    slot = new (allocator) Facts{{}, nullptr, false, /*isPending=*/true};
    Opcode opcode = getOpcode(op);
    frames.push_back({value, slot, opcode,
                      opcode == Opcode::Unknown ? getLoopOfVariable(value) : op,
                      finished.size()});
  };

  visit(root);
  while (!frames.empty()) {
    Frame frame = frames.back();
    size_t numFinished = finished.size() - frame.first;
    if (frame.source && numFinished < frame.source->getNumOperands()) {
      visit(frame.source->getOperand(numFinished));
      continue;
    }
    Surroundings place = nesting.get(frame.value.getParentBlock());
    auto operands = MutableArrayRef(finished).drop_front(frame.first);
    for (auto [number, operand] : llvm::enumerate(operands))
      seeFrom(place.scope, frame.source->getOperand(number), operand);
    *frame.facts = ValueEvaluator(*this, place.scope)
                       .evaluate(frame.value, frame.opcode, operands, place);
    numOutsideLoops += !place.outerLoop;
    finished.truncate(frame.first);
    finished.push_back(*frame.facts);
    frames.pop_back();
  }
  return finished.back();
}

void AffineIndexAnalysis::seeFrom(Region *scope, Value value, Facts &seen) {
  // Unreachable blocks and graph regions can hold cycles.
  if (seen.isPending) {
    seen = {algebra.getOpaque(Obstacle::Cyclic)};
    return;
  }
  if (seen.scope == scope)
    return;

  // Whatever is defined around a scope is a symbol in it.
  seen.isInvariant = true;
  if (seen.form.isConstant() || !getIntegerWidth(value.getType()))
    return;
  auto [entry, isNew] = captured.try_emplace(value);
  if (isNew)
    entry->second = algebra.getSymbol(value, seen.form.getBounds());
  seen.form = entry->second;
}

AffineForm AffineIndexAnalysis::lookup(Value value, Region *scope) {
  if (std::optional<AffineForm> constant =
          matchPlainConstant(value.getDefiningOp()))
    return *constant;
  const Facts *known = facts.lookup(value);
  if (!known)
    return algebra.getOpaque(Obstacle::TooLarge);
  Facts seen = *known;
  seeFrom(scope, value, seen);
  return seen.form;
}

AffineForm AffineIndexAnalysis::getForm(Value value, Region *scope) {
  Facts seen = analyze(value);
  seeFrom(scope, value, seen);
  return seen.form;
}

//===- MatchControl.cpp - Which loops and conditions are affine -----------===//

#include "Planner.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

using Kind = arith::AtomicRMWKind;

/// Returns the reduction that `region` performs, if `affine.parallel` has it.
/// Its verifier rejects the other kinds for the types that arith uses.
static std::optional<Kind> matchReduction(Region &region) {
  Block &block = region.front();
  Operation &combiner = block.front();
  Value lhs = block.getArgument(0), rhs = block.getArgument(1);
  if (!llvm::hasNItems(block, 2) || !lhs.getType().isIntOrFloat() ||
      !llvm::equal(block.getTerminator()->getOperands(),
                   combiner.getResults()) ||
      !llvm::is_contained(combiner.getOperands(), lhs) ||
      !llvm::is_contained(combiner.getOperands(), rhs))
    return std::nullopt;
  auto is = [](Kind kind) { return [=](auto) { return kind; }; };
  return TypeSwitch<Operation *, std::optional<Kind>>(&combiner)
      .Case<arith::AddFOp>(is(Kind::addf))
      .Case<arith::MulFOp>(is(Kind::mulf))
      .Case<arith::MaximumFOp>(is(Kind::maximumf))
      .Case<arith::MinimumFOp>(is(Kind::minimumf))
      .Case<arith::AddIOp>(is(Kind::addi))
      .Case<arith::MulIOp>(is(Kind::muli))
      .Case<arith::AndIOp>(is(Kind::andi))
      .Case<arith::OrIOp>(is(Kind::ori))
      .Default([](Operation *) { return std::nullopt; });
}

static OrRefusal<SmallVector<Kind>> matchReductions(Operation *loop) {
  SmallVector<Kind> kinds;
  for (Region &region : loop->getRegion(0).front().back().getRegions()) {
    std::optional<Kind> kind = matchReduction(region);
    if (!kind)
      return Refusal(loop, "'affine.parallel' has no such reduction");
    kinds.push_back(*kind);
  }
  return kinds;
}

OrRefusal<Step> Planner::planLoop(Operation *op) {
  Region *scope = getScope(op);
  FormAlgebra &algebra = analysis.getAlgebra();
  auto loop = cast<LoopLikeOpInterface>(op);
  auto getForm = [&](OpFoldResult value) {
    return analysis.getForm(cast<Value>(value), scope);
  };

  SmallVector<int64_t> steps;
  SmallVector<OpFoldResult> stepValues = *loop.getLoopSteps();
  for (OpFoldResult value : stepValues) {
    AffineForm step = getForm(value);
    if (!step.isConstant() || step.constant <= 0)
      return Refusal(op, "the step is not a positive constant");
    steps.push_back(step.constant);
  }

  auto forOp = dyn_cast<scf::ForOp>(op);
  if (forOp && forOp.getUnsignedCmp() &&
      !(algebra.isNonNegative(getForm(forOp.getLowerBound())) &&
        algebra.isNonNegative(getForm(forOp.getUpperBound()))))
    return Refusal(op, "the loop is unsigned and a bound may be negative");

  struct Side {
    Forms forms;
    SmallVector<unsigned> groups;
  };
  auto getSide = [&](Atom::Kind kind, ArrayRef<OpFoldResult> bounds) {
    Side side;
    for (OpFoldResult bound : bounds) {
      size_t before = side.forms.size();
      algebra.split(kind, getForm(bound), side.forms);
      side.groups.push_back(side.forms.size() - before);
    }
    return side;
  };
  Side lower = getSide(Atom::Max, *loop.getLoopLowerBounds());
  Side upper = getSide(Atom::Min, *loop.getLoopUpperBounds());
  if (auto refusal = checkAffine(op, "the lower bound", lower.forms))
    return std::move(*refusal);
  if (auto refusal = checkAffine(op, "the upper bound", upper.forms))
    return std::move(*refusal);
  OrRefusal<SmallVector<Kind>> reductions = matchReductions(op);
  if (!reductions)
    return reductions.takeRefusal();

  analysis.assumeAffine(op);
  auto write = [&](const Side &side) {
    return LoopBounds{writeMap(side.forms, op),
                      ArrayRef(side.groups).copy(plan.allocator)};
  };
  Step step = {op};
  step.loop = new (plan.allocator)
      LoopPlan{write(lower), write(upper), ArrayRef(steps).copy(plan.allocator),
               ArrayRef(*reductions).copy(plan.allocator)};
  return step;
}

OrRefusal<Step> Planner::planIf(Operation *op) {
  SmallVector<Constraint> constraints;
  analysis.getConstraints(cast<scf::IfOp>(op).getCondition(), getScope(op),
                          constraints);
  // A set cannot be empty of constraints.
  if (constraints.empty())
    constraints.push_back({AffineForm(), /*isEquality=*/true});
  Forms forms = llvm::map_to_vector<4>(
      constraints, [](const Constraint &each) { return each.form; });
  if (std::optional<Refusal> refusal = checkAffine(op, "the condition", forms))
    return std::move(*refusal);

  static_assert(kMaxBoundResults <= 64, "each constraint needs a bit");
  Step step = {op, writeMap(forms, op)};
  for (auto [number, constraint] : llvm::enumerate(constraints))
    step.equalities |= uint64_t(constraint.isEquality) << number;
  return step;
}

OrRefusal<Step> Planner::planControl(Operation *op) {
  analysis.advanceTo(op);
  return isa<scf::IfOp>(op) ? planIf(op) : planLoop(op);
}

//===- RaiseMemRefToAffine.cpp - From memref and scf to affine ------------===//
//
// An op is raised when each of its indices, bounds or comparisons equals an
// affine form (AffineIndex.h) of loop variables and of values that do not
// change in the affine scope. The new op then computes the same numbers at the
// same place. Only pure ops that cannot trap move, to become symbols.
//
// Equal numbers are not enough: affine passes assume things about an affine
// access that a memref access never promised. So the whole function is read,
// however small the target, and an access stays unless those assumptions hold
// for its buffer (Buffers.h).
//
// Loops are planned first, from the outside in, since a variable is a dimension
// only if its loop is raised. Raising stops at indices that are loaded, carried
// or multiplied with each other, at arithmetic that may wrap or round towards
// zero, and at steps that are not constant.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/RaiseMemRefToAffine.h"

#include "Buffers.h"
#include "TransformExt/Support/Prefetch.h"
#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

/// Returns the functions that hold `targets`, or that they are.
static Targets getFunctions(const Targets &targets, Nesting &nesting) {
  SmallVector<Operation *> functions;
  for (Operation *root : targets.getRoots()) {
    Operation *function = nesting.get(root->getBlock()).function;
    if (!function || root->hasTrait<OpTrait::IsIsolatedFromAbove>())
      function = root;
    if (functions.empty() || functions.back() != function)
      functions.push_back(function);
  }
  return Targets(functions);
}

/// Plans all but the accesses in `links`. If that is empty, sets it to those
/// that the plan should have left out.
static SmallVector<Refusal> makePlan(const Targets &targets, bool raiseLoops,
                                     DenseSet<Operation *> &links, Plan &plan) {
  Nesting nesting;
  AffineIndexAnalysis analysis(nesting);
  Planner planner(plan, nesting, analysis);
  Buffers buffers(nesting, planner);

  // Each loop or condition comes with the number of accesses before it.
  SmallVector<std::pair<Operation *, size_t>> controls;
  Targets functions = getFunctions(targets, nesting);
  bool isWhole = functions.getRoots() == targets.getRoots();
  functions.walk([&](Operation *op) {
    if (raiseLoops)
      buffers.addTensorUses(op);
    // Most ops are arithmetic, which touches no buffer.
    if (isa_and_present<arith::ArithDialect>(op->getDialect()))
      return;
    if (std::optional<Access> access = Access::get(op))
      return buffers.addAccess(
          op, *access, !access->map && (isWhole || targets.contains(op)));
    buffers.addOtherOp(op);
    if (raiseLoops && isa<scf::ForOp, scf::ParallelOp, scf::IfOp>(op) &&
        (isWhole || targets.contains(op)))
      controls.emplace_back(op, buffers.getAccesses().size());
  });
  buffers.group();

  auto controlSteps = llvm::map_to_vector<0>(controls, [&](auto control) {
    Operation *op = control.first;
    if (const char *objection = buffers.getObjection(op))
      return OrRefusal<Step>(Refusal(op, objection));
    return planner.planControl(op);
  });
  buffers.decide();

  SmallVector<Refusal> refusals;
  auto record = [&](OrRefusal<Step> step) {
    if (step)
      plan.steps.push_back(*step);
    else
      refusals.push_back(step.takeRefusal());
  };
  ArrayRef<Site> accesses = buffers.getAccesses();
  plan.steps.reserve(controls.size() + accesses.size());
  for (size_t next = 0, control = 0; next <= accesses.size(); ++next) {
    prefetchAhead(accesses, next);
    while (control < controls.size() && controls[control].second == next)
      record(std::move(controlSteps[control++]));
    if (next == accesses.size() || !accesses[next].isCandidate)
      continue;
    if (Operation *op = accesses[next].op; links.contains(op))
      refusals.emplace_back(op, kFusionLink);
    else
      record(buffers.plan(accesses[next]));
  }
  if (links.empty())
    links = buffers.findFusionLinks();
  return refusals;
}

RewriteResult transform_ext::raiseMemRefToAffine(RewriterBase &rewriter,
                                                 ArrayRef<Operation *> targets,
                                                 const RaiseOptions &options) {
  rewriter.getContext()->loadDialect<affine::AffineDialect>();
  Plan plan;
  Targets roots(targets);
  DenseSet<Operation *> links;
  SmallVector<Refusal> refusals =
      makePlan(roots, options.raiseLoops, links, plan);
  // A step cannot be taken back. Links are rare, so planning again costs less
  // than matching every access beforehand.
  if (!links.empty()) {
    plan = Plan();
    refusals = makePlan(roots, options.raiseLoops, links, plan);
  }
  return commit("raise_memref_to_affine", options, std::move(refusals),
                [&] { return applyPlan(rewriter, plan); });
}

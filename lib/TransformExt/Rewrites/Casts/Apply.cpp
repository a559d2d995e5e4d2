//===- Apply.cpp - Retyping in place --------------------------------------===//

#include "ForeignOps.h"
#include "Plan.h"
#include "TransformExt/Support/Edits.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

namespace {
/// Carries out a plan, keeping track of the ops that changed and still exist.
class Applier {
public:
  Applier(RewriterBase &rewriter, const CastKind &kind)
      : rewriter(rewriter), kind(kind) {}

  SmallVector<Operation *> run(const Plan &plan,
                               ArrayRef<Operation *> targetedOps);

private:
  void copyFunctions(const Plan &plan);
  void applyVersion(const VersionPlan &version);
  void bypassCast(const Retyping &retyping, ArrayRef<PlannedUse> uses);
  void retype(const Retyping &retyping, ArrayRef<PlannedUse> uses);
  void updateSignature(func::FuncOp function);
  void runForeignOp(Operation *op, ArrayRef<Type> declaredResults);
  void eraseDeadCasts();

  // These lead from the plan to the version being edited.
  Value map(Value value) const { return copy ? copy->lookup(value) : value; }
  Operation *map(Operation *op) const { return copy ? copy->lookup(op) : op; }
  OpOperand &map(OpOperand *use) const {
    return copy ? map(use->getOwner())->getOpOperand(use->getOperandNumber())
                : *use;
  }

  template <typename EditFn>
  void change(Operation *op, EditFn &&edit) {
    rewriter.modifyOpInPlace(op, edit);
    changed.insert(op);
  }

  RewriterBase &rewriter;
  const CastKind &kind;

  DenseMap<VersionId, IRMapping> copies;
  DenseMap<VersionId, StringAttr> names;
  const IRMapping *copy = nullptr;

  DenseSet<Operation *> changed;
  SmallVector<std::pair<Operation *, SmallVector<Type, 1>>> foreignOps;
  /// The casts that lost a user.
  SmallVector<Operation *> bypassedCasts;
  /// Each new cast, after the one that it was modelled on.
  SmallVector<std::pair<Operation *, Operation *>> newCasts;
  SmallVector<Value> released;
};
} // namespace

void Applier::copyFunctions(const Plan &plan) {
  SymbolTableCollection tables;
  DenseMap<Operation *, Operation *> lastVersions;
  for (const VersionPlan &version : plan.versions) {
    func::FuncOp function = version.function;
    if (!function)
      continue;
    names[version.id] = function.getNameAttr();
    if (!version.isCopy)
      continue;
    SymbolTable &table = tables.getSymbolTable(function->getParentOp());
    Operation *&last =
        lastVersions.try_emplace(function, function).first->second;
    rewriter.setInsertionPointAfter(last);
    last = rewriter.clone(*function, copies[version.id]);
    change(last, [&] { names[version.id] = table.insert(last); });
  }
}

void Applier::applyVersion(const VersionPlan &version) {
  copy = version.isCopy ? &copies.find(version.id)->second : nullptr;
  for (Operation *op : version.foreignOps)
    foreignOps.emplace_back(map(op), map(op)->getResultTypes());

  ArrayRef<PlannedUse> uses = version.uses;
  for (const Retyping &retyping : version.retypings) {
    if (retyping.source)
      bypassCast(retyping, uses.take_front(retyping.numUses));
    else
      retype(retyping, uses.take_front(retyping.numUses));
    uses = uses.drop_front(retyping.numUses);
  }

  for (auto [original, callee] : version.calls) {
    auto call = cast<func::CallOp>(map(original));
    auto name = FlatSymbolRefAttr::get(names.at(callee));
    if (name != call.getCalleeAttr())
      change(call, [&] { call.setCalleeAttr(name); });
  }
  for (Operation *function : version.signatures)
    updateSignature(cast<func::FuncOp>(map(function)));
}

void Applier::bypassCast(const Retyping &retyping, ArrayRef<PlannedUse> uses) {
  Value source = map(retyping.source);
  for (const PlannedUse &planned : uses) {
    if (!planned.isPrecise)
      continue;
    OpOperand &use = map(planned.use);
    change(use.getOwner(), [&] { use.set(source); });
  }
  if (!uses.empty())
    bypassedCasts.push_back(map(retyping.value).getDefiningOp());
}

void Applier::retype(const Retyping &retyping, ArrayRef<PlannedUse> uses) {
  Value value = map(retyping.value);
  Type declared = value.getType();
  Fact fact = retyping.fact;
  if (auto result = dyn_cast<OpResult>(value)) {
    change(result.getOwner(),
           [&] { setResultType(result, fact.type, released); });
  } else {
    Block *block = value.getParentBlock();
    auto setType = [&] { value.setType(fact.type); };
    if (block->isEntryBlock())
      change(block->getParentOp(), setType);
    else
      rewriter.modifyOpInPlace(block->getParentOp(), setType);
  }

  Operation *cast = nullptr;
  for (const PlannedUse &planned : uses) {
    OpOperand &use = map(planned.use);
    if (planned.isPrecise) {
      change(use.getOwner(), [] {});
      continue;
    }
    if (!cast) {
      rewriter.setInsertionPointAfterValue(value);
      cast = kind.createCastLike(rewriter, fact.origin, value, declared);
      newCasts.emplace_back(fact.origin, cast);
    }
    rewriter.modifyOpInPlace(use.getOwner(),
                             [&] { use.set(cast->getResult(0)); });
  }
}

/// Makes the type of `function` agree with its body.
void Applier::updateSignature(func::FuncOp function) {
  TypeRange results = function.getResultTypes();
  for (Block &block : function.getBody())
    if (isa<func::ReturnOp>(block.back()))
      results = block.back().getOperandTypes();
  FunctionType type =
      rewriter.getFunctionType(function.front().getArgumentTypes(), results);
  if (type != function.getFunctionType())
    change(function, [&] { function.setFunctionType(type); });
}

/// The results of `op` already have their precise types, which it must not see.
void Applier::runForeignOp(Operation *op, ArrayRef<Type> declaredResults) {
  SmallVector<Type> preciseResults(op->getResultTypes());
  for (auto [result, type] : llvm::zip_equal(op->getResults(), declaredResults))
    result.setType(type);

  changed.erase(op);
  BubbledOp bubbled = bubbleDownCasts(rewriter, op);
  if (bubbled.op)
    changed.insert(bubbled.op);
  for (auto [result, type] : llvm::zip_equal(bubbled.results, preciseResults))
    if (Operation *cast = result.getDefiningOp(); result.getType() != type)
      rewriter.replaceOp(cast, cast->getOperand(0));
}

void Applier::eraseDeadCasts() {
  // A cast that moved down hands its handles to where it went.
  DenseMap<Operation *, Operation *> successors;
  for (auto [origin, cast] : newCasts) {
    if (cast->use_empty())
      rewriter.eraseOp(cast);
    else
      successors.try_emplace(origin, cast);
  }
  for (Operation *cast : bypassedCasts) {
    if (!cast->use_empty())
      continue;
    changed.erase(cast);
    // The successor may cast a mere part, so the value's place is the source's.
    rewriter.replaceAllOpUsesWith(cast, cast->getOperands());
    if (Operation *successor = successors.lookup(cast))
      replaceWithSuccessor(rewriter, cast, successor);
    else
      rewriter.eraseOp(cast);
  }
}

SmallVector<Operation *> Applier::run(const Plan &plan,
                                      ArrayRef<Operation *> targetedOps) {
  changed.reserve(plan.versions.front().uses.size());
  copyFunctions(plan);
  for (const VersionPlan &version : plan.versions)
    applyVersion(version);
  for (auto &[op, declaredResults] : foreignOps)
    runForeignOp(op, declaredResults);
  eraseDeadCasts();
  eraseDeadDefinitions(rewriter, released, /*mustStay=*/nullptr,
                       [&](Operation *op) { changed.erase(op); });

  // The old order is quicker than sorting, and serves unless new ops or ops
  // beyond the targets changed. Foreign ops' successors may reuse an address.
  SmallVector<Operation *> ordered;
  ordered.reserve(changed.size());
  for (Operation *op : targetedOps)
    if (changed.erase(op))
      ordered.push_back(op);
  if (changed.empty() && foreignOps.empty())
    return ordered;
  llvm::append_range(ordered, changed);
  return sortInPayloadOrder(ordered);
}

SmallVector<Operation *> casts::applyPlan(RewriterBase &rewriter,
                                          const CastKind &kind,
                                          const Plan &plan,
                                          ArrayRef<Operation *> targetedOps) {
  return Applier(rewriter, kind).run(plan, targetedOps);
}

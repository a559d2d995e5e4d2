//===- Plan.cpp - The edits that inference allows -------------------------===//

#include "Plan.h"

#include "ForeignOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

namespace {
/// Decides, for each use of a precise value, whether it takes that type.
class Planner {
public:
  Planner(CastKind &kind, FlowGraph &graph, const Inference &inference)
      : kind(kind), graph(graph), inference(inference) {}

  VersionPlan planVersion(VersionId id);
  SmallVector<Refusal> takeRefusals();

private:
  bool takesPreciseType(VersionPlan &plan, const Edge &edge, Value source);
  bool isAccepted(VersionId version, const Edge &edge);
  void planForeignOp(VersionPlan &plan, OpOperand &use);
  void explainStayingCast(Operation *cast, const State &state);
  void refuse(const Edge &edge);
  void refuse(Operation *op, Refusal refusal) {
    if (refusals.try_emplace(op, std::move(refusal)).second)
      refusedOps.push_back(op);
  }

  CastKind &kind;
  FlowGraph &graph;
  const Inference &inference;
  /// For ops that judge all their operands at once, those that they take.
  DenseMap<std::pair<VersionId, Operation *>, llvm::SmallBitVector> verdicts;
  DenseMap<Operation *, Refusal> refusals;
  SmallVector<Operation *> refusedOps;
};
} // namespace

VersionPlan Planner::planVersion(VersionId id) {
  const Scope &scope = graph.getScopes()[inference[id].scope];
  VersionPlan plan;
  plan.id = id;
  if (scope.callee) {
    plan.function = scope.callee->function;
    plan.signatures.insert(plan.function);
  } else {
    plan.uses.reserve(graph.getNumEdges());
  }
  plan.retypings.reserve(scope.nodes.size());

  for (NodeId nodeId : scope.nodes) {
    const Node &node = graph[nodeId];
    const State &state = inference[Site{id, nodeId}];
    if (node.call)
      plan.calls.emplace_back(node.call, state.link);
    if (node.merge && isa<func::FuncOp>(node.merge->owner))
      plan.signatures.insert(node.merge->owner);
    if (!node.value)
      continue;

    if (state.fact.isPrecise() || state.source) {
      plan.retypings.push_back(
          {node.value, state.source, state.fact, node.numEdges});
      // A cast to the type that its source takes needs no user's consent.
      for (const Edge &edge : graph.getEdges(node))
        plan.uses.push_back(
            {edge.use, state.fact.isPrecise()
                           ? takesPreciseType(plan, edge, state.source)
                           : !checkBypass(*edge.use, state.source)});
    } else if (node.kind == Node::Kind::Cast) {
      explainStayingCast(node.value.getDefiningOp(), state);
    }
  }
  return plan;
}

void Planner::explainStayingCast(Operation *cast, const State &state) {
  if (!kind.isCandidate(cast) || cast->use_empty())
    return;
  if (!kind.onlyForgets(cast, {cast->getOperand(0).getType()}))
    refuse(cast, {cast, "the cast also adds information"});
  else if (state.isPinned)
    refuse(cast, {cast, "the cast's source is made from its result"});
}

/// `source` is set if `edge` leaves a cast.
bool Planner::takesPreciseType(VersionPlan &plan, const Edge &edge,
                               Value source) {
  // A new cast could hide from affine ops that a view's size is a symbol.
  if (edge.isOutside)
    return !source && isa<memref::DimOp>(edge.use->getOwner()) &&
           isAccepted(plan.id, edge);
  if (edge.role == Role::Access)
    return true;
  if (edge.role == Role::ShapedAccess && source) {
    if (std::optional<Refusal> refusal = checkBypass(*edge.use, source)) {
      refuse(edge.use->getOwner(), std::move(*refusal));
      return false;
    }
  }
  if (edge.role == Role::Foreign) {
    planForeignOp(plan, *edge.use);
    return false;
  }
  if (isAccepted(plan.id, edge))
    return true;
  refuse(edge);
  return false;
}

bool Planner::isAccepted(VersionId version, const Edge &edge) {
  if (edge.role == Role::ShapedAccess || edge.role == Role::DeviceAccess) {
    Operation *op = edge.use->getOwner();
    auto [verdict, isNew] = verdicts.try_emplace({version, op}, 1);
    if (isNew)
      verdict->second[0] = kind.accepts(
          op, edge.role,
          llvm::map_to_vector(inference.getOperandFacts(version, op),
                              [](Fact fact) { return fact.type; }));
    return verdict->second[0];
  }
  if (edge.to == kNoNode)
    return false;

  const State &state = inference[Site{version, edge.to}];
  if (graph[edge.to].merge)
    return state.fact.isPrecise();
  if (graph[edge.to].call)
    return inference[state.link]
        .arguments[edge.use->getOperandNumber()]
        .isPrecise();
  return state.takesOperand;
}

void Planner::planForeignOp(VersionPlan &plan, OpOperand &use) {
  Operation *op = use.getOwner();
  auto [verdict, isNew] = verdicts.try_emplace({plan.id, op});
  if (isNew) {
    verdict->second = forecast(kind, op, inference.getOperandFacts(plan.id, op))
                          .takenOperands;
    if (verdict->second.any())
      plan.foreignOps.push_back(op);
  }
  if (!verdict->second[use.getOperandNumber()])
    refuse(op, kind.refuse(use, Role::Foreign));
}

void Planner::refuse(const Edge &edge) {
  Operation *op = edge.use->getOwner();
  if (edge.to == kNoNode &&
      (edge.role == Role::Call || edge.role == Role::Return))
    return refuse(op, graph.explainFixedSignature(op));
  if (edge.to == kNoNode || graph[edge.to].value)
    return refuse(op, kind.refuse(*edge.use, edge.role));

  if (func::CallOp call = graph[edge.to].call)
    return refuse(op, {op, "the callers of @" + call.getCallee() +
                               " would need more than " +
                               Twine(kind.maxVersions) + " versions of it"});
  Operation *owner = graph[edge.to].merge->owner;
  if (auto function = dyn_cast<func::FuncOp>(owner))
    return refuse(
        owner,
        {owner, Twine(edge.role == Role::Call ? "the callers" : "the returns") +
                    " of @" + function.getName() + " differ in " +
                    kind.subject});
  refuse(owner, {owner, "'" + owner->getName().getStringRef() +
                            "' merges memrefs that differ in " + kind.subject});
}

SmallVector<Refusal> Planner::takeRefusals() {
  return llvm::map_to_vector(
      sortInPayloadOrder(refusedOps),
      [&](Operation *op) { return std::move(refusals.find(op)->second); });
}

Plan casts::makePlan(CastKind &kind, FlowGraph &graph,
                     const Inference &inference) {
  // The original function serves the callers that keep the general types, or
  // else the first version.
  SmallVector<VersionId> live = inference.getLiveVersions();
  DenseMap<unsigned, VersionId> originals;
  for (VersionId id : live) {
    auto original = originals.try_emplace(inference[id].scope, id).first;
    if (llvm::none_of(inference[id].arguments, std::mem_fn(&Fact::isPrecise)))
      original->second = id;
  }

  Planner planner(kind, graph, inference);
  Plan plan;
  for (VersionId id : live) {
    plan.versions.push_back(planner.planVersion(id));
    plan.versions.back().isCopy = originals.at(inference[id].scope) != id;
  }
  plan.refusals = planner.takeRefusals();
  return plan;
}

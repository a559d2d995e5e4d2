//===- Inference.cpp - The most precise type of each value ----------------===//
//
// The search is optimistic. A merge follows the first input that becomes known,
// so two buffers that swap in a loop keep their type. Only once nothing else
// changes is it compared with its other inputs, and pinned if they differ.
// A site that has lost its precise type never regains it, and a precise type
// only loses detail, so each site changes a bounded number of times.
//
//===----------------------------------------------------------------------===//

#include "Inference.h"

#include "ForeignOps.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

static bool isKnown(Fact fact) { return static_cast<bool>(fact.type); }

/// Returns the facts of arguments that keep their types.
static SmallVector<Fact> getDeclaredArguments(const Scope &scope) {
  func::FuncOp function = scope.callee->function;
  return llvm::map_to_vector(function.getArgumentTypes(),
                             [](Type type) { return Fact{type}; });
}

Inference::Inference(CastKind &kind, const FlowGraph &graph)
    : kind(kind), graph(graph), scopes(graph.getScopes().size()) {
  // Calls lead from the first scope to all but functions in a dead cycle.
  for (auto [index, scope] : llvm::enumerate(graph.getScopes())) {
    if (!scopes[index].versions.empty())
      continue;
    roots.push_back(getOrAddVersion(index, scope.callee
                                               ? getDeclaredArguments(scope)
                                               : SmallVector<Fact>()));
    solve();
  }
}

SmallVector<Fact> Inference::getOperandFacts(VersionId version,
                                             Operation *op) const {
  return llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    NodeId id = graph.lookup(operand);
    return id == kNoNode ? Fact{operand.getType()}
                         : (*this)[Site{version, id}].fact;
  });
}

VersionId Inference::getOrAddVersion(unsigned scopeIndex,
                                     SmallVector<Fact> arguments) {
  const Scope &scope = graph.getScopes()[scopeIndex];
  ScopeState &state = scopes[scopeIndex];
  auto find = [&] {
    return llvm::find_if(state.versions, [&](VersionId id) {
      return versions[id].arguments == arguments;
    });
  };
  // Serving some callers and not others would leave work for a second run.
  if (!state.isOverLimit && find() == state.versions.end() &&
      state.versions.size() == kind.maxVersions) {
    state.isOverLimit = true;
    for (VersionId id : state.versions)
      for (Site caller : versions[id].callers)
        enqueue(openCalls, caller);
  }
  if (state.isOverLimit)
    arguments = getDeclaredArguments(scope);
  if (VersionId *found = find(); found != state.versions.end())
    return *found;

  VersionId id = versions.size();
  state.versions.push_back(id);
  versions.push_back(
      {scopeIndex, arguments, std::vector<State>(scope.nodes.size()), {}});
  for (auto [index, fact] : llvm::enumerate(arguments)) {
    func::FuncOp function = scope.callee->function;
    if (NodeId node = graph.lookup(function.getArgument(index));
        node != kNoNode)
      set({id, node}, fact);
  }
  for (NodeId node : scope.nodes) {
    if (graph[node].call)
      enqueue(openCalls, {id, node});
    else if (graph[node].hasOtherInputs)
      pin({id, node});
  }
  for (NodeId node : scope.nodes) {
    if (graph[node].kind == Node::Kind::Cast) {
      updateCast({id, node});
      propagateChanges();
    }
  }
  return id;
}

void Inference::solve() {
  settle();
  // What is still unknown depends on itself alone, as in a graph region or
  // after a call that never returns.
  for (; numSolved < versions.size(); ++numSolved) {
    for (NodeId id : graph.getScopes()[versions[numSolved].scope].nodes) {
      Site site{numSolved, id};
      if (graph[id].kind != Node::Kind::Call && !isKnown(getState(site).fact)) {
        pin(site);
        settle();
      }
    }
  }
}

void Inference::settle() {
  auto dequeue = [&](std::deque<Site> &queue) {
    Site site = queue.front();
    queue.pop_front();
    getState(site).isQueued = false;
    return site;
  };
  while (true) {
    propagateChanges();
    if (!doubtfulMerges.empty())
      checkMerge(dequeue(doubtfulMerges));
    else if (!openCalls.empty())
      updateCall(dequeue(openCalls));
    else
      return;
  }
}

void Inference::propagateChanges() {
  for (size_t i = 0; i < changed.size(); ++i) // NOLINT(*-loop-convert): grows
    propagate(changed[i]);
  changed.clear();
}

void Inference::enqueue(std::deque<Site> &queue, Site site) {
  if (!std::exchange(getState(site).isQueued, true))
    queue.push_back(site);
}

void Inference::set(Site site, Fact fact) {
  State &state = getState(site);
  if (state.isPinned || state.fact == fact)
    return;
  if (isKnown(state.fact) && !state.fact.isPrecise())
    return pin(site);
  state.fact = fact;
  changed.push_back(site);
}

void Inference::pin(Site site) {
  State &state = getState(site);
  if (std::exchange(state.isPinned, true))
    return;
  state.fact = {getDeclaredType(site.node)};
  state.source = nullptr;
  state.takesOperand = false;
  changed.push_back(site);
}

void Inference::propagate(Site site) {
  const Node &node = graph[site.node];
  Fact fact = getState(site).fact;
  for (const Edge &edge : graph.getEdges(node)) {
    if (edge.role == Role::Foreign && !edge.isOutside)
      updateForeign(site.version, edge.use->getOwner());
    if (edge.to == kNoNode)
      continue;
    Site to{site.version, edge.to};
    switch (graph[edge.to].kind) {
    case Node::Kind::Cast:
      updateCast(to);
      break;
    case Node::Kind::View:
      updateView(to, *edge.use, fact);
      break;
    case Node::Kind::Merge:
      updateMerge(to, site.node, fact);
      break;
    case Node::Kind::Passed:
      set(to, fact);
      break;
    case Node::Kind::Call:
      enqueue(openCalls, to);
      break;
    case Node::Kind::Foreign:
      llvm_unreachable("one edge may lead to several results");
    }
  }

  if (!node.merge || !node.merge->values.empty())
    return;
  unsigned index = node.merge->inputs.front()->getOperandNumber();
  for (Site caller : versions[site.version].callers)
    passResult(caller, index);
}

void Inference::updateCast(Site site) {
  Value result = graph[site.node].value;
  Operation *cast = result.getDefiningOp();
  Value source = cast->getOperand(0);
  Fact fact{source.getType()};
  if (NodeId id = graph.lookup(source); id != kNoNode) {
    const State &operand = getState({site.version, id});
    fact = operand.fact;
    if (operand.source)
      source = operand.source;
  }
  State &state = getState(site);
  if (state.isPinned || !isKnown(fact))
    return;

  bool forgets = kind.onlyForgets(cast, fact);
  state.takesOperand = forgets || (fact.isPrecise() &&
                                   kind.accepts(cast, Role::Cast, fact.type));
  Value replacement = forgets ? source : Value();
  // A later cast has a copy of the source, even if the type is the same.
  if (std::exchange(state.source, replacement) != replacement &&
      isKnown(state.fact))
    changed.push_back(site);
  if (forgets && fact.type != result.getType())
    set(site, {fact.type, cast});
  else
    set(site, {result.getType()});
}

void Inference::updateView(Site site, OpOperand &use, Fact source) {
  State &state = getState(site);
  if (state.isPinned)
    return;
  Type declared = getDeclaredType(site.node);
  Type type = source.isPrecise() ? kind.inferViewType(use, source) : Type();
  state.takesOperand = static_cast<bool>(type);
  set(site,
      type && type != declared ? Fact{type, source.origin} : Fact{declared});
}

void Inference::updateForeign(VersionId version, Operation *op) {
  if (op->getNumResults() == 0)
    return;
  SmallVector<Fact> operands = getOperandFacts(version, op);
  if (!llvm::all_of(operands, isKnown))
    return;
  SmallVector<Fact> results = forecast(kind, op, operands).results;
  for (auto [result, fact] : llvm::zip_equal(op->getResults(), results))
    if (NodeId id = graph.lookup(result); id != kNoNode)
      set({version, id}, fact);
}

void Inference::updateMerge(Site site, NodeId input, Fact fact) {
  State &state = getState(site);
  if (state.isPinned)
    return;
  if (!fact.isPrecise())
    return pin(site);
  if (state.link == kNoNode) {
    state.link = input;
    return set(site, fact);
  }
  if (fact == state.fact)
    return;
  enqueue(doubtfulMerges, site);
  if (state.link == input)
    set(site, fact);
}

void Inference::checkMerge(Site site) {
  const State &state = getState(site);
  auto differs = [&](OpOperand *input) {
    Fact fact = getState({site.version, graph.lookup(input->get())}).fact;
    return isKnown(fact) && fact != state.fact;
  };
  if (!state.isPinned && llvm::any_of(graph[site.node].merge->inputs, differs))
    pin(site);
}

void Inference::updateCall(Site site) {
  const Node &node = graph[site.node];
  SmallVector<Fact> arguments = getOperandFacts(site.version, node.call);
  if (!llvm::all_of(arguments, isKnown))
    return;
  VersionId callee = getOrAddVersion(node.calleeScope, std::move(arguments));
  if (std::exchange(getState(site).link, callee) == callee)
    return;
  versions[callee].callers.push_back(site);
  for (unsigned index : llvm::seq(node.call->getNumResults()))
    passResult(site, index);
}

/// Gives result `index` of `call` the fact that its callee returns.
void Inference::passResult(Site call, unsigned index) {
  const Node &node = graph[call.node];
  NodeId merge = graph.getScopes()[node.calleeScope].results[index];
  if (merge == kNoNode)
    return;
  Fact fact = getState({getState(call).link, merge}).fact;
  if (isKnown(fact))
    set({call.version, graph.lookup(node.call->getResult(index))}, fact);
}

SmallVector<VersionId> Inference::getLiveVersions() const {
  llvm::SetVector<VersionId> live(llvm::from_range, roots);
  for (size_t i = 0; i < live.size() && scopes.size() > 1; ++i)
    for (NodeId id : graph.getScopes()[versions[live[i]].scope].nodes)
      if (graph[id].kind == Node::Kind::Call)
        live.insert((*this)[Site{live[i], id}].link);
  return SmallVector<VersionId>(live.takeVector());
}

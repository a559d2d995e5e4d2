//===- FlowGraph.cpp - Where the results of casts go ----------------------===//

#include "FlowGraph.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

static bool isSelfContained(Operation *op) {
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         op->getNumOperands() == 0 && op->getNumResults() == 0;
}

FlowGraph::FlowGraph(const CastKind &kind, ArrayRef<Operation *> targetOps)
    : kind(kind), targets(targetOps),
      isClosed(llvm::all_of(targets.getRoots(), isSelfContained)),
      callees(targets), scopes(1) {
  SmallVector<Operation *> casts;
  targets.walk([&](Operation *op) {
    targetedOps.push_back(op);
    callees.add(op);
    if (!isClosed)
      addFeeders(op, casts);
    if (kind.isCandidate(op))
      casts.push_back(op);
  });

  // Growing by steps would touch twice the memory; pages left unused are free.
  if (!casts.empty()) {
    nodes.reserve(targetedOps.size());
    edges.reserve(targetedOps.size());
    nodeOfValue.reserve(casts.size());
  }

  // A cast that is itself a target contains nothing, and stands for its users.
  for (Operation *root : targets.getRoots())
    if (kind.isCandidate(root))
      addValue(Node::Kind::Cast, root->getResult(0));
  addEdges(/*goesAnywhere=*/true);

  // Finishing one cast before the next keeps neighboring ops together, and in
  // the cache, through all later steps.
  for (Operation *cast : casts) {
    addValue(Node::Kind::Cast, cast->getResult(0));
    addEdges(/*goesAnywhere=*/false);
  }
  assignScopes();
}

/// Finds the views and casts outside the targets that lead to `user`.
void FlowGraph::addFeeders(Operation *user,
                           SmallVectorImpl<Operation *> &casts) {
  auto isFeederUse = [&](OpOperand &use) {
    Role role = kind.getRole(use);
    return role == Role::View || role == Role::Cast;
  };
  SmallVector<Operation *> pending = {user};
  while (!pending.empty()) {
    for (Value operand : pending.pop_back_val()->getOperands()) {
      Operation *op = operand.getDefiningOp();
      if (!op || op->getNumOperands() == 0 || feeders.contains(op) ||
          !isa<PtrLikeTypeInterface>(operand.getType()) ||
          !isFeederUse(op->getOpOperand(0)) || targets.contains(op))
        continue;
      feeders.insert(op);
      pending.push_back(op);
      if (kind.isCandidate(op))
        casts.push_back(op);
    }
  }
}

/// Gives edges to the nodes that have none yet, and to those that they reach.
void FlowGraph::addEdges(bool goesAnywhere) {
  for (; firstOpenNode < nodes.size(); ++firstOpenNode) {
    unsigned firstEdge = edges.size();
    if (Value value = nodes[firstOpenNode].value) {
      for (OpOperand &use : value.getUses()) {
        Role role = edges.emplace_back(follow(use, goesAnywhere)).role;
        if (role != Role::Access && role != Role::View)
          nodeOfValue.try_emplace(value, firstOpenNode);
      }
    } else if (const Merge *merge = nodes[firstOpenNode].merge) {
      for (Value merged : merge->values)
        edges.push_back({nullptr, addValue(Node::Kind::Passed, merged),
                         Role::Merge, /*isOutside=*/false});
    }
    nodes[firstOpenNode].firstEdge = firstEdge;
    nodes[firstOpenNode].numEdges = edges.size() - firstEdge;
  }
}

/// Affine ops accept a view's size as a symbol through `memref.cast`, and
/// through no other cast, so none may come between the two.
static bool mustStayWithView(OpOperand &use) {
  return isa<memref::CastOp>(use.getOwner()) &&
         isa_and_present<memref::CastOp, memref::SubViewOp, memref::ViewOp>(
             use.get().getDefiningOp());
}

Edge FlowGraph::follow(OpOperand &use, bool goesAnywhere) {
  Operation *user = use.getOwner();
  Edge edge{&use, kNoNode, kind.getRole(use), /*isOutside=*/false};
  // A terminator's operands are typed by what is around it.
  Operation *owner =
      edge.role == Role::Merge && user->hasTrait<OpTrait::IsTerminator>()
          ? user->getParentOp()
          : user;
  if (!goesAnywhere && !isTargeted(owner) && !feeders.contains(user) &&
      !(edge.role == Role::View && mustStayWithView(use))) {
    edge.isOutside = true;
    return edge;
  }

  switch (edge.role) {
  case Role::Cast:
    edge.to = addValue(Node::Kind::Cast, user->getResult(0));
    break;
  case Role::View:
    // Nothing else leads to this result, so it is new.
    edge.to = nodes.size();
    addNode(Node::Kind::View).value = getViewResult(use);
    break;
  case Role::Foreign:
    for (Value result : user->getResults())
      if (isa<PtrLikeTypeInterface>(result.getType()))
        addValue(Node::Kind::Foreign, result);
    break;
  case Role::Merge:
    if (const Merge *merge = mergeFinder.find(use))
      edge.to = addMergeInput(merge);
    else
      edge.role = Role::Opaque;
    break;
  case Role::Call:
  case Role::Return:
    edge.to = followSignature(use);
    break;
  case Role::Access:
  case Role::ShapedAccess:
  case Role::DeviceAccess:
  case Role::Opaque:
    break;
  }
  return edge;
}

/// Returns the merge of argument `index` of all calls, or of result `index` of
/// all returns.
static Merge mergeSignature(const Callee &callee, unsigned index, bool isResult,
                            bool hasVersions) {
  func::FuncOp function = callee.function;
  Merge merge{function, {}, {}};
  if (!isResult) {
    for (func::CallOp call : callee.calls)
      merge.inputs.push_back(&call->getOpOperand(index));
    merge.values.push_back(function.getArgument(index));
    return merge;
  }
  for (func::ReturnOp terminator : callee.returns)
    merge.inputs.push_back(&terminator->getOpOperand(index));
  // Otherwise each call takes its result from the version that it picks.
  if (!hasVersions)
    for (func::CallOp call : callee.calls)
      merge.values.push_back(call.getResult(index));
  return merge;
}

NodeId FlowGraph::followSignature(OpOperand &use) {
  OrRefusal<const Callee *> found = callees.find(use.getOwner());
  if (!found)
    return kNoNode;
  const Callee *callee = *found;
  func::FuncOp function = callee->function;
  unsigned index = use.getOperandNumber();
  bool isResult = isa<func::ReturnOp>(use.getOwner());
  bool hasVersions = kind.maxVersions > 1;

  if (hasVersions && !isResult) {
    addScope(callee);
    addValue(Node::Kind::Passed, function.getArgument(index));
    return nodeOfCall.at(use.getOwner());
  }

  const Merge *&merge = signatureSlots[{
      callee, isResult ? function.getNumArguments() + index : index}];
  bool isNew = !merge;
  if (isNew)
    merge = &signatureMerges.emplace_back(
        mergeSignature(*callee, index, isResult, hasVersions));
  NodeId id = addMergeInput(merge);
  if (hasVersions && isNew) {
    unsigned scope = addScope(callee);
    scopes[scope].results[index] = id;
    for (func::CallOp call : callee->calls)
      addValue(Node::Kind::Passed, call.getResult(index));
  }
  return id;
}

Node &FlowGraph::addNode(Node::Kind nodeKind) {
  Node &node = nodes.emplace_back();
  node.kind = nodeKind;
  return node;
}

NodeId FlowGraph::addValue(Node::Kind nodeKind, Value value) {
  auto [found, isNew] = nodeOfValue.try_emplace(value, nodes.size());
  if (isNew)
    addNode(nodeKind).value = value;
  return found->second;
}

NodeId FlowGraph::addMergeInput(const Merge *merge) {
  auto [found, isNew] = nodeOfMerge.try_emplace(merge, nodes.size(), 0);
  auto &[id, numInputs] = found->second;
  if (isNew)
    addNode(Node::Kind::Merge).merge = merge;
  nodes[id].hasOtherInputs = ++numInputs < merge->inputs.size();
  return id;
}

unsigned FlowGraph::addScope(const Callee *callee) {
  func::FuncOp function = callee->function;
  auto [found, isNew] = scopeOfFunction.try_emplace(function, scopes.size());
  if (isNew) {
    scopes.push_back(
        {callee, {}, SmallVector<NodeId>(function.getNumResults(), kNoNode)});
    for (func::CallOp call : callee->calls) {
      nodeOfCall[call] = nodes.size();
      Node &node = addNode(Node::Kind::Call);
      node.call = call;
      node.calleeScope = found->second;
    }
  }
  return found->second;
}

void FlowGraph::assignScopes() {
  for (auto [id, node] : llvm::enumerate(nodes)) {
    if (!scopeOfFunction.empty())
      node.scope = scopeOfFunction.lookup(
          callees.getHome(node.call ? node.call->getBlock()
                                    : node.getSample().getParentBlock()));
    node.slot = scopes[node.scope].nodes.size();
    scopes[node.scope].nodes.push_back(id);
  }
}

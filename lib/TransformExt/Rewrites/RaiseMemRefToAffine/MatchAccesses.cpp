//===- MatchAccesses.cpp - Which accesses have affine forms ---------------===//

#include "Planner.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

std::optional<Access> Access::get(Operation *op) {
  return TypeSwitch<Operation *, std::optional<Access>>(op)
      .Case<memref::LoadOp, memref::PrefetchOp>(
          [](auto load) { return Access{load.getMemref(), load.getIndices()}; })
      .Case([](memref::StoreOp store) {
        return Access{
            store.getMemref(), store.getIndices(), {}, {}, store.getValue()};
      })
      .Case([](vector::LoadOp load) {
        return Access{load.getBase(), load.getIndices(), {}, load.getType()};
      })
      .Case([](vector::StoreOp store) {
        return Access{store.getBase(), store.getIndices(), AffineMap(),
                      store.getVectorType(), store.getValueToStore()};
      })
      .Case<affine::AffineLoadOp, affine::AffinePrefetchOp>([](auto load) {
        return Access{load.getMemref(), load.getIndices(), load.getMap()};
      })
      .Case([](affine::AffineStoreOp store) {
        return Access{store.getMemref(), store.getIndices(), store.getMap(),
                      VectorType(), store.getValue()};
      })
      .Case([](affine::AffineVectorLoadOp load) {
        return Access{load.getMemref(), load.getIndices(), load.getMap(),
                      load.getVectorType()};
      })
      .Case([](affine::AffineVectorStoreOp store) {
        return Access{store.getMemref(), store.getIndices(), store.getMap(),
                      store.getVectorType(), store.getValue()};
      })
      .Default([](Operation *) { return std::nullopt; });
}

/// Returns the name of an attribute of `op` that its affine form lacks, or
/// null.
static const char *getLostAttribute(Operation *op) {
  return TypeSwitch<Operation *, const char *>(op)
      .Case<memref::LoadOp, memref::StoreOp, vector::LoadOp, vector::StoreOp>(
          [](auto access) -> const char * {
            if (access.getAlignmentAttr())
              return "alignment";
            BoolAttr nontemporal = access.getNontemporalAttr();
            return nontemporal && nontemporal.getValue() ? "nontemporal"
                                                         : nullptr;
          })
      .Default([](Operation *) { return nullptr; });
}

std::optional<Refusal> raising::checkAffine(Operation *op, StringRef subject,
                                            ArrayRef<AffineForm> forms) {
  for (AffineForm form : forms)
    if (const Atom *blocker = form.getBlocker())
      return Refusal(op, subject + " " + describeBlocker(*blocker));
  return std::nullopt;
}

const OrRefusal<RootMap> &Planner::getRootMap(Value memref) {
  auto found = rootMaps.find(memref);
  if (found == rootMaps.end())
    found = rootMaps.try_emplace(memref, viewChains.getRootMap(memref)).first;
  return found->second;
}

Value Planner::getRoot(Value memref) {
  const OrRefusal<RootMap> &rootMap = getRootMap(memref);
  return rootMap ? rootMap->root : memref;
}

/// Returns true if each dimension of a vector at `operands` runs along the same
/// dimension, counted from the last, of the results of `map`.
static bool keepsVectorShape(FormAlgebra &algebra, AffineMap map,
                             Forms operands, unsigned rank) {
  if (rank > map.getNumDims() || rank > map.getNumResults())
    return false;
  SmallVector<AffineForm> expected = algebra.evaluate(map, operands);
  for (unsigned fromEnd = 1; fromEnd <= rank; ++fromEnd) {
    AffineForm lane = algebra.getOpaque(Obstacle::Varies);
    for (AffineForm *index : {&operands[map.getNumDims() - fromEnd],
                              &expected[expected.size() - fromEnd]})
      *index = algebra.add(*index, lane);
  }
  return algebra.evaluate(map, operands) == expected;
}

OrRefusal<Forms> Planner::getIndices(Operation *op, const Access &access,
                                     bool onRoot) {
  Region *scope = getScope(op);
  FormAlgebra &algebra = analysis.getAlgebra();
  Forms forms;
  for (Value index : access.indices)
    forms.push_back(analysis.getForm(index, scope));
  if (access.map)
    forms = algebra.evaluate(access.map, forms);
  if (!onRoot || getRoot(access.memref) == access.memref)
    return forms;

  const RootMap &rootMap = *getRootMap(access.memref);
  for (const ViewSymbol &symbol : rootMap.symbols) {
    if (symbol.dim)
      return Refusal(op,
                     "a view needs a size that the payload does not compute");
    forms.push_back(analysis.getForm(symbol.value, scope));
  }
  if (access.vector &&
      (!cast<MemRefType>(rootMap.root.getType()).isLastDimUnitStride() ||
       !keepsVectorShape(algebra, rootMap.map, forms, access.vector.getRank())))
    return Refusal(op, "a vector has another shape under its view");
  return Forms(algebra.evaluate(rootMap.map, forms));
}

OrRefusal<Forms> Planner::matchAccess(Operation *op, const Access &access,
                                      bool onRoot) {
  if (const char *name = getLostAttribute(op))
    return Refusal(op, "an affine access cannot carry '" + Twine(name) + "'");
  if (access.vector &&
      isa<VectorType>(
          cast<MemRefType>(access.memref.getType()).getElementType()))
    return Refusal(op, "an affine vector access needs a memref of scalars");
  if (access.vector && access.vector.getRank() == 0)
    return Refusal(op, "an affine vector access needs at least one dimension");
  OrRefusal<Forms> forms = getIndices(op, access, onRoot);
  if (forms)
    if (std::optional<Refusal> refusal = checkAffine(op, "the index", *forms))
      return std::move(*refusal);
  return forms;
}

OrRefusal<Step> Planner::planAccess(Operation *op, const Access &access,
                                    Value root) {
  analysis.advanceTo(op);
  OrRefusal<Forms> forms = matchAccess(op, access, /*onRoot=*/bool(root));
  if (!forms)
    return forms.takeRefusal();
  // Of the fetches of a global, the one that serves for all may lie in a loop.
  if (auto global = root ? root.getDefiningOp<memref::GetGlobalOp>() : nullptr)
    hold(root, getScope(global));
  else if (root)
    plan.heldResults.insert(root);
  return Step{op, writeMap(*forms, op), root};
}

//===- ViewChain.cpp - Indices through chains of views --------------------===//

#include "TransformExt/Analysis/ViewChain.h"

#include "ViewStep.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// The most atoms in an index of a hop that crosses several views.
static constexpr unsigned kMaxHopSize = 64;
/// The most atoms in a `RootMap`.
static constexpr unsigned kMaxMapSize = 256;

static MemRefType getRankedType(Value memref) {
  return cast<MemRefType>(memref.getType());
}

bool transform_ext::isView(Value memref) {
  // Common views are quicker to tell by name; a transpose lacks the interface.
  return isa_and_present<memref::SubViewOp, memref::ExpandShapeOp,
                         memref::CollapseShapeOp, memref::TransposeOp,
                         ViewLikeOpInterface>(memref.getDefiningOp());
}

static SmallVector<IndexSum, 4> getDimensions(IndexAlgebra &algebra,
                                              Value memref) {
  SmallVector<IndexSum, 4> sizes;
  for (int64_t dim : llvm::seq(getRankedType(memref).getRank()))
    sizes.push_back(algebra.getDimension(memref, dim));
  return sizes;
}

static SmallVector<IndexSum, 4> substituteAll(IndexAlgebra &algebra,
                                              ArrayRef<IndexSum> sums,
                                              ArrayRef<IndexSum> indices) {
  return llvm::map_to_vector<4>(
      sums, [&](IndexSum sum) { return algebra.substitute(sum, indices); });
}

const char *ViewChains::getObjection(Value memref) const {
  return checkRoot ? checkRoot(getRankedType(memref)) : nullptr;
}

ViewChains::Hop ViewChains::refuse(Value view, Refusal refusal) {
  Hop hop;
  hop.sizes = algebra.save<IndexSum>(getDimensions(algebra, view));
  hop.origin = getObjection(view) ? Value() : view;
  hop.refusal = &refusals.emplace_front(std::move(refusal));
  return hop;
}

/// Requires the hop of `source`, if that is a view.
ViewChains::Hop ViewChains::computeHop(Operation *view, Value source) {
  Value result = view->getResult(0);
  const Hop *next = hops.lookup(source);
  Value origin = next ? next->origin : getObjection(source) ? Value() : source;
  ViewStep step;
  auto stepTo = [&](Value target) {
    next = hops.lookup(target);
    source = target;
    step = {};
    if (next)
      return computeViewStep(algebra, view, target, next->sizes, step);
    return computeViewStep(algebra, view, target,
                           getDimensions(algebra, target), step);
  };

  // A reinterpret_cast ignores the views under it, so it may leave them.
  Value nearest = source;
  bool skips = isa<memref::ReinterpretCastOp>(view) && origin;
  std::optional<Refusal> refusal = stepTo(skips ? origin : nearest);
  if (refusal && source != nearest)
    refusal = stepTo(nearest);
  if (refusal)
    return refuse(result, std::move(*refusal));

  Hop hop;
  hop.target = source;
  hop.sizes = algebra.save<IndexSum>(step.sizes);
  hop.origin = origin || getObjection(result) ? origin : result;
  hop.zeroDims = algebra.save<unsigned>(step.zeroDims);
  if (!hop.zeroDims.empty())
    hop.refusal = &refusals.emplace_front(
        view, "an index into a unit dimension of a fat raw buffer may be out "
              "of range, and the stride of that dimension is ambiguous");

  // Join the next hop, unless that would pass the last acceptable root.
  if (next && !next->refusal &&
      (!getObjection(next->target) || getObjection(source))) {
    SmallVector<IndexSum, 4> joined =
        substituteAll(algebra, next->indices, step.indices);
    if (llvm::all_of(joined, [](IndexSum index) {
          return index.getSize() <= kMaxHopSize;
        })) {
      hop.target = next->target;
      step.indices = std::move(joined);
    }
  }
  hop.indices = algebra.save<IndexSum>(step.indices);
  return hop;
}

/// Returns null if `memref` is no view.
const ViewChains::Hop *ViewChains::findHop(Value memref) {
  struct Pending {
    Hop *hop;
    Operation *view;
    Value source;
  };
  SmallVector<Pending> pending;
  const Hop *first = nullptr;

  // Go down to a view that is known, then work back up.
  for (Value value = memref; isView(value);) {
    auto [entry, isNew] = hops.try_emplace(value);
    if (isNew)
      entry->second = new (allocator) Hop;
    Hop *hop = entry->second;
    first = first ? first : hop;
    Operation *view = value.getDefiningOp();
    if (!isNew) {
      // Only unreachable code and graph regions can have such a cycle.
      if (!hop->target && !hop->refusal)
        *hop = refuse(value, Refusal(view, "the view is a view of itself"));
      break;
    }
    OrRefusal<Value> source = getViewSource(view);
    if (!source) {
      *hop = refuse(value, source.takeRefusal());
      break;
    }
    pending.push_back({hop, view, *source});
    value = *source;
  }
  for (auto [hop, view, source] : llvm::reverse(pending))
    if (!hop->refusal)
      *hop = computeHop(view, source);
  return first;
}

/// The common case, one view of an acceptable root, has nothing to cancel or to
/// remember. A `reinterpret_cast` needs the ranges of the placeholders.
bool ViewChains::resolveLoneView(Value memref, ArrayRef<IndexSum> indices,
                                 RootAccess &access) {
  Operation *view = memref.getDefiningOp();
  if (!isView(memref) || isa<memref::ReinterpretCastOp>(view))
    return false;
  OrRefusal<Value> source = getViewSource(view);
  if (!source || isView(*source) || getObjection(*source))
    return false;
  ViewStep step;
  if (computeViewStep(algebra, view, *source, getDimensions(algebra, *source),
                      step, indices) ||
      !step.zeroDims.empty())
    return false;
  access.root = *source;
  access.indices.append(step.indices);
  return true;
}

RootAccess ViewChains::resolve(Value memref, ArrayRef<IndexSum> indices) {
  RootAccess deepest;
  if (resolveLoneView(memref, indices, deepest))
    return deepest;

  deepest = {memref, SmallVector<IndexSum, 4>(indices)};
  SmallVector<IndexSum, 4> current;
  // Why no memref since `deepest` can be the root.
  const char *objection = nullptr;
  while (const Hop *hop = findHop(memref)) {
    auto isZero = [&](unsigned dim) { return indices[dim] == 0; };
    if (!hop->target || !llvm::all_of(hop->zeroDims, isZero)) {
      deepest.stop = hop->refusal;
      break;
    }
    memref = hop->target;
    current = substituteAll(algebra, hop->indices, indices);
    indices = current;
    objection = getObjection(memref);
    if (!objection)
      deepest = {memref, current};
  }
  if (objection)
    deepest.stop = &refusals.emplace_front(
        deepest.root.getLoc(), Twine("the memref under the view ") + objection);
  return deepest;
}

namespace {
/// Writes sums out as affine expressions, up to `kMaxMapSize` atoms in all.
class MapWriter {
public:
  explicit MapWriter(MLIRContext *context) : context(context) {}

  AffineExpr write(IndexSum sum) {
    AffineExpr expr = getAffineConstantExpr(0, context);
    for (auto [atom, factor] : sum.terms)
      if (++size <= kMaxMapSize)
        expr = expr + write(*atom) * factor;
    return expr + sum.constant;
  }

  bool isComplete() const { return size <= kMaxMapSize; }
  SmallVector<ViewSymbol> symbols;

private:
  AffineExpr write(const IndexAtom &atom) {
    using Kind = IndexAtom::Kind;
    if (atom.kind == Kind::Placeholder)
      return getAffineDimExpr(atom.number, context);
    if (atom.value)
      return writeSymbol(atom.value, atom.kind == Kind::Dimension
                                         ? std::optional(atom.number)
                                         : std::nullopt);
    AffineExpr lhs = write(atom.lhs);
    if (atom.kind == Kind::Group)
      return lhs;
    AffineExpr rhs = write(atom.rhs);
    if (atom.kind == Kind::Product)
      return lhs * rhs;
    // A divisor of 0 is the size of an empty memref, which has no index.
    if (atom.rhs.isConstant() && atom.rhs.constant < 1)
      return getAffineConstantExpr(0, context);
    return atom.kind == Kind::Quotient ? lhs.floorDiv(rhs) : lhs % rhs;
  }

  AffineExpr writeSymbol(Value value, std::optional<unsigned> dim) {
    size_t position =
        llvm::find_if(symbols,
                      [&](const ViewSymbol &symbol) {
                        return symbol.value == value && symbol.dim == dim;
                      }) -
        symbols.begin();
    if (position == symbols.size())
      symbols.push_back({value, dim});
    return getAffineSymbolExpr(position, context);
  }

  MLIRContext *context;
  unsigned size = 0;
};
} // namespace

OrRefusal<RootMap> ViewChains::getRootMap(Value memref) {
  SmallVector<IndexSum, 4> indices;
  for (auto [dim, size] : llvm::enumerate(getDimensions(algebra, memref)))
    indices.push_back(algebra.getPlaceholder(dim, size));
  RootAccess access = resolve(memref, indices);

  MapWriter writer(memref.getContext());
  SmallVector<AffineExpr> results = llvm::map_to_vector(
      access.indices, [&](IndexSum index) { return writer.write(index); });
  if (!writer.isComplete())
    return Refusal(memref.getLoc(), "the index under the views has more than " +
                                        Twine(kMaxMapSize) + " terms");
  AffineMap map = AffineMap::get(indices.size(), writer.symbols.size(), results,
                                 memref.getContext());
  return RootMap{access.root, map, std::move(writer.symbols), access.stop};
}

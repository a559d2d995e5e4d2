//===- ViewChain.h - Indices through chains of views ------------*- C++ -*-===//
//
// Turns an index into a view into the index of the same element in the memref
// under it. The views are `subview`, `expand_shape`, `collapse_shape`, `cast`,
// `transpose`, `assume_alignment`, `memory_space_cast` and `reinterpret_cast`.
//
// An index in range gives an index in range. On a fat raw buffer, where an
// index may be out of range on purpose, every index keeps its address.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_ANALYSIS_VIEWCHAIN_H
#define TRANSFORMEXT_ANALYSIS_VIEWCHAIN_H

#include "TransformExt/Analysis/IndexAlgebra.h"
#include "TransformExt/Support/Refusal.h"
#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinTypes.h"

#include <forward_list>

namespace mlir::transform_ext {

/// An element of the deepest memref that a chain of views leads to.
struct RootAccess {
  Value root;
  SmallVector<IndexSum, 4> indices;
  /// Why the view that defines `root` was not looked through; null if no view
  /// defines it. It lives as long as the analysis.
  const Refusal *stop = nullptr;
};

/// An operand of a `RootMap`. It dominates the view.
struct ViewSymbol {
  /// An index, or with `dim` a memref whose size there the caller materializes.
  Value value;
  std::optional<unsigned> dim;
};

/// How the indices of a view select an element of its root.
struct RootMap {
  Value root;
  /// Has a dimension for each index of the view, and a result for each index of
  /// the root. Dynamic sizes and strides make it semi-affine.
  AffineMap map;
  /// The symbols of `map`. They need not be valid affine symbols.
  SmallVector<ViewSymbol> symbols;
  /// As in `RootAccess`.
  const Refusal *stop = nullptr;
};

/// Answers questions about chains of views, and creates no IR. It analyses each
/// view once, without recursion, so the views must not change while it is used.
class ViewChains {
public:
  /// Returns null if a memref of this type may be a root, and otherwise a
  /// phrase that follows "the memref under the view".
  using RootCheck = const char *(*)(MemRefType);

  /// With `checkRoot`, a chain ends at the deepest memref that passes it.
  explicit ViewChains(IndexAlgebra &algebra, RootCheck checkRoot = nullptr)
      : algebra(algebra), checkRoot(checkRoot) {}

  /// Returns the element that `memref[indices]` is. `memref` must be ranked.
  RootAccess resolve(Value memref, ArrayRef<IndexSum> indices);

  /// Returns the same for any indices, as an affine map. Refuses only a map too
  /// large to write out.
  OrRefusal<RootMap> getRootMap(Value memref);

private:
  /// Leads from a view to a memref under it, across as many views as keep the
  /// indices small.
  struct Hop {
    /// Null if the view cannot be looked through.
    Value target;
    /// The indices into `target`, over placeholders for those into the view.
    ArrayRef<IndexSum> indices;
    /// The sizes of the view, in terms that do not need the view.
    ArrayRef<IndexSum> sizes;
    /// The deepest acceptable memref with the same base pointer, or null.
    Value origin;
    /// The dimensions of the view whose index must be 0 to take the hop.
    ArrayRef<unsigned> zeroDims;
    /// Why the hop cannot be taken.
    const Refusal *refusal = nullptr;
  };

  const char *getObjection(Value memref) const;
  bool resolveLoneView(Value memref, ArrayRef<IndexSum> indices,
                       RootAccess &access);
  const Hop *findHop(Value memref);
  Hop computeHop(Operation *view, Value source);
  Hop refuse(Value view, Refusal refusal);

  IndexAlgebra &algebra;
  RootCheck checkRoot;
  DenseMap<Value, Hop *> hops;
  llvm::BumpPtrAllocator allocator;
  std::forward_list<Refusal> refusals;
};

/// Returns true if an op that gives another view of a memref defines `memref`,
/// whether or not `ViewChains` can look through it.
bool isView(Value memref);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_VIEWCHAIN_H

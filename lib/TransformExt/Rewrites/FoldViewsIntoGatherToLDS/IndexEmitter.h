//===- IndexEmitter.h - Sums become ops -------------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXEMITTER_H
#define LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXEMITTER_H

#include "ApplyBuilder.h"
#include "LoopNest.h"
#include "TransformExt/Analysis/IndexAlgebra.h"
#include "mlir/IR/Builders.h"

namespace mlir::transform_ext::fold_views {

/// Computes indices with one `affine.apply` for each loop level at which they
/// vary, and shares equal ones among the ops that can see them. What is not
/// affine, a product of values or a division by one, is left to `arith`.
class IndexEmitter {
public:
  /// It moves the insertion point of `builder`. See `LoopNest` for `targets`.
  IndexEmitter(OpBuilder &builder, IndexAlgebra &algebra,
               const Targets *targets)
      : builder(builder), applies(builder), algebra(algebra), nest(targets) {}

  /// Makes `op` the user of what is emitted. Users must come in payload order.
  void setUser(Operation *op);

  /// Returns `index`, which must have no placeholder, as a value.
  Value emit(IndexSum index);

private:
  struct SumInfo {
    static IndexSum getEmptyKey();
    static IndexSum getTombstoneKey();
    static unsigned getHashValue(IndexSum sum) { return sum.hash(); }
    static bool isEqual(IndexSum lhs, IndexSum rhs);
  };

  void emitParts(IndexSum index);
  void setLevel(const IndexAtom &atom, unsigned level);
  unsigned getLevel(const IndexAtom *atom) const { return levels[atom->id]; }
  unsigned getLevel(IndexSum sum) const;
  Value lookup(IndexSum sum) const;
  Value getValue(IndexSum sum);
  Value createAtom(const IndexAtom &atom);
  Value createApply(IndexSum sum);
  AffineExpr getExpr(IndexSum sum, unsigned level,
                     SmallVectorImpl<Value> &operands);

  template <typename OpTy, typename... Args>
  Value create(unsigned level, Args &&...args) {
    builder.setInsertionPoint(nest.getAnchor(level));
    return OpTy::create(builder, user->getLoc(), std::forward<Args>(args)...);
  }

  OpBuilder &builder;
  ApplyBuilder applies;
  IndexAlgebra &algebra;
  LoopNest nest;
  Operation *user = nullptr;
  /// The latest value of each sum, which the current user may not see.
  DenseMap<IndexSum, Value, SumInfo> values;
  /// The level of each atom that `emitParts` has seen, by its id.
  SmallVector<unsigned> levels;
};

} // namespace mlir::transform_ext::fold_views

#endif // LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXEMITTER_H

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
  /// A sum with its hash, so that a growing table need not read the terms.
  struct Key {
    explicit Key(IndexSum sum) : sum(sum), hash(uint32_t(sum.hash())) {}
    explicit Key(int64_t reserved) : hash(reserved) {}

    static Key getEmptyKey() { return Key(-1); }
    static Key getTombstoneKey() { return Key(-2); }
    static unsigned getHashValue(const Key &key) { return key.hash; }
    static bool isEqual(const Key &lhs, const Key &rhs) {
      return lhs.hash == rhs.hash && lhs.sum == rhs.sum;
    }

    IndexSum sum;
    int64_t hash;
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
  DenseMap<Key, Value, Key> values;
  /// The level of each atom that `emitParts` has seen, by its id.
  SmallVector<unsigned> levels;
};

} // namespace mlir::transform_ext::fold_views

#endif // LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXEMITTER_H

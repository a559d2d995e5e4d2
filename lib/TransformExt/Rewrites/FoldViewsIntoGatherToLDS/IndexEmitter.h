//===- IndexEmitter.h - Sums become ops -------------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXEMITTER_H
#define LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXEMITTER_H

#include "IndexOpBuilder.h"
#include "LoopNest.h"
#include "TransformExt/Analysis/IndexAlgebra.h"
#include "mlir/IR/Builders.h"

namespace mlir::transform_ext::fold_views {

/// Computes indices with one `affine.apply` for each loop level at which they
/// vary, and shares equal ones among the ops that can see them. What is not
/// affine, such as a product or a quotient of two values, is left to `arith`.
class IndexEmitter {
public:
  /// See `LoopNest` for `targets`.
  IndexEmitter(OpBuilder &builder, IndexAlgebra &algebra,
               const Targets *targets)
      : ops(builder), algebra(algebra), nest(targets),
        atoms(algebra.getNumAtoms()) {}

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

  static constexpr unsigned kUnknownLevel = -1;

  /// What the canonicalizer may find when it composes the maps under a value.
  /// Each includes the one before.
  enum class Content : uint8_t { Nothing, LoopVariable, LoopRemainder };

  struct AtomState {
    unsigned level = kUnknownLevel;
    Content content = Content::Nothing;
    /// The first sum whose youngest atom this is, and its latest value. Most
    /// atoms have one such sum, which then needs no hashing.
    IndexSum sum;
    Value value;
  };

  void analyze(const IndexAtom &atom);
  void emitParts(IndexSum index);
  unsigned getLevel(const IndexAtom *atom) { return atoms[atom->id].level; }
  unsigned getLevel(IndexSum sum);
  Content getContent(IndexSum sum);
  bool isAffineDivision(const IndexAtom &atom);
  bool needsDifference(const IndexAtom &atom);
  bool isInlined(const IndexAtom &atom);
  Value &getLatestValue(IndexSum sum);
  Value lookup(IndexSum sum);
  Value getValue(IndexSum sum);
  Value createAtom(const IndexAtom &atom);
  Value createSum(IndexSum sum);
  AffineExpr getDivision(const IndexAtom &atom, AffineExpr dividend);
  AffineExpr getExpr(IndexSum sum, unsigned level,
                     SmallVectorImpl<Value> &operands);

  template <typename OpTy>
  Value create(unsigned level, ValueRange operands,
               typename OpTy::Properties properties = {}) {
    return ops.create<OpTy>(nest.getAnchor(level), user->getLoc(), operands,
                            properties);
  }

  IndexOpBuilder ops;
  IndexAlgebra &algebra;
  LoopNest nest;
  Operation *user = nullptr;
  /// Indexed by the atoms' ids.
  SmallVector<AtomState, 0> atoms;
  /// The latest values of the sums that `atoms` has no room for.
  DenseMap<Key, Value, Key> values;
};

} // namespace mlir::transform_ext::fold_views

#endif // LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXEMITTER_H

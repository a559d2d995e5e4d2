//===- IndexAlgebra.h - Symbolic index arithmetic ---------------*- C++ -*-===//
//
// An index is a constant plus multiples of atoms. Unlike an `AffineExpr`, this
// form is always flat, knows the range of a digit and divides by dynamic sizes,
// so a delinearization cancels against its linearization as it is built. It
// also stays out of the context's uniquer, which is slow and never shrinks.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_ANALYSIS_INDEXALGEBRA_H
#define TRANSFORMEXT_ANALYSIS_INDEXALGEBRA_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

#include <optional>

namespace mlir::transform_ext {

struct IndexAtom;

struct IndexTerm {
  bool operator==(const IndexTerm &other) const {
    return atom == other.atom && factor == other.factor;
  }

  const IndexAtom *atom;
  int64_t factor;
};

/// The least and the greatest value of an index.
struct IndexRange {
  int64_t min;
  int64_t max;
};

/// A constant plus terms, with wrapping arithmetic. The terms have distinct
/// atoms, oldest first, and live as long as their `IndexAlgebra`.
struct IndexSum {
  IndexSum(int64_t constant = 0) : constant(constant) {}
  IndexSum(const IndexAtom &atom);
  IndexSum(ArrayRef<IndexTerm> terms, int64_t constant)
      : terms(terms), constant(constant) {}

  bool operator==(const IndexSum &other) const {
    return constant == other.constant && terms == other.terms;
  }
  bool operator!=(const IndexSum &other) const { return !(*this == other); }

  bool isConstant() const { return terms.empty(); }
  /// Returns the atom that this sum equals, or null.
  const IndexAtom *getAtom() const;
  /// Returns the number of atoms in the sum written out, or a huge number.
  unsigned getSize() const;
  std::optional<IndexRange> getRange() const;
  /// Returns true if the sum is known to be at least 0 and less than `limit`.
  bool isBelow(int64_t limit) const;
  /// Sums that differ only in their youngest atom get hashes as near as those
  /// atoms are in memory, which keeps a large table's lookups in the cache.
  uint64_t hash(uint64_t seed = 0) const;

  ArrayRef<IndexTerm> terms;
  int64_t constant;
};

/// What a sum cannot take apart. Equal atoms are one object.
struct IndexAtom {
  enum class Kind : uint8_t {
    /// Stands for index `number` of an access.
    Placeholder,
    /// `value` itself.
    Opaque,
    /// The size of dimension `number` of the memref `value`.
    Dimension,
    /// `lhs` times, divided by, and modulo `rhs`.
    Product,
    Quotient,
    Remainder,
    /// `lhs`, kept whole so that sums stay short. It has no placeholder.
    Group
  };
  enum class Rounding : uint8_t { Floor, Signed, Unsigned };

  /// Returns true if nothing needs to be known of `lhs` and `rhs` to compute
  /// this atom.
  bool isLeaf() const { return value || kind == Kind::Placeholder; }

  Kind kind;
  Rounding rounding = Rounding::Floor;
  unsigned number = 0;
  /// For a quotient or a remainder, the payload's value of it, if it has one.
  Value value = {};
  IndexSum lhs = {};
  /// For a placeholder or an opaque value, zero or else a limit: the atom is
  /// at least 0 and less than this. It never has a placeholder.
  IndexSum rhs = {};

  /// For a quotient or a remainder, whether it comes from `divide`: both are
  /// then indices of one access, whose address puts them together again.
  bool splitsAddress = false;

  // The algebra derives the rest.

  /// Counts up from 0, so an atom comes after those that it is made of.
  unsigned id = 0;
  /// The number of atoms in this one written out. A group, and a product
  /// without a placeholder, are never taken apart and count as one.
  unsigned size = 1;
  bool hasPlaceholder = false;
  std::optional<IndexRange> range = {};
  IndexTerm asTerm = {};
  /// For a remainder that the payload lacks, the quotient that goes with it.
  const IndexAtom *quotient = nullptr;
};

inline IndexSum::IndexSum(const IndexAtom &atom) : IndexSum(atom.asTerm, 0) {}

/// The parts of a division. The dividend is always `quotient * divisor +
/// remainder`, even if a placeholder is later replaced by a number past its
/// limit; only the remainder's range relies on the limits.
struct IndexDivision {
  IndexSum quotient;
  IndexSum remainder;
};

/// Builds and owns simplified sums. It creates no IR, and the indices that it
/// reads must not change until it has read the last.
class IndexAlgebra {
public:
  IndexSum getPlaceholder(unsigned number, IndexSum limit);
  /// Returns the size of a dimension of a ranked memref.
  IndexSum getDimension(Value memref, unsigned dim);

  /// Returns the payload's `index` as a sum, in amortized constant time. It
  /// looks through constants, additions, scalings, `affine.apply`,
  /// `affine.linearize_index`, and divisions of what is known not to be
  /// negative. Other divisions stay whole, but cancel when they are put
  /// together again.
  IndexSum readIndex(Value index);
  /// Returns `size` as a constant or as one atom, so that two mentions of a
  /// size compare equal. A `memref.dim` is the dimension that it asks for.
  IndexSum readSize(Value size);

  /// Returns `lhs + rhs * factor`.
  IndexSum add(IndexSum lhs, IndexSum rhs, int64_t factor = 1);
  /// A dynamic size or stride should be `rhs`, where `divide` looks for it.
  /// Only `lhs` may have placeholders.
  IndexSum multiply(IndexSum lhs, IndexSum rhs);
  /// Splits an index over two dimensions. Rounds down if `divisor` is a
  /// positive constant. Otherwise it rounds towards zero, and a divisor below 1
  /// gives the quotient that 1 gives.
  IndexDivision divide(IndexSum dividend, IndexSum divisor);

  /// Replaces each placeholder of `sum` with its entry in `indices`. This
  /// recurses, so `sum.getSize()` must be small.
  IndexSum substitute(IndexSum sum, ArrayRef<IndexSum> indices);

  /// Returns a bound on the ids of the atoms.
  unsigned getNumAtoms() const { return numAtoms; }

  /// Keeps all sums, but lets later atoms differ from equal earlier ones. This
  /// keeps the tables small where no value is shared, as between functions.
  void forgetAtoms();

  /// Returns a copy of `elements` that lives as long as the algebra.
  template <typename T>
  ArrayRef<T> save(ArrayRef<T> elements) {
    return elements.empty() ? ArrayRef<T>() : elements.copy(allocator);
  }

private:
  class Reader;

  struct AtomInfo : DenseMapInfo<IndexAtom *> {
    static unsigned getHashValue(const IndexAtom *atom);
    static bool isEqual(const IndexAtom *lhs, const IndexAtom *rhs);
  };

  /// Return a new atom and the unique one. `key` sets no derived field.
  IndexAtom *create(const IndexAtom &key);
  IndexAtom &get(const IndexAtom &key);
  IndexSum getOpaque(Value value);

  IndexSum simplify(SmallVectorImpl<IndexTerm> &terms, int64_t constant);
  IndexDivision takeMultiples(IndexSum dividend, int64_t divisor);
  IndexDivision divideByConstant(IndexSum dividend, int64_t divisor,
                                 bool splitsAddress);
  IndexDivision getDivision(IndexAtom key);

  llvm::BumpPtrAllocator allocator;
  unsigned numAtoms = 0;
  DenseSet<IndexAtom *, AtomInfo> atoms;
  /// The atom of each value that is read as opaque. The key is
  /// `Value::getImpl`, whose hash, unlike a value's, keeps neighbours together.
  DenseMap<void *, const IndexAtom *> opaques;
  /// The results of arithmetic read so far, as plain indices and as dividends.
  DenseMap<void *, IndexSum> readings[2];
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_INDEXALGEBRA_H

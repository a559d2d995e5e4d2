//===- AffineForm.h - Affine arithmetic in a normal form --------*- C++ -*-===//
//
// A form is a constant plus multiples of atoms. Unlike `AffineExpr`, it refers
// to SSA values directly, has one spelling for each sum, knows its range, and
// costs no uniquing in the context. Arithmetic on forms is total: what is not
// affine becomes an opaque atom that remembers why.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_ANALYSIS_AFFINEFORM_H
#define TRANSFORMEXT_ANALYSIS_AFFINEFORM_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <cstdint>
#include <limits>

namespace mlir::transform_ext {

/// The most atoms that a form may hold, counting those inside others.
constexpr unsigned kMaxFormSize = 128;

/// The most results of a loop bound, and the most constraints of a condition.
constexpr unsigned kMaxBoundResults = 64;

/// Inclusive bounds on a signed value.
struct ValueBounds {
  int64_t min = std::numeric_limits<int64_t>::min();
  int64_t max = std::numeric_limits<int64_t>::max();
  /// A bound comes from the width of a type and not from a constant in the
  /// program, which gives no evidence that the value gets there.
  bool isLoose = true;
  /// Whether the exact value leaves 64 bits; `min` and `max` then saturate.
  enum class Overflow : uint8_t { Never, Unknown, Shown };
  Overflow overflow = Overflow::Never;
};

/// Why a value has no affine form.
enum class Obstacle : uint8_t {
  Varies,
  NotAffineLoop,
  NonLinear,
  BadDivisor,
  MayBeNegative,
  MayWrap,
  MayTruncate,
  Overflows,
  MinOrMax,
  CannotHoist,
  NotAConjunction,
  Cyclic,
  TooLarge,
};

struct Atom;

struct Term {
  const Atom *atom;
  int64_t coefficient;

  bool operator==(const Term &other) const {
    return atom == other.atom && coefficient == other.coefficient;
  }
};

/// A sum of terms, sorted by `Atom::order`. No number in it is `INT64_MIN`,
/// which an affine map can neither negate nor print.
struct AffineForm {
  ArrayRef<Term> terms;
  int64_t constant = 0;

  bool operator==(const AffineForm &other) const {
    return constant == other.constant && terms == other.terms;
  }
  bool isConstant() const { return terms.empty(); }
  bool isInvariant() const;
  bool isSemiAffine() const;
  /// Returns the atom that keeps this form out of an affine map, or null.
  const Atom *getBlocker() const;
  ValueBounds getBounds() const;
};

/// A factor that sums cannot split.
struct Atom {
  enum Kind : uint8_t {
    /// A loop variable. Its operands are its bounds, all inclusive.
    Dim,
    Symbol,
    /// Two operands, of which the second is invariant.
    FloorDiv,
    CeilDiv,
    Mod,
    Product,
    /// Loop bounds and conditions can split these into their operands. In any
    /// other place they are symbols, or else opaque.
    Min,
    Max,
    Opaque,
  };

  Kind kind = Opaque;
  /// The reason, if this atom is its own blocker.
  Obstacle obstacle = Obstacle::Varies;
  bool isInvariant = false;
  bool isSemiAffine = false;
  unsigned size = 1;
  /// Loop variables come first, from the outside in, and symbols last.
  uint64_t order = 0;
  /// The value that the atom stands for; null for one that arithmetic made.
  Value value;
  ArrayRef<AffineForm> operands;
  ValueBounds bounds;
  const Atom *blocker = nullptr;

  // For a `Dim` alone.
  unsigned numLowerBounds = 0;
  int64_t step = 1;

  ArrayRef<AffineForm> getLowerBounds() const {
    return operands.take_front(numLowerBounds);
  }
  ArrayRef<AffineForm> getUpperBounds() const {
    return operands.drop_front(numLowerBounds);
  }
};

/// Makes, owns and reasons about forms.
class FormAlgebra {
public:
  /// Ends the life of all forms.
  void clear();

  AffineForm getConstant(int64_t value);
  AffineForm getSymbol(Value value, ValueBounds bounds);
  AffineForm getOpaque(Obstacle obstacle, Value culprit = {},
                       ValueBounds bounds = {});
  /// Returns the variable of a loop that lies `depth` regions deep. `upper` is
  /// exclusive, and `limits` are the bounds of the variable's type.
  AffineForm getDim(Value value, unsigned depth, ArrayRef<AffineForm> lower,
                    ArrayRef<AffineForm> upper, int64_t step,
                    ValueBounds limits);
  /// Returns `value`, the `Min` or `Max` of `operands`.
  AffineForm getExtremum(Atom::Kind kind, Value value,
                         ArrayRef<AffineForm> operands, bool isSymbol);

  /// Returns `lhs + rhs * factor`.
  AffineForm add(AffineForm lhs, AffineForm rhs, int64_t factor = 1);
  AffineForm add(AffineForm lhs, int64_t rhs) {
    return add(lhs, getConstant(rhs));
  }
  AffineForm subtract(AffineForm lhs, AffineForm rhs) {
    return add(lhs, rhs, -1);
  }
  AffineForm scale(AffineForm form, int64_t factor) {
    return add({}, form, factor);
  }
  /// Returns `-1 - form`, which is non-negative exactly when `form` is not.
  AffineForm complement(AffineForm form) { return subtract({{}, -1}, form); }
  AffineForm multiply(AffineForm lhs, AffineForm rhs);
  /// `kind` is `FloorDiv`, `CeilDiv` or `Mod`. As in an affine map, a divisor
  /// that is not constant is taken to be positive.
  AffineForm divide(Atom::Kind kind, AffineForm dividend, AffineForm divisor);
  /// Returns the results of `map` for these dimensions and symbols.
  SmallVector<AffineForm> evaluate(AffineMap map,
                                   ArrayRef<AffineForm> operands);
  /// Returns `form`, or an opaque one if constants show that it overflows.
  AffineForm rejectOverflow(AffineForm form);

  /// Returns true if constants or the bounds of loops prove `form >= 0`.
  bool isNonNegative(AffineForm form);
  /// Returns a simplest form that equals `form` modulo the positive `modulus`.
  AffineForm getResidue(AffineForm form, int64_t modulus);
  /// Appends forms whose `Min` or `Max` is `form`: just `form` if it holds no
  /// such atom, or if they would be more than `kMaxBoundResults`.
  void split(Atom::Kind kind, AffineForm form,
             SmallVectorImpl<AffineForm> &parts);

private:
  static ValueBounds getCompoundBounds(Atom::Kind kind, ValueBounds lhs,
                                       ValueBounds rhs);
  Atom *createAtom(Atom::Kind kind, bool isInvariant, unsigned depth = 0);
  AffineForm getForm(const Atom *atom);
  AffineForm getCompound(Atom::Kind kind, AffineForm lhs, AffineForm rhs);
  AffineForm divideByConstant(Atom::Kind kind, AffineForm dividend,
                              int64_t divisor);
  AffineForm evaluate(AffineExpr expr, unsigned numDims,
                      ArrayRef<AffineForm> operands);
  AffineForm rejoinDigits(AffineForm form);
  /// Returns `form` with `replacement` in the place of `term`'s atom.
  AffineForm substitute(AffineForm form, Term term, AffineForm replacement);

  llvm::BumpPtrAllocator allocator;
  /// Divisions and products by hash, so that equal ones are one atom.
  DenseMap<uint64_t, SmallVector<const Atom *, 1>> compounds;
  uint32_t numAtoms = 0;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_AFFINEFORM_H

//===- IndexAlgebra.cpp - Symbolic index arithmetic -----------------------===//

#include "TransformExt/Analysis/IndexAlgebra.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

#include <functional>
#include <numeric>

using namespace mlir;
using namespace mlir::transform_ext;

using Kind = IndexAtom::Kind;
using Rounding = IndexAtom::Rounding;

/// A longer sum is grouped, so that a chain of additions takes linear time.
static constexpr int kMaxTerms = 16;

/// Returns `lhs + rhs * factor`, wrapping as an address does.
static int64_t wrappingAdd(int64_t lhs, int64_t rhs, int64_t factor) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) +
                              static_cast<uint64_t>(rhs) *
                                  static_cast<uint64_t>(factor));
}

//===----------------------------------------------------------------------===//
// Sums and atoms
//===----------------------------------------------------------------------===//

const IndexAtom *IndexSum::getAtom() const {
  bool isAtom = constant == 0 && terms.size() == 1 && terms[0].factor == 1;
  return isAtom ? terms[0].atom : nullptr;
}

unsigned IndexSum::getSize() const {
  unsigned size = 0;
  for (const IndexTerm &term : terms)
    size = llvm::SaturatingAdd(size, term.atom->size);
  return size;
}

std::optional<IndexRange> IndexSum::getRange() const {
  IndexRange range{constant, constant};
  for (auto [atom, factor] : terms) {
    if (!atom->range)
      return std::nullopt;
    auto [low, high] = *atom->range;
    if (factor < 0)
      std::swap(low, high);
    std::optional<int64_t> min = llvm::checkedMulAdd(low, factor, range.min);
    std::optional<int64_t> max = llvm::checkedMulAdd(high, factor, range.max);
    if (!min || !max)
      return std::nullopt;
    range = {*min, *max};
  }
  return range;
}

bool IndexSum::isBelow(int64_t limit) const {
  std::optional<IndexRange> range = getRange();
  return range && range->min >= 0 && range->max < limit;
}

/// Every new index is hashed, and `llvm::hash_combine` is too slow for that.
static uint64_t mix(uint64_t hash, uint64_t word) {
  return llvm::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 32);
}

static uint64_t getAddress(const void *pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

uint64_t IndexSum::hash(uint64_t seed) const {
  if (isConstant())
    return mix(seed, constant);
  for (auto [atom, factor] : terms.drop_back())
    seed = mix(mix(seed, getAddress(atom)), factor);
  auto [youngest, factor] = terms.back();
  return mix(mix(seed, factor), constant) +
         getAddress(youngest) / sizeof(IndexAtom);
}

static auto getKey(const IndexAtom *atom) {
  return std::tie(atom->kind, atom->rounding, atom->number, atom->value,
                  atom->lhs, atom->rhs, atom->splitsAddress);
}

unsigned IndexAlgebra::AtomInfo::getHashValue(const IndexAtom *atom) {
  uint64_t seed = mix(llvm::to_underlying(atom->kind), atom->number);
  return atom->lhs.hash(
      atom->rhs.hash(mix(seed, getAddress(atom->value.getImpl()))));
}

bool IndexAlgebra::AtomInfo::isEqual(const IndexAtom *lhs,
                                     const IndexAtom *rhs) {
  if (rhs == getEmptyKey() || rhs == getTombstoneKey())
    return lhs == rhs;
  return getKey(lhs) == getKey(rhs);
}

static std::optional<IndexRange> computeRange(const IndexAtom &atom) {
  if (atom.kind == Kind::Group)
    return atom.lhs.getRange();
  int64_t limit = atom.rhs.constant;
  if (!atom.rhs.isConstant() || limit < 1 || atom.rounding == Rounding::Signed)
    return std::nullopt;
  if (atom.kind != Kind::Quotient)
    return IndexRange{0, limit - 1};
  std::optional<IndexRange> range = atom.lhs.getRange();
  if (!range || (atom.rounding == Rounding::Unsigned && range->min < 0))
    return std::nullopt;
  return IndexRange{llvm::divideFloorSigned(range->min, limit),
                    llvm::divideFloorSigned(range->max, limit)};
}

static bool hasPlaceholder(IndexTerm term) { return term.atom->hasPlaceholder; }

IndexAtom *IndexAlgebra::create(const IndexAtom &key) {
  auto *atom = new (allocator) IndexAtom(key);
  atom->id = numAtoms++;
  atom->hasPlaceholder = atom->kind == Kind::Placeholder ||
                         llvm::any_of(atom->lhs.terms, hasPlaceholder);
  bool isDivision =
      atom->kind == Kind::Quotient || atom->kind == Kind::Remainder;
  if (!atom->isLeaf() && (isDivision || atom->hasPlaceholder))
    atom->size =
        llvm::SaturatingAdd(1U, atom->lhs.getSize(), atom->rhs.getSize());
  atom->range = computeRange(*atom);
  atom->asTerm = {atom, 1};
  return atom;
}

IndexAtom &IndexAlgebra::get(const IndexAtom &key) {
  // The key holds the slot only until its copy takes it.
  auto [slot, isNew] = atoms.insert(const_cast<IndexAtom *>(&key));
  if (isNew)
    *slot = create(key);
  return **slot;
}

void IndexAlgebra::forgetAtoms() {
  atoms.clear();
  opaques.clear();
  for (auto &table : readings)
    table.clear();
}

IndexSum IndexAlgebra::getPlaceholder(unsigned number, IndexSum limit) {
  return get({Kind::Placeholder, {}, number, {}, {}, limit});
}

IndexSum IndexAlgebra::getDimension(Value memref, unsigned dim) {
  int64_t size = cast<MemRefType>(memref.getType()).getDimSize(dim);
  if (ShapedType::isStatic(size))
    return size;
  return get({Kind::Dimension, {}, dim, memref});
}

//===----------------------------------------------------------------------===//
// Addition and multiplication
//===----------------------------------------------------------------------===//

/// Returns true if `term + remainder` is a multiple of the remainder's
/// dividend.
static bool completesDivision(IndexTerm term, IndexTerm remainder) {
  IndexSum divisor = remainder.atom->rhs;
  const IndexAtom *quotient = term.atom;
  if (divisor.isConstant()) {
    if (term.factor != wrappingAdd(0, remainder.factor, divisor.constant))
      return false;
  } else {
    if (term.factor != remainder.factor || term.atom->kind != Kind::Product ||
        term.atom->rhs != divisor)
      return false;
    quotient = term.atom->lhs.getAtom();
  }
  return quotient && quotient->kind == Kind::Quotient &&
         quotient->rounding == remainder.atom->rounding &&
         quotient->lhs == remainder.atom->lhs && quotient->rhs == divisor;
}

IndexSum IndexAlgebra::simplify(SmallVectorImpl<IndexTerm> &terms,
                                int64_t constant) {
  for (IndexTerm remainder : terms) {
    if (remainder.atom->kind != Kind::Remainder)
      continue;
    auto *quotient = llvm::find_if(terms, [&](IndexTerm term) {
      return completesDivision(term, remainder);
    });
    if (quotient == terms.end())
      continue;
    terms.erase(quotient);
    llvm::erase(terms, remainder);
    return add(simplify(terms, constant), remainder.atom->lhs,
               remainder.factor);
  }

  if (terms.size() > kMaxTerms &&
      llvm::count_if(terms, std::not_fn(hasPlaceholder)) > kMaxTerms) {
    SmallVector<IndexTerm> grouped(terms.begin(), terms.end());
    llvm::erase_if(grouped, hasPlaceholder);
    llvm::erase_if(terms, std::not_fn(hasPlaceholder));
    return add({save<IndexTerm>(terms), constant},
               get({Kind::Group, {}, 0, {}, {save<IndexTerm>(grouped), 0}}));
  }
  return {save<IndexTerm>(terms), constant};
}

IndexSum IndexAlgebra::add(IndexSum lhs, IndexSum rhs, int64_t factor) {
  int64_t constant = wrappingAdd(lhs.constant, rhs.constant, factor);
  if (rhs.isConstant())
    return {lhs.terms, constant};
  if (lhs.isConstant() && factor == 1)
    return {rhs.terms, constant};

  SmallVector<IndexTerm, kMaxTerms> terms;
  const IndexTerm *left = lhs.terms.begin(), *leftEnd = lhs.terms.end();
  for (IndexTerm right : rhs.terms) {
    while (left != leftEnd && left->atom->id < right.atom->id)
      terms.push_back(*left++);
    bool isShared = left != leftEnd && left->atom == right.atom;
    right.factor =
        wrappingAdd(isShared ? (left++)->factor : 0, right.factor, factor);
    if (right.factor != 0)
      terms.push_back(right);
  }
  terms.append(left, leftEnd);
  return simplify(terms, constant);
}

IndexSum IndexAlgebra::multiply(IndexSum lhs, IndexSum rhs) {
  if (rhs.isConstant())
    return add(0, lhs, rhs.constant);
  if (lhs.isConstant())
    return add(0, rhs, lhs.constant);

  // (a + i * s) * t is a * t + i * (s * t), so an index is multiplied once
  // however many dynamic strides it passes.
  if (llvm::count_if(lhs.terms, hasPlaceholder) == 1) {
    auto [atom, factor] = *llvm::find_if(lhs.terms, hasPlaceholder);
    if (atom->kind == Kind::Product) {
      IndexSum rest = add(lhs, *atom, wrappingAdd(0, factor, -1));
      IndexSum offset = multiply(rest, rhs);
      return add(offset, multiply(atom->lhs, multiply(atom->rhs, rhs)), factor);
    }
  }
  return get({Kind::Product, {}, 0, {}, lhs, rhs});
}

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

/// Returns the remainder that `key` describes, and its quotient.
IndexDivision IndexAlgebra::getDivision(IndexAtom key) {
  IndexAtom &remainder = get(key);
  key.kind = Kind::Quotient;
  if (!remainder.quotient)
    remainder.quotient = create(key);
  return {*remainder.quotient, remainder};
}

/// Divides the terms that `divisor` divides, and leaves the others over.
IndexDivision IndexAlgebra::takeMultiples(IndexSum dividend, int64_t divisor) {
  SmallVector<IndexTerm, kMaxTerms> multiples, others;
  for (auto [atom, factor] : dividend.terms) {
    if (factor % divisor == 0)
      multiples.push_back({atom, factor / divisor});
    else
      others.push_back({atom, factor});
  }
  IndexSum rest(multiples.empty() ? dividend.terms : save<IndexTerm>(others),
                dividend.constant);
  // Carry what brings the rest into range, or else at least its constant.
  int64_t carry = llvm::divideFloorSigned(rest.constant, divisor);
  if (std::optional<IndexRange> range = rest.getRange())
    if (int64_t least = llvm::divideFloorSigned(range->min, divisor);
        least == llvm::divideFloorSigned(range->max, divisor))
      carry = least;
  return {{save<IndexTerm>(multiples), carry},
          add(rest, divisor, wrappingAdd(0, carry, -1))};
}

IndexDivision IndexAlgebra::divideByConstant(IndexSum dividend, int64_t divisor,
                                             bool splitsAddress) {
  auto [whole, rest] = takeMultiples(dividend, divisor);
  if (rest.isBelow(divisor))
    return {whole, rest};

  // A low digit takes no part: for 0 <= j < 8, (8i + j) / 32 is i / 4.
  for (const IndexTerm &term : rest.terms) {
    int64_t radix = std::gcd(term.factor % divisor, divisor);
    if (radix == 1)
      continue;
    auto [high, low] = takeMultiples(rest, radix);
    if (!low.isBelow(radix))
      continue;
    auto [quotient, remainder] =
        divideByConstant(high, divisor / radix, splitsAddress);
    return {add(whole, quotient), add(low, remainder, radix)};
  }

  auto [quotient, remainder] = getDivision(
      {Kind::Remainder, Rounding::Floor, 0, {}, rest, divisor, splitsAddress});
  return {add(whole, quotient), remainder};
}

IndexDivision IndexAlgebra::divide(IndexSum dividend, IndexSum divisor) {
  if (divisor.isConstant() && divisor.constant > 0)
    return divideByConstant(dividend, divisor.constant, /*splitsAddress=*/true);

  // For 0 <= j < n, (i * n + j) / n is i.
  IndexSum whole, rest = dividend;
  for (auto [atom, factor] : dividend.terms) {
    IndexSum term = *atom;
    if (atom->kind == Kind::Product && atom->rhs == divisor)
      whole = add(whole, atom->lhs, factor);
    else if (term == divisor)
      whole = add(whole, factor);
    else
      continue;
    rest = add(rest, term, wrappingAdd(0, factor, -1));
  }
  const IndexAtom *digit = rest.getAtom();
  bool isDigit =
      digit && digit->rhs == divisor &&
      llvm::is_contained({Kind::Placeholder, Kind::Opaque}, digit->kind);
  if (isDigit || rest == 0)
    return {whole, rest};
  return getDivision({Kind::Remainder,
                      Rounding::Signed,
                      0,
                      {},
                      dividend,
                      divisor,
                      /*splitsAddress=*/true});
}

IndexSum IndexAlgebra::substitute(IndexSum sum, ArrayRef<IndexSum> indices) {
  auto substituteAtom = [&](const IndexAtom &atom) -> IndexSum {
    if (!atom.hasPlaceholder)
      return atom;
    if (atom.kind == Kind::Placeholder)
      return indices[atom.number];
    IndexSum lhs = substitute(atom.lhs, indices);
    if (atom.kind == Kind::Product)
      return multiply(lhs, atom.rhs);
    IndexDivision division = divide(lhs, atom.rhs);
    return atom.kind == Kind::Quotient ? division.quotient : division.remainder;
  };

  IndexSum result = sum.constant;
  for (auto [atom, factor] : sum.terms)
    result = add(result, substituteAtom(*atom), factor);
  return result;
}

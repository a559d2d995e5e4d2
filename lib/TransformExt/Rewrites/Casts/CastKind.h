//===- CastKind.h - What the engine asks about a kind of cast ---*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_CASTKIND_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_CASTKIND_H

#include "TransformExt/Support/Refusal.h"
#include "mlir/IR/Builders.h"

#include <optional>

namespace mlir::transform_ext::casts {

/// What an op does with a memref operand.
enum class Role : uint8_t {
  /// Accesses it, whatever its memory space, sizes and strides.
  Access,
  /// Uses it in any memory space, but has rules about static shapes.
  ShapedAccess,
  /// Uses it on a GPU, with rules about both.
  DeviceAccess,
  /// Gives a result that refers to the same memory.
  View,
  /// Is a cast of the kind being removed.
  Cast,
  /// Passes it to a value that may also come from elsewhere.
  Merge,
  Call,
  Return,
  /// Decides for itself, through `MemorySpaceCastConsumerOpInterface`.
  Foreign,
  /// Needs the type that it has.
  Opaque,
};

/// Returns the role that `use` has for every kind of cast: never `Cast` or
/// `Foreign`.
Role getCommonRole(OpOperand &use);

/// Returns the result that refers to the memory of `use`, a view's operand.
OpResult getViewResult(OpOperand &use);

/// Gives `result` the type `type`, and keeps its op consistent with it. Adds to
/// `released` the operands that the op no longer needs.
void setResultType(OpResult result, Type type,
                   SmallVectorImpl<Value> &released);

/// Returns the reason, if any, that `use` must not be moved from a cast to
/// `source`, whatever their types.
std::optional<Refusal> checkBypass(OpOperand &use, Value source);

/// The type that a value can have.
struct Fact {
  /// Whether `type` says more than the type that the value has now.
  bool isPrecise() const { return origin; }

  /// Different ops may convert addresses differently, so facts from them
  /// differ.
  bool operator==(const Fact &other) const {
    return type == other.type && isPrecise() == other.isPrecise() &&
           (origin == other.origin ||
            origin->getName() == other.origin->getName());
  }
  bool operator!=(const Fact &other) const { return !(*this == other); }

  /// Null while nothing is known.
  Type type;
  /// The last cast that hid `type`, and so the model for a cast back. Null if
  /// `type` is the type that the value has now.
  Operation *origin = nullptr;
};

/// The legality rules for removing one kind of cast. No query changes the
/// payload.
class CastKind {
public:
  virtual ~CastKind() = default;

  /// Returns true if `op` is a cast that hides something about its source.
  virtual bool isCandidate(Operation *op) const = 0;

  virtual Role getRole(OpOperand &use) const = 0;

  /// Returns true if the users of `cast` could use its source, of which
  /// `source` holds, and lose nothing.
  virtual bool onlyForgets(Operation *cast, Fact source) const = 0;

  /// Returns the type of the view of `use`, were `source` to hold of that
  /// operand, or null if the view cannot take it.
  virtual Type inferViewType(OpOperand &use, Fact source) = 0;

  /// Returns true if `op`, an access or a cast that stays, works with operands
  /// of `operandTypes` and its present results.
  virtual bool accepts(Operation *op, Role role,
                       ArrayRef<Type> operandTypes) const = 0;

  /// Casts `value` to `type` as `origin` would, with its location and
  /// attributes.
  Operation *createCastLike(OpBuilder &builder, Operation *origin, Value value,
                            Type type) const;

  /// Says why the op of `use`, in `role`, keeps the general type.
  Refusal refuse(OpOperand &use, Role role) const;

  /// What the casts hide, such as "memory space".
  const StringLiteral subject;
  /// How many versions of a function may serve callers that disagree. With 1,
  /// callers merge like branches.
  const unsigned maxVersions;

protected:
  CastKind(StringLiteral subject, unsigned maxVersions)
      : subject(subject), maxVersions(maxVersions) {}

private:
  virtual Operation *createCast(OpBuilder &builder, Operation *origin,
                                Value value, Type type) const = 0;
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_CASTKIND_H

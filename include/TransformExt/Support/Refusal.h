//===- Refusal.h - Why a candidate was left alone ---------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_REFUSAL_H
#define TRANSFORMEXT_SUPPORT_REFUSAL_H

#include "mlir/IR/Location.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/Twine.h"

#include <string>
#include <utility>
#include <variant>

namespace mlir::transform_ext {

/// The reason that a rewrite leaves a candidate alone. It is worded once and
/// shown as a missed remark, a silenceable failure or a match failure.
struct Refusal {
  Refusal(Location loc, const Twine &reason) : loc(loc), reason(reason.str()) {}
  Refusal(Operation *op, const Twine &reason) : Refusal(op->getLoc(), reason) {}

  /// A place in the payload.
  Location loc;
  /// A lower-case phrase in a user's words, with no final period.
  std::string reason;
};

/// The answer of a match: a `T`, or the reason that there is none.
template <typename T>
class [[nodiscard]] OrRefusal {
public:
  OrRefusal(T value) : storage(std::move(value)) {}
  OrRefusal(Refusal refusal) : storage(std::move(refusal)) {}

  /// Returns true if this holds a `T`.
  explicit operator bool() const { return std::holds_alternative<T>(storage); }

  T &operator*() { return std::get<T>(storage); }
  const T &operator*() const { return std::get<T>(storage); }
  T *operator->() { return &**this; }
  const T *operator->() const { return &**this; }

  const Refusal &getRefusal() const { return std::get<Refusal>(storage); }
  Refusal takeRefusal() { return std::get<Refusal>(std::move(storage)); }

private:
  std::variant<T, Refusal> storage;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_REFUSAL_H

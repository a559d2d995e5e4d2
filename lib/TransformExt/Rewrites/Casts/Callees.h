//===- Callees.h - Functions whose signatures may change --------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_CALLEES_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_CALLEES_H

#include "TransformExt/Support/Refusal.h"
#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <optional>
#include <vector>

namespace mlir::transform_ext::casts {

/// A private function, with every op that its signature constrains.
struct Callee {
  func::FuncOp function;
  /// In payload order.
  SmallVector<func::CallOp, 2> calls;
  SmallVector<func::ReturnOp, 1> returns;
};

/// Matches the calls in the targets with the functions in the targets.
class Callees {
public:
  explicit Callees(const Targets &targets) : targets(targets) {}

  /// Takes note of `op`, if it is a function or a call. All ops of the targets
  /// come here, in payload order, before any query.
  void add(Operation *op) {
    if (auto function = dyn_cast<func::FuncOp>(op))
      entries.emplace_back().function = function;
    else if (auto call = dyn_cast<func::CallOp>(op))
      calls.push_back(call);
  }

  /// Returns the function that `op` calls or returns from, if its signature may
  /// change.
  OrRefusal<const Callee *> find(Operation *op);

  /// Returns the closest function or symbol table around `block`, in
  /// amortized constant time.
  Operation *getHome(Block *block);

private:
  /// A symbol table and a name in it.
  using Symbol = std::pair<Operation *, StringAttr>;

  Symbol getSymbol(func::CallOp call);
  void matchCalls();
  DenseSet<StringAttr> findOtherReferences() const;

  struct Entry : Callee {
    bool isCalledByAnother = false;
  };

  const Targets &targets;
  std::vector<Entry> entries;
  SmallVector<func::CallOp> calls;
  /// Filled by the first query.
  DenseMap<Symbol, Entry *> entryOfSymbol;
  DenseMap<Block *, Operation *> homes;
  /// The names that anything but a call in the targets refers to.
  std::optional<DenseSet<StringAttr>> otherReferences;
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_CALLEES_H

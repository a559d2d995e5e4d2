//===- Callees.h - Functions whose signatures may change --------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_CASTS_CALLEES_H
#define LIB_TRANSFORMEXT_REWRITES_CASTS_CALLEES_H

#include "TransformExt/Support/Refusal.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <optional>

namespace mlir::transform_ext::casts {

/// A private function, with every op that its signature constrains.
struct Callee {
  func::FuncOp function;
  /// In payload order.
  SmallVector<func::CallOp> calls;
  SmallVector<func::ReturnOp> returns;
};

/// Matches the calls in the targets with the functions in the targets.
class Callees {
public:
  /// Takes note of `op`, if it is a function or a call. All ops of the targets
  /// come here, in payload order, before any query.
  void add(Operation *op) {
    if (auto function = dyn_cast<func::FuncOp>(op))
      functions.push_back(function);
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
  std::optional<unsigned> countUses(Symbol symbol);

  struct Entry : Callee {
    bool isCalledByAnother = false;
  };

  SmallVector<func::FuncOp> functions;
  SmallVector<func::CallOp> calls;
  bool areCallsMatched = false;
  DenseMap<Symbol, Entry> entries;
  DenseMap<Block *, Operation *> homes;
  /// For each table that was searched, whether all uses could be found.
  DenseMap<Operation *, bool> searchedTables;
  DenseMap<Symbol, unsigned> useCounts;
};

} // namespace mlir::transform_ext::casts

#endif // LIB_TRANSFORMEXT_REWRITES_CASTS_CALLEES_H

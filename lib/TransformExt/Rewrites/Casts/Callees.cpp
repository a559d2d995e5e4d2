//===- Callees.cpp - Functions whose signatures may change ----------------===//

#include "Callees.h"

#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

Operation *Callees::getHome(Block *block) {
  SmallVector<Block *> climbed;
  Operation *home = nullptr;
  while (block && !home) {
    home = homes.lookup(block);
    if (home)
      break;
    climbed.push_back(block);
    Operation *parent = block->getParentOp();
    if (parent && (isa<FunctionOpInterface>(parent) ||
                   parent->hasTrait<OpTrait::SymbolTable>()))
      home = parent;
    block = parent ? parent->getBlock() : nullptr;
  }
  for (Block *passed : climbed)
    homes[passed] = home;
  return home;
}

Callees::Symbol Callees::getSymbol(func::CallOp call) {
  Operation *home = getHome(call->getBlock());
  return {home ? SymbolTable::getNearestSymbolTable(home) : nullptr,
          call.getCalleeAttr().getAttr()};
}

void Callees::matchCalls() {
  for (func::FuncOp function : functions) {
    Entry &entry = entries[{function->getParentOp(), function.getNameAttr()}];
    entry.function = function;
    for (Block &block : function.getBody())
      if (auto terminator = dyn_cast<func::ReturnOp>(block.back()))
        entry.returns.push_back(terminator);
  }
  for (func::CallOp call : calls) {
    auto found = entries.find(getSymbol(call));
    if (found == entries.end())
      continue;
    Entry &entry = found->second;
    entry.calls.push_back(call);
    entry.isCalledByAnother |= getHome(call->getBlock()) != entry.function;
  }
}

std::optional<unsigned> Callees::countUses(Symbol symbol) {
  Operation *table = symbol.first;
  auto [searched, isNew] = searchedTables.try_emplace(table, false);
  if (isNew) {
    if (auto uses = SymbolTable::getSymbolUses(&table->getRegion(0))) {
      searched->second = true;
      for (const SymbolTable::SymbolUse &use : *uses)
        ++useCounts[{table, use.getSymbolRef().getRootReference()}];
    }
  }
  if (!searched->second)
    return std::nullopt;
  return useCounts.lookup(symbol);
}

OrRefusal<const Callee *> Callees::find(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  auto parent = dyn_cast<func::FuncOp>(op->getParentOp());
  Symbol symbol = call ? getSymbol(call)
                       : Symbol(parent->getParentOp(), parent.getNameAttr());
  auto refuse = [&](const Twine &reason) {
    return Refusal(op, "the signature of @" + symbol.second.getValue() +
                           " stays, because " + reason);
  };

  if (!std::exchange(areCallsMatched, true))
    matchCalls();
  auto found = entries.find(symbol);
  if (found == entries.end())
    return refuse("the function is outside the target");
  Entry &entry = found->second;
  if (entry.function.isExternal())
    return refuse("the function is defined elsewhere");
  if (!entry.function.isPrivate())
    return refuse("the function is not private");
  if (entry.function->hasAttr("llvm.emit_c_interface"))
    return refuse("the function has a C interface");
  // This also keeps a pass on one function from reading the others, which other
  // threads may be changing.
  if (!entry.isCalledByAnother)
    return refuse("the target has none of its callers");
  std::optional<unsigned> numUses = countUses(symbol);
  if (!numUses)
    return refuse("an unregistered op with a region may hide a caller");
  if (*numUses != entry.calls.size())
    return refuse("it has a use other than a call in the target");
  return &entry;
}

//===- Callees.cpp - Functions whose signatures may change ----------------===//

#include "Callees.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"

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
  entryOfSymbol.reserve(entries.size());
  for (Entry &entry : entries) {
    func::FuncOp function = entry.function;
    entryOfSymbol[{function->getParentOp(), function.getNameAttr()}] = &entry;
    for (Block &block : function.getBody())
      if (auto terminator = dyn_cast<func::ReturnOp>(block.back()))
        entry.returns.push_back(terminator);
  }
  for (func::CallOp call : calls) {
    Entry *entry = entryOfSymbol.lookup(getSymbol(call));
    if (!entry)
      continue;
    entry->calls.push_back(call);
    entry->isCalledByAnother |= getHome(call->getBlock()) != entry->function;
  }
}

/// `SymbolTable::getSymbolUses` would miss the attributes of the table itself,
/// the properties of unregistered ops, and references from outer tables, which
/// no verifier forbids. Going by the bare name errs on the safe side.
DenseSet<StringAttr> Callees::findOtherReferences() const {
  llvm::SmallSetVector<Operation *, 4> roots(llvm::from_range,
                                             targets.getRoots());
  for (const Entry &entry : entries)
    if (entry.isCalledByAnother)
      roots.insert(entry.function->getParentOp());

  DenseSet<StringAttr> names;
  AttrTypeWalker walker;
  walker.addWalk(
      [&](SymbolRefAttr symbol) { names.insert(symbol.getRootReference()); });
  NamedAttrList attrs;
  Targets(roots.getArrayRef()).walk([&](Operation *op) {
    attrs.assign(op->getRawDictionaryAttrs().getValue());
    if (!op->isRegistered()) {
      if (Attribute properties = op->getPropertiesAsAttribute())
        walker.walk(properties);
    } else if (!isa<func::CallOp>(op) || !targets.contains(op)) {
      op->getName().populateInherentAttrs(op, attrs);
    }
    for (NamedAttribute attr : attrs)
      if (!isa<StringAttr, TypeAttr>(attr.getValue()))
        walker.walk(attr.getValue());
  });
  return names;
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

  if (entryOfSymbol.empty() && !entries.empty())
    matchCalls();
  Entry *entry = entryOfSymbol.lookup(symbol);
  if (!entry)
    return refuse("the function is outside the target");
  if (entry->function.isExternal())
    return refuse("the function is defined elsewhere");
  if (!entry->function.isPrivate())
    return refuse("the function is not private");
  if (entry->function->hasAttr("llvm.emit_c_interface"))
    return refuse("the function has a C interface");
  // This also keeps a pass on one function from reading the others, which other
  // threads may be changing.
  if (!entry->isCalledByAnother)
    return refuse("the target has none of its callers");
  if (!otherReferences)
    otherReferences = findOtherReferences();
  if (otherReferences->contains(symbol.second))
    return refuse("it has a use other than a call in the target");
  return entry;
}

//===- Maps.cpp - From forms to maps and their operands -------------------===//

#include "Planner.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

namespace {
/// Numbers the dimensions and symbols of a map. It recurses into forms, whose
/// size is bounded.
struct MapWriter {
  /// Numbers the operands of `form` and appends its structure to `key`.
  void encode(AffineForm form);
  AffineExpr write(AffineForm form, MLIRContext *context);
  AffineExpr write(const Atom &atom, MLIRContext *context);
  unsigned getPosition(const Atom &atom);

  SmallVector<Value, 8> dims, symbols;
  SmallVector<int64_t, 32> key;
};
} // namespace

static bool isOperand(const Atom &atom) { return bool(atom.value); }

unsigned MapWriter::getPosition(const Atom &atom) {
  SmallVectorImpl<Value> &values = atom.kind == Atom::Dim ? dims : symbols;
  unsigned position = llvm::find(values, atom.value) - values.begin();
  if (position == values.size())
    values.push_back(atom.value);
  return position;
}

void MapWriter::encode(AffineForm form) {
  key.append({int64_t(form.terms.size()), form.constant});
  for (auto [atom, coefficient] : form.terms) {
    key.append({atom->kind, coefficient});
    if (isOperand(*atom))
      key.push_back(getPosition(*atom));
    else
      for (AffineForm operand : atom->operands)
        encode(operand);
  }
}

AffineExpr MapWriter::write(const Atom &atom, MLIRContext *context) {
  if (atom.kind == Atom::Dim)
    return getAffineDimExpr(getPosition(atom), context);
  if (isOperand(atom))
    return getAffineSymbolExpr(getPosition(atom), context);
  AffineExpr lhs = write(atom.operands[0], context);
  AffineExpr rhs = write(atom.operands[1], context);
  switch (atom.kind) {
  case Atom::FloorDiv:
    return lhs.floorDiv(rhs);
  case Atom::CeilDiv:
    return lhs.ceilDiv(rhs);
  case Atom::Mod:
    return lhs % rhs;
  default:
    return lhs * rhs;
  }
}

AffineExpr MapWriter::write(AffineForm form, MLIRContext *context) {
  AffineExpr sum;
  for (auto [atom, coefficient] : form.terms) {
    AffineExpr term = write(*atom, context);
    if (coefficient != 1)
      term = term * coefficient;
    sum = sum ? sum + term : term;
  }
  if (!sum)
    return getAffineConstantExpr(form.constant, context);
  return form.constant ? sum + form.constant : sum;
}

BoundMap Planner::writeMap(ArrayRef<AffineForm> forms, Operation *user) {
  MapWriter writer;
  for (AffineForm form : forms)
    writer.encode(form);

  auto found = maps.find(writer.key);
  if (found == maps.end()) {
    MLIRContext *context = user->getContext();
    auto results = llvm::map_to_vector<4>(
        forms, [&](AffineForm form) { return writer.write(form, context); });
    auto map = AffineMapAttr::get(AffineMap::get(
        writer.dims.size(), writer.symbols.size(), results, context));
    // A difference, too, can simplify to a remainder.
    map.getValue().walkExprs([&](AffineExpr expr) {
      plan.hasRemainders |= expr.getKind() == AffineExprKind::Mod;
    });
    found =
        maps.try_emplace(ArrayRef(writer.key).copy(plan.allocator), map).first;
  }

  for (Value symbol : writer.symbols)
    hold(symbol, getScope(user));
  llvm::append_range(writer.dims, writer.symbols);
  return {found->second, ArrayRef(writer.dims).copy(plan.allocator)};
}

void Planner::hold(Value value, Region *scope) {
  if (!isa<OpResult>(value) || hoisted.contains(value.getDefiningOp()))
    return;
  plan.heldResults.insert(value);

  // An op comes up twice: to queue its operands, and then to follow them.
  SmallVector<std::pair<Operation *, bool>> pending = {
      {value.getDefiningOp(), false}};
  while (!pending.empty()) {
    auto [op, isReady] = pending.pop_back_val();
    Surroundings place = nesting.get(op->getBlock());
    if (isReady) {
      plan.hoists.emplace_back(op, place.anchor);
    } else if (place.scope == scope && place.anchor &&
               hoisted.insert(op).second) {
      pending.emplace_back(op, true);
      for (Value operand : llvm::reverse(op->getOperands()))
        if (Operation *definition = operand.getDefiningOp())
          pending.emplace_back(definition, false);
    }
  }
}

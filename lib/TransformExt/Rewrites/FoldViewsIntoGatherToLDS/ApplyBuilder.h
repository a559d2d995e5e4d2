//===- ApplyBuilder.h - Quick creation of affine.apply ----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_APPLYBUILDER_H
#define LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_APPLYBUILDER_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::transform_ext::fold_views {

/// Builds `affine.apply` ops. A payload needs few distinct maps, and asking the
/// context for them again and again would take a third of a fold's time.
class ApplyBuilder {
public:
  explicit ApplyBuilder(OpBuilder &builder)
      : builder(builder),
        name(*RegisteredOperationName::lookup(
            TypeID::get<affine::AffineApplyOp>(), builder.getContext())),
        type(builder.getIndexType()),
        noAttributes(builder.getDictionaryAttr({})) {}

  AffineExpr getDim(unsigned position) {
    while (dims.size() <= position)
      dims.push_back(builder.getAffineDimExpr(dims.size()));
    return dims[position];
  }

  AffineExpr add(AffineExpr lhs, AffineExpr rhs) {
    AffineExpr &sum = sums[{lhs, rhs}];
    if (!sum)
      sum = lhs + rhs;
    return sum;
  }

  AffineExpr combine(AffineExprKind kind, AffineExpr lhs, int64_t rhs) {
    AffineExpr &result = combinations[llvm::to_underlying(kind)][{lhs, rhs}];
    if (!result)
      result =
          getAffineBinaryOpExpr(kind, lhs, builder.getAffineConstantExpr(rhs));
    return result;
  }

  /// Inserts an op whose dimensions are `operands`.
  Value create(Location loc, AffineExpr expr, ValueRange operands) {
    AffineMapAttr &map = maps[{expr, operands.size()}];
    if (!map)
      map = AffineMapAttr::get(AffineMap::get(operands.size(), 0, expr));
    affine::AffineApplyOp::Properties properties{map};
    Operation *op = Operation::create(loc, name, type, operands, noAttributes,
                                      &properties, {}, /*numRegions=*/0);
    return builder.insert(op)->getResult(0);
  }

private:
  template <typename Key, typename T>
  using Cache = DenseMap<std::pair<AffineExpr, Key>, T>;

  OpBuilder &builder;
  OperationName name;
  Type type;
  DictionaryAttr noAttributes;
  SmallVector<AffineExpr> dims;
  Cache<AffineExpr, AffineExpr> sums;
  Cache<int64_t, AffineExpr>
      combinations[llvm::to_underlying(AffineExprKind::LAST_AFFINE_BINARY_OP) +
                   1];
  Cache<unsigned, AffineMapAttr> maps;
};

} // namespace mlir::transform_ext::fold_views

#endif // LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_APPLYBUILDER_H

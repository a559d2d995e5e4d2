//===- IndexOpBuilder.h - Quick creation of index arithmetic ----*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXOPBUILDER_H
#define LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXOPBUILDER_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/ErrorHandling.h"

namespace mlir::transform_ext::fold_views {

/// Builds ops that give one index. A payload needs few distinct maps, so they
/// are remembered: the context's uniquer and the ops' own builders, which look
/// each name up as a string, would take a quarter of a fold's time.
class IndexOpBuilder {
public:
  explicit IndexOpBuilder(OpBuilder &builder)
      : builder(builder), type(builder.getIndexType()),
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

  AffineMapAttr getMap(AffineExpr expr, unsigned numDims) {
    AffineMapAttr &map = maps[{expr, numDims}];
    if (!map)
      map =
          AffineMapAttr::get(AffineMap::get(numDims, /*symbolCount=*/0, expr));
    return map;
  }

  IntegerAttr getIndexAttr(int64_t value) {
    return IntegerAttr::get(type, value);
  }

  template <typename OpTy>
  Value create(Operation *anchor, Location loc, ValueRange operands,
               typename OpTy::Properties &properties) {
    auto name = RegisteredOperationName::lookup(TypeID::get<OpTy>(),
                                                builder.getContext());
    if (!name)
      llvm::reportFatalUsageError("folding views needs the dialect of '" +
                                  OpTy::getOperationName() + "' to be loaded");
    Operation *op = Operation::create(loc, *name, type, operands, noAttributes,
                                      &properties, {}, /*numRegions=*/0);
    builder.setInsertionPoint(anchor);
    return builder.insert(op)->getResult(0);
  }

private:
  static constexpr int kNumBinaryKinds =
      llvm::to_underlying(AffineExprKind::LAST_AFFINE_BINARY_OP) + 1;

  template <typename Key, typename T>
  using Cache = DenseMap<std::pair<AffineExpr, Key>, T>;

  /// A copy, so that the insertion point of the original stays.
  OpBuilder builder;
  Type type;
  DictionaryAttr noAttributes;
  SmallVector<AffineExpr> dims;
  Cache<AffineExpr, AffineExpr> sums;
  Cache<int64_t, AffineExpr> combinations[kNumBinaryKinds];
  Cache<unsigned, AffineMapAttr> maps;
};

} // namespace mlir::transform_ext::fold_views

#endif // LIB_TRANSFORMEXT_REWRITES_FOLDVIEWSINTOGATHERTOLDS_INDEXOPBUILDER_H

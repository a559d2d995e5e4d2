//===- DroppedDims.cpp - What a rank-reducing subview drops ---------------===//

#include "TransformExt/Analysis/DroppedDims.h"

using namespace mlir;
using namespace mlir::transform_ext;

OrRefusal<DroppedDims> transform_ext::computeDroppedDims(memref::SubViewOp op) {
  MemRefType type = op.getType();
  ArrayRef<int64_t> sizes = op.getStaticSizes();
  int64_t rank = type.getRank(), sourceRank = sizes.size();
  DroppedDims result{llvm::SmallBitVector(sourceRank),
                     llvm::SmallBitVector(rank)};
  if (rank == sourceRank)
    return result;

  // Without a unit dimension in the result, the sizes leave no choice.
  if (!llvm::is_contained(type.getShape(), 1)) {
    for (auto [dim, size] : llvm::enumerate(sizes))
      result.dropped[dim] = size == 1;
    return result;
  }

  SmallVector<int64_t> strides = type.getStridesAndOffset().first;
  SmallVector<int64_t> fullStrides =
      memref::SubViewOp::inferResultType(op.getSourceType(),
                                         op.getStaticOffsets(), sizes,
                                         op.getStaticStrides())
          .getStridesAndOffset()
          .first;

  // Gives each dimension of the result the first origin that fits, going in
  // the direction `step`. Every valid choice lies between the two directions'.
  auto findOrigins = [&](int64_t step) -> FailureOr<SmallVector<int64_t>> {
    SmallVector<int64_t> origins(rank);
    int64_t dim = step > 0 ? 0 : rank - 1, found = 0;
    for (int64_t count : llvm::seq(sourceRank)) {
      int64_t origin = step > 0 ? count : sourceRank - 1 - count;
      if (found < rank && sizes[origin] == type.getDimSize(dim) &&
          fullStrides[origin] == strides[dim]) {
        origins[dim] = origin;
        dim += step;
        ++found;
      } else if (sizes[origin] != 1) {
        return failure();
      }
    }
    if (found < rank)
      return failure();
    return origins;
  };
  FailureOr<SmallVector<int64_t>> first = findOrigins(1);
  FailureOr<SmallVector<int64_t>> last = findOrigins(-1);
  if (failed(first) || failed(last))
    return Refusal(op, "the sizes and the strides of a subview disagree about "
                       "which dimensions it drops");

  result.dropped.set();
  for (auto [dim, origin] : llvm::enumerate(*last)) {
    result.dropped.reset(origin);
    result.ambiguous[dim] =
        origin != (*first)[dim] && ShapedType::isDynamic(strides[dim]);
  }
  return result;
}

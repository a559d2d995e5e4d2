//===- StaticTypes.cpp - What a memref type says about a shape ------------===//

#include "StaticTypes.h"

#include "Probe.h"
#include "TransformExt/Analysis/DroppedDims.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

static bool implies(int64_t lhs, int64_t rhs) {
  return lhs == rhs || ShapedType::isDynamic(rhs);
}

bool casts::isAtLeastAsStatic(Type lhs, Type rhs) {
  if (lhs == rhs || isa<UnrankedMemRefType>(rhs))
    return true;
  auto left = dyn_cast<MemRefType>(lhs);
  auto right = cast<MemRefType>(rhs);
  if (!left || !llvm::equal(left.getShape(), right.getShape(), implies))
    return false;
  if (left.getLayout() == right.getLayout())
    return true;

  SmallVector<int64_t> leftStrides, rightStrides;
  int64_t leftOffset, rightOffset;
  if (failed(left.getStridesAndOffset(leftStrides, leftOffset)))
    return false;
  // The identity layout promises contiguity, which dynamic strides do not show.
  if (right.getLayout().isIdentity())
    return leftOffset == 0 && ShapedType::isStaticShape(leftStrides) &&
           leftStrides ==
               MemRefType::get(left.getShape(), left.getElementType())
                   .getStridesAndOffset()
                   .first;
  return succeeded(right.getStridesAndOffset(rightStrides, rightOffset)) &&
         implies(leftOffset, rightOffset) &&
         llvm::equal(leftStrides, rightStrides, implies);
}

/// Returns the product of `sizes`, which is dynamic if one is or on overflow.
static int64_t multiply(ArrayRef<int64_t> sizes) {
  int64_t product = 1;
  for (int64_t size : sizes)
    if (ShapedType::isDynamic(size) ||
        llvm::MulOverflow(product, size, product))
      return ShapedType::kDynamic;
  return product;
}

static MemRefType getStrided(MemRefType model, ArrayRef<int64_t> shape,
                             ArrayRef<int64_t> strides, int64_t offset) {
  return MemRefType::get(
      shape, model.getElementType(),
      StridedLayoutAttr::get(model.getContext(), offset, strides),
      model.getMemorySpace());
}

static Type inferSubView(memref::SubViewOp op, MemRefType source) {
  MemRefType full = memref::SubViewOp::inferResultType(
      source, op.getStaticOffsets(), op.getStaticSizes(),
      op.getStaticStrides());
  MemRefType declared = op.getType();
  if (full.getRank() == declared.getRank())
    return full;

  // A unit dimension that stays is told from one that goes by its stride, and
  // MLIR's lowering aborts if a step makes that differ from the source's. A
  // step given as an operand does so even if it is 1.
  bool hasStep = llvm::any_of(op.getStaticStrides(),
                              [](int64_t step) { return step != 1; });
  OrRefusal<DroppedDims> dims = computeDroppedDims(op);
  if (!dims || (llvm::is_contained(declared.getShape(), 1) && hasStep))
    return nullptr;

  auto [fullStrides, offset] = full.getStridesAndOffset();
  SmallVector<int64_t> strides;
  for (auto [dim, stride] : llvm::enumerate(fullStrides))
    if (!dims->dropped[dim])
      strides.push_back(stride);
  return getStrided(declared, declared.getShape(), strides, offset);
}

/// `computeCollapsedType` would abort on a source that is not contiguous.
static Type inferCollapse(memref::CollapseShapeOp op, MemRefType source) {
  auto [sourceStrides, offset] = source.getStridesAndOffset();
  SmallVector<int64_t> shape, strides;
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    shape.push_back(
        multiply(source.getShape().slice(group.front(), group.size())));
    int64_t last = group.back();
    while (last > group.front() && source.getDimSize(last) == 1)
      --last;
    // A dynamic size may be 1, and then its stride means nothing.
    bool isKnown = last == group.front() || !source.isDynamicDim(last);
    strides.push_back(isKnown ? sourceStrides[last] : ShapedType::kDynamic);
  }
  if (source.getLayout().isIdentity())
    return MemRefType::get(shape, source.getElementType(),
                           MemRefLayoutAttrInterface(),
                           source.getMemorySpace());
  return getStrided(source, shape, strides, offset);
}

static Type inferExpand(memref::ExpandShapeOp op, MemRefType source) {
  SmallVector<int64_t> shape(op.getResultType().getShape());
  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape();
  SmallVector<ReassociationIndices> groups = op.getReassociationIndices();
  for (auto [total, group] : llvm::zip(source.getShape(), groups)) {
    if (ShapedType::isDynamic(total))
      continue;
    // A static size splits only into static sizes. One may follow from the
    // rest.
    SmallVector<int64_t> known, unknownDims;
    for (int64_t dim : group) {
      std::optional<int64_t> size = getConstantIntValue(sizes[dim]);
      if (size && *size >= 0)
        known.push_back(shape[dim] = *size);
      else
        unknownDims.push_back(dim);
    }
    if (unknownDims.empty())
      continue;
    int64_t product = multiply(known);
    if (unknownDims.size() > 1 || product <= 0 || total % product != 0)
      return nullptr;
    shape[unknownDims.front()] = total / product;
  }
  return memref::ExpandShapeOp::computeExpandedType(source, shape, groups)
      .value_or(nullptr);
}

static Type inferTranspose(memref::TransposeOp op, MemRefType source) {
  auto [strides, offset] = source.getStridesAndOffset();
  return getStrided(
      source, applyPermutationMap(op.getPermutation(), source.getShape()),
      applyPermutationMap<int64_t>(op.getPermutation(), strides), offset);
}

static Type inferFatRawBuffer(amdgpu::FatRawBufferCastOp op, Type source) {
  Probe probe(op);
  probe.setOperandType(0, source);
  SmallVector<Type> types;
  if (failed(amdgpu::FatRawBufferCastOp::inferReturnTypes(
          op.getContext(), std::nullopt, probe.getOp()->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(), {}, types)))
    return nullptr;
  return types.front();
}

Type casts::inferStaticViewType(OpResult result, Type source) {
  Operation *op = result.getOwner();
  if (isa<memref::AssumeAlignmentOp, memref::DistinctObjectsOp>(op))
    return source;
  if (auto spaceCast = dyn_cast<memref::MemorySpaceCastOp>(op))
    return *cast<BaseMemRefType>(source).clonePtrWith(
        spaceCast.getType().getMemorySpace(), std::nullopt);

  // A ranked operand stays strided, since its layout only gains detail.
  auto ranked = dyn_cast<MemRefType>(source);
  return TypeSwitch<Operation *, Type>(op)
      .Case([&](memref::SubViewOp view) { return inferSubView(view, ranked); })
      .Case([&](memref::CollapseShapeOp view) {
        return inferCollapse(view, ranked);
      })
      .Case(
          [&](memref::ExpandShapeOp view) { return inferExpand(view, ranked); })
      .Case([&](memref::TransposeOp view) {
        return inferTranspose(view, ranked);
      })
      .Case([&](amdgpu::FatRawBufferCastOp view) {
        return inferFatRawBuffer(view, source);
      })
      // The others state their result's type themselves.
      .Default(result.getType());
}

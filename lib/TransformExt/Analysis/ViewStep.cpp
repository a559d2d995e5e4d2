//===- ViewStep.cpp - Indices through one view ----------------------------===//
//
// An address is linear in the indices, so a step that only scales and adds them
// keeps every address, in range or not. A step that divides keeps them all if
// the source's strides nest as its sizes do, and one that forgets an index only
// if that index is 0. Both hold for any index in range; for a fat raw buffer,
// whose indices may be out of range, they are checked.
//
//===----------------------------------------------------------------------===//

#include "ViewStep.h"

#include "TransformExt/Analysis/DroppedDims.h"
#include "TransformExt/Support/MemorySpace.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::transform_ext;

static bool isFatRawBuffer(Value memref) {
  return isFatRawBufferSpace(
      cast<BaseMemRefType>(memref.getType()).getMemorySpace());
}

OrRefusal<Value> transform_ext::getViewSource(Operation *view) {
  if (isa<amdgpu::FatRawBufferCastOp>(view))
    return Refusal(view, "the view under a fat_raw_buffer_cast sets the "
                         "buffer's base and bounds");
  if (!isa<memref::SubViewOp, memref::ExpandShapeOp, memref::CollapseShapeOp,
           memref::CastOp, memref::TransposeOp, memref::AssumeAlignmentOp,
           memref::MemorySpaceCastOp, memref::ReinterpretCastOp>(view))
    return Refusal(view, "'" + view->getName().getStringRef() +
                             "' does not map elements to those of its source");

  Value source = view->getOperand(0);
  if (isFatRawBuffer(view->getResult(0)) && !isFatRawBuffer(source))
    return Refusal(view, "the memref under a cast to a fat raw buffer has no "
                         "bounds check");
  if (isa<memref::ReinterpretCastOp>(view))
    if (auto op = source.getDefiningOp<memref::ExtractStridedMetadataOp>())
      return op.getSource();
  if (isa<MemRefType>(source.getType()))
    return source;
  auto op = source.getDefiningOp<memref::CastOp>();
  if (op && isa<MemRefType>(op.getSource().getType()))
    return op.getSource();
  return Refusal(view, "the memref under the view is unranked");
}

namespace {
/// Reads a list of static and dynamic entries in order, without building the
/// attributes that the ops' `getMixed` functions do.
class MixedList {
public:
  MixedList(IndexAlgebra &algebra, ArrayRef<int64_t> statics,
            OperandRange dynamics)
      : algebra(algebra), nextStatic(statics.begin()),
        nextDynamic(dynamics.begin()) {}

  IndexSum takeIndex() { return take(&IndexAlgebra::readIndex); }
  IndexSum takeSize() { return take(&IndexAlgebra::readSize); }

private:
  IndexSum take(IndexSum (IndexAlgebra::*read)(Value)) {
    int64_t entry = *nextStatic++;
    return ShapedType::isStatic(entry) ? entry
                                       : (algebra.*read)(*nextDynamic++);
  }

  IndexAlgebra &algebra;
  const int64_t *nextStatic;
  OperandRange::iterator nextDynamic;
};

class StepBuilder {
public:
  StepBuilder(IndexAlgebra &algebra, Operation *view, Value source,
              ArrayRef<IndexSum> sourceSizes, ArrayRef<IndexSum> indices,
              ViewStep &step)
      : algebra(algebra), type(cast<MemRefType>(view->getResult(0).getType())),
        sourceType(cast<MemRefType>(source.getType())),
        sourceSizes(sourceSizes), indices(indices),
        mayBeOutOfRange(isFatRawBufferSpace(type.getMemorySpace())),
        step(step) {
    step.indices.resize(sourceSizes.size());
  }

  std::optional<Refusal> build(memref::SubViewOp op);
  std::optional<Refusal> build(memref::ExpandShapeOp op);
  std::optional<Refusal> build(memref::CollapseShapeOp op);
  std::optional<Refusal> build(memref::TransposeOp op);
  std::optional<Refusal> build(memref::ReinterpretCastOp op);
  std::optional<Refusal> buildIdentity(Operation *op);

private:
  IndexSum addDim(IndexSum size);
  bool areStridesNested(ArrayRef<unsigned> dims) const;
  void delinearize(IndexSum position, ArrayRef<unsigned> dims,
                   ArrayRef<IndexSum> radixes);
  bool isInSource(unsigned dim) const;
  LogicalResult locate(IndexSum address);

  IndexAlgebra &algebra;
  MemRefType type;
  MemRefType sourceType;
  ArrayRef<IndexSum> sourceSizes;
  ArrayRef<IndexSum> indices;
  bool mayBeOutOfRange;
  ViewStep &step;
};
} // namespace

/// Records the size of the view's next dimension, and returns the index in it.
IndexSum StepBuilder::addDim(IndexSum size) {
  unsigned dim = step.sizes.size();
  step.sizes.push_back(type.isDynamicDim(dim) ? size : type.getDimSize(dim));
  return indices.empty() ? algebra.getPlaceholder(dim, step.sizes.back())
                         : indices[dim];
}

std::optional<Refusal> StepBuilder::buildIdentity(Operation *op) {
  if (type.getRank() != sourceType.getRank())
    return Refusal(op, "a cast of an unranked memref changes its rank");
  for (auto [index, size] : llvm::zip_equal(step.indices, sourceSizes))
    index = addDim(size);
  return std::nullopt;
}

std::optional<Refusal> StepBuilder::build(memref::TransposeOp op) {
  for (AffineExpr result : op.getPermutation().getResults()) {
    unsigned dim = cast<AffineDimExpr>(result).getPosition();
    step.indices[dim] = addDim(sourceSizes[dim]);
  }
  return std::nullopt;
}

std::optional<Refusal> StepBuilder::build(memref::SubViewOp op) {
  OrRefusal<DroppedDims> dims = computeDroppedDims(op);
  if (!dims)
    return dims.takeRefusal();
  if (mayBeOutOfRange)
    llvm::append_range(step.zeroDims, dims->ambiguous.set_bits());

  MixedList offsets(algebra, op.getStaticOffsets(), op.getOffsets());
  MixedList sizes(algebra, op.getStaticSizes(), op.getSizes());
  MixedList strides(algebra, op.getStaticStrides(), op.getStrides());
  for (auto [dim, index] : llvm::enumerate(step.indices)) {
    index = offsets.takeIndex();
    IndexSum size = sizes.takeSize();
    IndexSum stride = strides.takeSize();
    if (!dims->dropped[dim])
      index = algebra.add(index, algebra.multiply(addDim(size), stride));
  }
  return std::nullopt;
}

std::optional<Refusal> StepBuilder::build(memref::ExpandShapeOp op) {
  MixedList sizes(algebra, op.getStaticOutputShape(), op.getOutputShape());
  for (auto [index, group] :
       llvm::zip_equal(step.indices, op.getReassociation())) {
    for (size_t count = cast<ArrayAttr>(group).size(); count > 0; --count) {
      IndexSum digit = addDim(sizes.takeSize());
      index = algebra.add(algebra.multiply(index, step.sizes.back()), digit);
    }
  }
  // A source of rank 0 has no index to take over those of the view.
  for (int64_t dim : llvm::seq<int64_t>(step.sizes.size(), type.getRank())) {
    addDim(1);
    if (mayBeOutOfRange)
      step.zeroDims.push_back(dim);
  }
  return std::nullopt;
}

/// Returns true if the type proves that a step in each of the source's `dims`
/// is a full turn of the next one.
bool StepBuilder::areStridesNested(ArrayRef<unsigned> dims) const {
  if (sourceType.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides = sourceType.getStridesAndOffset().first;
  return llvm::all_of(llvm::zip(dims, dims.drop_front()), [&](auto pair) {
    auto [outer, inner] = pair;
    IndexSum size = sourceSizes[inner];
    return size.isConstant() && ShapedType::isStatic(strides[inner]) &&
           llvm::checkedMul(strides[inner], size.constant) == strides[outer];
  });
}

/// Spreads `position` over the source's `dims`. The first has no bound; each
/// other has its entry in `radixes`, which is indexed by dimension.
void StepBuilder::delinearize(IndexSum position, ArrayRef<unsigned> dims,
                              ArrayRef<IndexSum> radixes) {
  for (unsigned dim : llvm::reverse(dims.drop_front())) {
    IndexDivision division = algebra.divide(position, radixes[dim]);
    step.indices[dim] = division.remainder;
    position = division.quotient;
  }
  step.indices[dims.front()] = position;
}

std::optional<Refusal> StepBuilder::build(memref::CollapseShapeOp op) {
  unsigned first = 0;
  for (auto group : op.getReassociation().getAsRange<ArrayAttr>()) {
    // The stride of a unit dimension means nothing, so its index stays 0.
    SmallVector<unsigned, 4> dims;
    IndexSum size = 1;
    for (unsigned dim : llvm::seq<unsigned>(first, first + group.size())) {
      size = algebra.multiply(size, sourceSizes[dim]);
      if (sourceType.getDimSize(dim) != 1)
        dims.push_back(dim);
    }
    if (dims.empty())
      dims.push_back(first);
    first += group.size();

    if (mayBeOutOfRange && !areStridesNested(dims))
      return Refusal(op, "the collapsed dimensions of a fat raw buffer are not "
                         "known to be contiguous, so an index out of range "
                         "could come into range");
    delinearize(addDim(size), dims, sourceSizes);
  }
  return std::nullopt;
}

/// Returns true if the index in the source's `dim` is proved to be in range.
bool StepBuilder::isInSource(unsigned dim) const {
  return sourceSizes[dim].isConstant() &&
         step.indices[dim].isBelow(sourceSizes[dim].constant);
}

/// Finds the source's element that lies `address` past the base pointer.
LogicalResult StepBuilder::locate(IndexSum address) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(sourceType.getStridesAndOffset(strides, offset)) ||
      ShapedType::isDynamic(offset))
    return failure();
  IndexSum position = algebra.add(address, offset, -1);

  SmallVector<unsigned, 4> dims;
  for (unsigned dim : llvm::seq<unsigned>(sourceType.getRank()))
    if (sourceType.getDimSize(dim) != 1)
      dims.push_back(dim);
  if (dims.empty())
    return success(position == 0);

  SmallVector<IndexSum, 4> radixes(sourceSizes);
  if (!sourceType.getLayout().isIdentity()) {
    llvm::sort(dims, [&](unsigned lhs, unsigned rhs) {
      return std::pair(strides[rhs], lhs) < std::pair(strides[lhs], rhs);
    });
    // A dynamic stride is negative too.
    if (strides[dims.back()] < 1)
      return failure();
    for (auto [outer, inner] : llvm::zip(dims, ArrayRef(dims).drop_front())) {
      if (strides[outer] % strides[inner] != 0)
        return failure();
      radixes[inner] = strides[outer] / strides[inner];
    }
    IndexDivision division = algebra.divide(position, strides[dims.back()]);
    if (division.remainder != 0)
      return failure();
    position = division.quotient;
  }
  delinearize(position, dims, radixes);

  // The view may reach what the source leaves out: its padding, what precedes
  // its offset, or what follows its end.
  for (unsigned dim : ArrayRef(dims).drop_front())
    if (radixes[dim] != sourceSizes[dim] && !isInSource(dim))
      return failure();
  bool isKnown = sourceSizes[dims.front()].isConstant() && address.getRange() &&
                 llvm::all_of(address.terms, [](IndexTerm term) {
                   return term.atom->hasPlaceholder;
                 });
  return success((offset == 0 && !isKnown) || isInSource(dims.front()));
}

std::optional<Refusal> StepBuilder::build(memref::ReinterpretCastOp op) {
  MixedList sizes(algebra, op.getStaticSizes(), op.getSizes());
  MixedList strides(algebra, op.getStaticStrides(), op.getStrides());
  IndexSum address =
      MixedList(algebra, op.getStaticOffsets(), op.getOffsets()).takeIndex();
  for (int64_t count = type.getRank(); count > 0; --count) {
    IndexSum index = addDim(sizes.takeSize());
    IndexSum stride = strides.takeSize();
    address = algebra.add(address, algebra.multiply(index, stride));
  }
  if (failed(locate(address)))
    return Refusal(op, "the elements of a reinterpret_cast are not known to be "
                       "elements of the memref under it");
  return std::nullopt;
}

std::optional<Refusal>
transform_ext::computeViewStep(IndexAlgebra &algebra, Operation *view,
                               Value source, ArrayRef<IndexSum> sourceSizes,
                               ViewStep &step, ArrayRef<IndexSum> indices) {
  StepBuilder builder(algebra, view, source, sourceSizes, indices, step);
  return TypeSwitch<Operation *, std::optional<Refusal>>(view)
      .Case<memref::SubViewOp, memref::ExpandShapeOp, memref::CollapseShapeOp,
            memref::TransposeOp, memref::ReinterpretCastOp>(
          [&](auto op) { return builder.build(op); })
      .Default([&](Operation *op) { return builder.buildIdentity(op); });
}

//===- Sharing.cpp - How threads divide a copy ----------------------------===//

#include "Sharing.h"

#include "TransformExt/Support/MemorySpace.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

#include <numeric>

using namespace mlir;
using namespace mlir::transform_ext;

static constexpr uint64_t kUnbounded = std::numeric_limits<uint64_t>::max();

/// The search for the bound of a size ends after this many views.
static constexpr unsigned kMaxViews = 64;

SmallVector<SmallVector<int64_t, 2>>
transform_ext::getTrailingGroups(int64_t rank, int64_t count) {
  SmallVector<SmallVector<int64_t, 2>> groups(rank - count + 1);
  for (int64_t dim = 0; dim < rank; ++dim)
    groups[std::min(dim, rank - count)].push_back(dim);
  return groups;
}

static MemRefType getMemRefType(Value memref) {
  return cast<MemRefType>(memref.getType());
}

static bool canGatherFrom(Value memref) {
  Attribute space = cast<BaseMemRefType>(memref.getType()).getMemorySpace();
  return isGlobalSpace(space) || isFatRawBufferSpace(space);
}

/// Returns the bytes of an element of `memref` if vectors of such elements lie
/// in memory as the memref does, and otherwise zero.
static int64_t getPackedElementBytes(Value memref) {
  Type element = getMemRefType(memref).getElementType();
  if (!element.isIntOrFloat())
    return 0;
  unsigned bits = element.getIntOrFloatBitWidth();
  return llvm::isPowerOf2_32(bits) ? bits / 8 : 0;
}

/// Returns the dimension of the source that dynamic size `index` is taken in.
static unsigned getDimOfDynamicSize(memref::SubViewOp subview, unsigned index) {
  for (auto [dim, size] : llvm::enumerate(subview.getStaticSizes()))
    if (ShapedType::isDynamic(size) && index-- == 0)
      return dim;
  llvm_unreachable("a subview has as many dynamic sizes as its type");
}

/// Returns the least constant among the operands of `size`, if it is a minimum.
static uint64_t getBound(Value size) {
  uint64_t bound = kUnbounded;
  if (auto min = size.getDefiningOp<affine::AffineMinOp>())
    for (AffineExpr result : min.getMap().getResults())
      if (auto constant = dyn_cast<AffineConstantExpr>(result))
        bound = std::min<uint64_t>(bound, constant.getValue());
  return bound;
}

/// Returns a bound on a size of `memref`, from the views that lead to it. A
/// subview is no longer than what it views.
static uint64_t getBound(Value memref, unsigned dim) {
  uint64_t bound = kUnbounded;
  for (unsigned depth = 0; depth < kMaxViews; ++depth) {
    auto type = dyn_cast<MemRefType>(memref.getType());
    if (!type)
      break;
    if (!type.isDynamicDim(dim))
      return std::min<uint64_t>(bound, type.getDimSize(dim));
    if (auto subview = memref.getDefiningOp<memref::SubViewOp>()) {
      unsigned index = type.getDynamicDimIndex(dim);
      bound = std::min(bound, getBound(subview.getSizes()[index]));
      dim = getDimOfDynamicSize(subview, index);
    } else if (!isa_and_present<memref::CastOp, memref::MemorySpaceCastOp>(
                   memref.getDefiningOp())) {
      break;
    }
    memref = getViewedMemRef(memref);
  }
  return bound;
}

namespace {
/// What limits the width of a piece.
struct Width {
  int64_t elements;
  StringRef limit;

  void restrictTo(int64_t most, StringRef reason) {
    if (most < elements)
      *this = {std::max<int64_t>(most, 1), reason};
  }
};

class SharingPlanner {
public:
  SharingPlanner(LDSCopy copy, Alignment &alignment, const Chip &chip)
      : sharing{copy}, alignment(alignment), chip(chip),
        source(copy.getSource()), tile(copy.getDestination()) {}

  Sharing run(Kernel kernel, KernelMemory &memory, CopyKind kind);

private:
  Width findWidth(int64_t mergedDims);
  void chooseMergedDims();
  void measureTile();
  std::string tryGather(Kernel kernel, KernelMemory &memory);
  SmallVector<int64_t> getBox(int64_t elements) const;
  bool fitBoxToWaves(MutableArrayRef<int64_t> box, int64_t elements,
                     int64_t lanes) const;

  Sharing sharing;
  Alignment &alignment;
  const Chip &chip;
  Value source, tile;
  Width width = {};

  // The tile, after its trailing dimensions have been merged.
  SmallVector<int64_t> sizes, strides;
  /// No size is larger. Dynamic where no bound is known.
  SmallVector<int64_t> bounds;
};
} // namespace

/// Returns the most elements in a piece if the last `mergedDims` dimensions
/// count as one. A piece never straddles the edge of the tile.
Width SharingPlanner::findWidth(int64_t mergedDims) {
  Width result{chip.maxAccessBytes, ""};
  int64_t rank = getMemRefType(tile).getRank();
  for (Value memref : {source, tile}) {
    MemRefType type = getMemRefType(memref);
    int64_t bytes = getPackedElementBytes(memref);
    if (bytes == 0)
      return {1, "the elements do not pack into vectors"};
    if (rank == 0 || !type.isLastDimUnitStride())
      return {1, "the rows are not contiguous"};
    result.restrictTo(chip.maxAccessBytes / bytes, "");
    int64_t aligned = alignment.ofAddress(memref) / bytes;
    for (int64_t dim = 0; dim < rank - mergedDims; ++dim)
      if (type.getDimSize(dim) != 1)
        aligned = std::min(aligned, alignment.ofStride(memref, dim));
    result.restrictTo(aligned, memref == source
                                   ? "the source's rows may be unaligned"
                                   : "the destination's rows may be unaligned");
  }

  int64_t rowLength = 1;
  for (int64_t dim = rank - mergedDims; dim < rank; ++dim)
    rowLength = std::min(Alignment::kMax,
                         rowLength * std::max(alignment.ofSize(source, dim),
                                              alignment.ofSize(tile, dim)));
  result.restrictTo(rowLength, "the length of a row may be odd");
  return result;
}

/// Short rows that follow each other on both sides can make wider pieces.
void SharingPlanner::chooseMergedDims() {
  width = findWidth(1);
  int64_t rank = getMemRefType(tile).getRank();
  for (int64_t count = 2; count <= rank; ++count) {
    for (MemRefType type : {getMemRefType(source), getMemRefType(tile)})
      if (!type.isStrided() || !type.areTrailingDimsContiguous(count) ||
          !memref::CollapseShapeOp::isGuaranteedCollapsible(
              type, getTrailingGroups(rank, count)))
        return;
    if (Width merged = findWidth(count); merged.elements > width.elements) {
      width = merged;
      sharing.mergedDims = count;
    }
  }
}

void SharingPlanner::measureTile() {
  auto merge = [&](Value memref) {
    MemRefType type = getMemRefType(memref);
    if (sharing.mergedDims == 1)
      return type;
    return memref::CollapseShapeOp::computeCollapsedType(
        type, getTrailingGroups(type.getRank(), sharing.mergedDims));
  };
  MemRefType type = merge(tile);
  llvm::append_range(sizes, type.getShape());
  for (auto [size, other] : llvm::zip_equal(sizes, merge(source).getShape()))
    if (ShapedType::isDynamic(size))
      size = other;
  strides = type.isStrided()
                ? type.getStridesAndOffset().first
                : SmallVector<int64_t>(sizes.size(), ShapedType::kDynamic);

  SmallVector<uint64_t> limits(sizes.size(), 1);
  uint64_t elements = 1;
  for (size_t dim = 0, rank = getMemRefType(tile).getRank(); dim < rank;
       ++dim) {
    uint64_t bound = std::min(getBound(source, dim), getBound(tile, dim));
    uint64_t &limit = limits[std::min(dim, limits.size() - 1)];
    limit = llvm::SaturatingMultiply(limit, bound);
    elements = llvm::SaturatingMultiply(elements, bound);
  }
  // Bounds that no tile can reach would leave the threads idle.
  bounds = sizes;
  if (elements <= static_cast<uint64_t>(chip.ldsBytes))
    for (auto [bound, limit] : llvm::zip_equal(bounds, limits))
      if (ShapedType::isDynamic(bound) && limit != kUnbounded)
        bound = limit;
}

SmallVector<int64_t> SharingPlanner::getBox(int64_t elements) const {
  SmallVector<int64_t> box = bounds;
  if (!box.empty() && ShapedType::isStatic(box.back()))
    box.back() = llvm::divideCeil(box.back(), elements);
  return box;
}

/// Widens `box` until the cells of each wave follow each other in LDS, and the
/// first holds a piece if any does. A gather writes like that.
bool SharingPlanner::fitBoxToWaves(MutableArrayRef<int64_t> box,
                                   int64_t elements, int64_t lanes) const {
  // The cells of the dimensions so far, which follow each other.
  int64_t run = 1;
  int64_t last = box.size() - 1;
  for (int64_t dim = last; dim >= 0 && run % lanes != 0; --dim) {
    if (box[dim] == 1)
      continue;
    if (strides[dim] != (dim == last ? 1 : run * elements))
      return false;
    int64_t outer = dim - 1;
    while (outer >= 0 && box[outer] == 1)
      --outer;
    if (outer < 0)
      return true;

    // A wave either takes whole rows, with their gaps, or stays within a row.
    int64_t step = run * elements;
    int64_t pitch = strides[outer] % step == 0 ? strides[outer] / step : 0;
    bool hasGaps = pitch != box[dim] || ShapedType::isDynamic(sizes[dim]);
    if (pitch >= box[dim] &&
        (!hasGaps || (pitch <= lanes && lanes % (run * pitch) == 0)))
      box[dim] = pitch;
    else
      box[dim] = llvm::alignTo(box[dim], lanes / std::gcd(lanes, run));
    run *= box[dim];
  }
  return true;
}

/// Makes `sharing` a gather, or returns why it cannot be one.
std::string SharingPlanner::tryGather(Kernel kernel, KernelMemory &memory) {
  if (getElementTypeOrSelf(source) != getElementTypeOrSelf(tile))
    return "the copy converts its elements";
  if (!canGatherFrom(source) || !canGatherFrom(memory.getRoot(source)))
    return "the source is not in global memory";
  std::optional<int64_t> threads = kernel.getWorkgroupSize();
  if (!threads)
    return "the size of the workgroup is not a constant";
  int64_t bytes = getPackedElementBytes(tile);
  if (bytes == 0)
    return width.limit.str();
  if (strides.empty() || strides.back() != 1)
    return "the destination's rows are not contiguous";
  if (ShapedType::isDynamicShape(bounds))
    return "the size of the tile has no static bound";

  std::string reason;
  int64_t lanes = std::min(*threads, chip.waveSize);
  for (int64_t laneBytes : chip.gatherBytes) {
    int64_t elements = laneBytes / bytes;
    if (elements == 0 || elements > width.elements)
      continue;
    SmallVector<int64_t> box = getBox(elements);
    int64_t pieces = llvm::product_of(box);
    // With most lanes idle, registers are the faster way.
    if (!fitBoxToWaves(box, elements, lanes) ||
        llvm::product_of(box) > std::max(2 * pieces, lanes)) {
      reason = "a wave writes contiguously, and the destination has gaps";
      continue;
    }
    sharing.width = elements;
    sharing.box = std::move(box);
    sharing.lanes = lanes;
    return "";
  }
  if (!reason.empty())
    return reason;
  return (chip.name + " cannot gather " + Twine(width.elements * bytes) +
          " bytes a lane" + (width.limit.empty() ? "" : ", and ") + width.limit)
      .str();
}

Sharing SharingPlanner::run(Kernel kernel, KernelMemory &memory,
                            CopyKind kind) {
  chooseMergedDims();
  measureTile();
  sharing.width = width.elements;
  sharing.box = getBox(width.elements);
  sharing.whyRegisters = kind == CopyKind::Registers
                             ? "the script asks for it"
                             : tryGather(kernel, memory);
  return std::move(sharing);
}

Sharing transform_ext::planSharing(LDSCopy copy, Kernel kernel,
                                   KernelMemory &memory, Alignment &alignment,
                                   const LowerLDSCopiesOptions &options) {
  return SharingPlanner(copy, alignment, options.chip)
      .run(kernel, memory, options.kind);
}

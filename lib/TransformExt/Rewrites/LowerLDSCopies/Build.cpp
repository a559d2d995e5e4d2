//===- Build.cpp - The code of a shared copy ------------------------------===//

#include "Sharing.h"

#include "TransformExt/Analysis/LDSUsage.h"
#include "TransformExt/Support/Edits.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

#include <map>

using namespace mlir;
using namespace mlir::transform_ext;

/// A copy of more rounds than this is a loop.
static constexpr int64_t kMaxUnrolledRounds = 16;

namespace {
class CopyBuilder {
public:
  CopyBuilder(RewriterBase &rewriter, const Sharing &sharing, Kernel kernel)
      : rewriter(rewriter), sharing(sharing), kernel(kernel),
        loc(sharing.copy.getOp()->getLoc()) {}

  SmallVector<Operation *> build(Operation *deadline);

private:
  Value constant(int64_t value);
  template <typename OpTy>
  Value arithmetic(Value lhs, Value rhs);
  /// Returns `condition && lhs < rhs`. A null condition is true.
  Value andIsBelow(Value condition, Value lhs, Value rhs);
  /// Runs `body` under `condition`. It returns null, or a value of `type` that
  /// is poison otherwise.
  Value buildGuarded(Value condition, Type type, function_ref<Value()> body);

  Value getSize(unsigned dim);
  void measureTile();
  void identifyThread();
  SmallVector<Value> getIndices(Value cell);
  Type getPieceType(Value memref) const;
  llvm::Align getPieceAlignment(Value memref) const;
  Value load(ValueRange indices);
  Value convert(Value piece);
  Operation *store(Value piece, ValueRange indices);
  void buildRound(Value firstCell, bool mayPassEnd, Operation *deadline);

  RewriterBase &rewriter;
  const Sharing &sharing;
  Kernel kernel;
  Location loc;

  Value source, tile;
  /// The sizes of the tile in elements, and the extents of the box in cells.
  SmallVector<Value> sizes, extents;
  Value thread, threadsPerRound;
  /// The first thread of this one's wave.
  Value waveStart;
  /// Null if all threads take part.
  Value takesPart;

  std::map<int64_t, Value> constants;
  /// Values that may turn out to be unused.
  SmallVector<Value> scaffolding;
  SmallVector<Operation *> writers;
};
} // namespace

Value CopyBuilder::constant(int64_t value) {
  Value &known = constants[value];
  if (!known) {
    // Before all the other new ops, and so outside of their regions.
    OpBuilder::InsertionGuard guard(rewriter);
    if (!scaffolding.empty())
      rewriter.setInsertionPoint(scaffolding.front().getDefiningOp());
    known = arith::ConstantIndexOp::create(rewriter, loc, value);
    scaffolding.push_back(known);
  }
  return known;
}

template <typename OpTy>
Value CopyBuilder::arithmetic(Value lhs, Value rhs) {
  return scaffolding.emplace_back(rewriter.createOrFold<OpTy>(loc, lhs, rhs));
}

Value CopyBuilder::andIsBelow(Value condition, Value lhs, Value rhs) {
  Value isBelow =
      arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::ult, lhs, rhs);
  return condition ? arithmetic<arith::AndIOp>(condition, isBelow) : isBelow;
}

Value CopyBuilder::buildGuarded(Value condition, Type type,
                                function_ref<Value()> body) {
  if (!condition)
    return body();
  auto ifOp = scf::IfOp::create(rewriter, loc,
                                type ? TypeRange(type) : TypeRange(), condition,
                                /*withElseRegion=*/static_cast<bool>(type));
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(ifOp.thenBlock());
  Value result = body();
  if (!type)
    return nullptr;
  scf::YieldOp::create(rewriter, loc, result);
  rewriter.setInsertionPointToStart(ifOp.elseBlock());
  Value poison = ub::PoisonOp::create(rewriter, loc, type);
  scf::YieldOp::create(rewriter, loc, poison);
  return ifOp.getResult(0);
}

/// Folding a `memref.dim` would ask MLIR for the dimensions that a subview
/// drops, which it can get wrong.
Value CopyBuilder::getSize(unsigned dim) {
  auto type = cast<MemRefType>(tile.getType());
  for (MemRefType side : {type, cast<MemRefType>(source.getType())})
    if (!side.isDynamicDim(dim))
      return constant(side.getDimSize(dim));
  if (auto subview = tile.getDefiningOp<memref::SubViewOp>())
    return subview.getSizes()[type.getDynamicDimIndex(dim)];
  return scaffolding.emplace_back(
      memref::DimOp::create(rewriter, loc, tile, constant(dim)));
}

void CopyBuilder::measureTile() {
  auto merge = [&](Value memref) -> Value {
    if (sharing.mergedDims == 1)
      return memref;
    int64_t rank = cast<MemRefType>(memref.getType()).getRank();
    return memref::CollapseShapeOp::create(
        rewriter, loc, memref, getTrailingGroups(rank, sharing.mergedDims));
  };
  source = scaffolding.emplace_back(merge(sharing.copy.getSource()));
  tile = scaffolding.emplace_back(merge(sharing.copy.getDestination()));

  for (auto [dim, extent] : llvm::enumerate(sharing.box)) {
    Value size = getSize(dim);
    sizes.push_back(size);
    int64_t elements = dim + 1 == sharing.box.size() ? sharing.width : 1;
    extents.push_back(
        ShapedType::isStatic(extent)
            ? constant(extent)
            : arithmetic<arith::DivUIOp>(size, constant(elements)));
  }
}

/// Numbers the threads as the hardware does when it forms waves.
void CopyBuilder::identifyThread() {
  auto shape = kernel.getWorkgroupShape();
  thread = constant(0);
  threadsPerRound = constant(1);
  for (gpu::Dimension dim :
       {gpu::Dimension::x, gpu::Dimension::y, gpu::Dimension::z}) {
    int64_t size = shape ? (*shape)[static_cast<size_t>(dim)] : 0;
    if (size == 1)
      continue;
    Value id =
        scaffolding.emplace_back(gpu::ThreadIdOp::create(rewriter, loc, dim));
    thread = arithmetic<arith::AddIOp>(
        thread, arithmetic<arith::MulIOp>(id, threadsPerRound));
    threadsPerRound = arithmetic<arith::MulIOp>(
        threadsPerRound,
        shape ? constant(size) : gpu::BlockDimOp::create(rewriter, loc, dim));
  }
  if (!sharing.isGather())
    return;

  Value lanes = constant(sharing.lanes);
  waveStart = arithmetic<arith::MulIOp>(
      arithmetic<arith::DivUIOp>(thread, lanes), lanes);
  // The box is cut for whole waves, so a last, partial one sits out.
  int64_t threads = *kernel.getWorkgroupSize();
  if (threads % sharing.lanes != 0) {
    threadsPerRound = constant(llvm::alignDown(threads, sharing.lanes));
    takesPart = andIsBelow(nullptr, thread, threadsPerRound);
  }
}

/// Returns the indices of the first element in `cell`. The outermost is not
/// wrapped, so a cell past the box lies past the tile.
SmallVector<Value> CopyBuilder::getIndices(Value cell) {
  SmallVector<Value> indices(extents.size());
  if (indices.empty())
    return indices;
  for (size_t dim = indices.size() - 1; dim > 0; --dim) {
    indices[dim] = arithmetic<arith::RemUIOp>(cell, extents[dim]);
    cell = arithmetic<arith::DivUIOp>(cell, extents[dim]);
  }
  indices.front() = cell;
  indices.back() =
      arithmetic<arith::MulIOp>(indices.back(), constant(sharing.width));
  return indices;
}

Type CopyBuilder::getPieceType(Value memref) const {
  Type element = cast<MemRefType>(memref.getType()).getElementType();
  return sharing.width == 1 ? element : VectorType::get(sharing.width, element);
}

llvm::Align CopyBuilder::getPieceAlignment(Value memref) const {
  return llvm::Align(*getElementBytes(getPieceType(memref)));
}

Value CopyBuilder::load(ValueRange indices) {
  if (sharing.width == 1)
    return memref::LoadOp::create(rewriter, loc, source, indices);
  return vector::LoadOp::create(
      rewriter, loc, cast<VectorType>(getPieceType(source)), source, indices,
      /*nontemporal=*/false, getPieceAlignment(source));
}

/// Applies the body of a `linalg.copy`, which casts one element, to `piece`.
Value CopyBuilder::convert(Value piece) {
  if (sharing.copy.getOp()->getNumRegions() == 0)
    return piece;
  Block &body = sharing.copy.getOp()->getRegion(0).front();
  IRMapping mapping;
  mapping.map(body.getArgument(0), piece);
  for (Operation &op : body.without_terminator()) {
    Value result = rewriter.clone(op, mapping)->getResult(0);
    if (sharing.width > 1)
      result.setType(VectorType::get(sharing.width, result.getType()));
  }
  return mapping.lookup(body.getTerminator()->getOperand(0));
}

Operation *CopyBuilder::store(Value piece, ValueRange indices) {
  piece = convert(piece);
  if (sharing.width == 1)
    return memref::StoreOp::create(rewriter, loc, piece, tile, indices);
  return vector::StoreOp::create(rewriter, loc, piece, tile, indices,
                                 /*nontemporal=*/false,
                                 getPieceAlignment(tile));
}

/// Moves the cells from `firstCell` on, one for each thread. The store waits
/// for `deadline`, if there is one, so that the load has time to arrive.
void CopyBuilder::buildRound(Value firstCell, bool mayPassEnd,
                             Operation *deadline) {
  Value cell = arithmetic<arith::AddIOp>(firstCell, thread);
  SmallVector<Value> indices = getIndices(cell);
  Value holdsPiece = takesPart;
  if (indices.empty() && mayPassEnd)
    holdsPiece = andIsBelow(holdsPiece, cell, constant(1));
  for (auto [dim, extent] : llvm::enumerate(sharing.box)) {
    int64_t elements = dim + 1 == indices.size() ? sharing.width : 1;
    bool isFull = ShapedType::isDynamic(extent) ||
                  isConstantIntValue(sizes[dim], extent * elements);
    if (!isFull || (dim == 0 && mayPassEnd))
      holdsPiece = andIsBelow(holdsPiece, indices[dim], sizes[dim]);
  }

  Value piece;
  OpBuilder::InsertionGuard guard(rewriter);
  if (!sharing.isGather() && deadline) {
    piece = buildGuarded(holdsPiece, getPieceType(source),
                         [&] { return load(indices); });
    rewriter.setInsertionPoint(deadline);
  }
  buildGuarded(holdsPiece, nullptr, [&] {
    if (!sharing.isGather())
      writers.push_back(store(piece ? piece : load(indices), indices));
    else
      writers.push_back(amdgpu::GatherToLDSOp::create(
          rewriter, loc, source, indices, tile,
          getIndices(arithmetic<arith::AddIOp>(firstCell, waveStart)),
          getPieceType(tile)));
    return Value();
  });
}

SmallVector<Operation *> CopyBuilder::build(Operation *deadline) {
  rewriter.setInsertionPoint(sharing.copy.getOp());
  Value cells = constant(1);
  measureTile();
  identifyThread();
  for (Value extent : extents)
    cells = arithmetic<arith::MulIOp>(cells, extent);

  std::optional<int64_t> count = getConstantIntValue(cells);
  std::optional<int64_t> step = getConstantIntValue(threadsPerRound);
  if (count && step && *count <= *step * kMaxUnrolledRounds) {
    for (int64_t first = 0; first < *count; first += *step)
      buildRound(constant(first), first + *step > *count, deadline);
  } else {
    auto loop =
        scf::ForOp::create(rewriter, loc, constant(0), cells, threadsPerRound);
    rewriter.setInsertionPointToStart(loop.getBody());
    buildRound(loop.getInductionVar(), !count || !step || *count % *step != 0,
               /*deadline=*/nullptr);
  }
  eraseDeadDefinitions(rewriter, scaffolding);
  return std::move(writers);
}

SmallVector<Operation *> transform_ext::buildSharedCopy(RewriterBase &rewriter,
                                                        const Sharing &sharing,
                                                        Kernel kernel,
                                                        Operation *deadline) {
  return CopyBuilder(rewriter, sharing, kernel).build(deadline);
}

//===- Alignment.cpp - Powers of two that divide addresses ----------------===//

#include "TransformExt/Analysis/Alignment.h"

#include "TransformExt/Analysis/KernelMemory.h"
#include "TransformExt/Analysis/LDSUsage.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// Past this many definitions from the question, nothing is known.
static constexpr unsigned kMaxDepth = 64;

static int64_t ofConstant(int64_t value) {
  return llvm::MinAlign(value, Alignment::kMax);
}

static int64_t ofProduct(int64_t lhs, int64_t rhs) {
  return ofConstant(lhs * rhs);
}

int64_t Alignment::of(Quantity quantity) {
  auto [value, kind, dim] = quantity;
  std::tuple<Value, unsigned, unsigned> key(value, kind, dim);
  if (int64_t divisor = known.lookup(key))
    return divisor;
  if (depth == kMaxDepth)
    return 1;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  int64_t divisor = kind == Quantity::Integer   ? computeInteger(value)
                    : kind == Quantity::Address ? computeAddress(value)
                                                : computeSize(value, dim);
  return known[key] = divisor;
}

int64_t Alignment::ofInteger(OpFoldResult value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return ofConstant(*constant);
  return of({cast<Value>(value), Quantity::Integer});
}

int64_t Alignment::computeInteger(Value value) {
  if (scf::ForOp loop = scf::getForInductionVarOwner(value))
    return std::min(ofInteger(loop.getLowerBound()), ofInteger(loop.getStep()));
  if (affine::AffineForOp loop = affine::getForInductionVarOwner(value))
    return std::min(
        computeAffine(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
        ofConstant(loop.getStepAsInt()));
  Operation *op = value.getDefiningOp();
  if (!op)
    return 1;
  auto operand = [&](unsigned i) { return ofInteger(op->getOperand(i)); };
  return TypeSwitch<Operation *, int64_t>(op)
      .Case<arith::AddIOp, arith::SubIOp, arith::OrIOp, arith::MinSIOp,
            arith::MinUIOp, arith::MaxSIOp, arith::MaxUIOp, arith::RemSIOp,
            arith::RemUIOp>(
          [&](auto) { return std::min(operand(0), operand(1)); })
      .Case([&](arith::SelectOp) { return std::min(operand(1), operand(2)); })
      .Case([&](arith::AndIOp) { return std::max(operand(0), operand(1)); })
      .Case([&](arith::MulIOp) { return ofProduct(operand(0), operand(1)); })
      .Case([&](arith::ShLIOp shift) {
        int64_t bits = getConstantIntValue(shift.getRhs()).value_or(0);
        return ofConstant(operand(0) << std::clamp<int64_t>(bits, 0, kMax));
      })
      .Case<arith::IndexCastOp, arith::IndexCastUIOp, arith::ExtSIOp,
            arith::ExtUIOp, arith::TruncIOp>([&](auto) { return operand(0); })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [&](auto affineOp) {
            return computeAffine(affineOp.getMap(), op->getOperands());
          })
      .Case([&](memref::DimOp dim) -> int64_t {
        auto type = dyn_cast<MemRefType>(dim.getSource().getType());
        int64_t index = dim.getConstantIndex().value_or(-1);
        bool isValid = type && index >= 0 && index < type.getRank();
        return isValid ? ofSize(dim.getSource(), index) : 1;
      })
      .Default([](Operation *) { return 1; });
}

int64_t Alignment::computeAffine(AffineMap map, ValueRange operands) {
  // Standing each operand's divisor in as its coefficient leaves the rest to
  // MLIR.
  SmallVector<AffineExpr> scaled;
  for (auto [index, operand] : llvm::enumerate(operands))
    scaled.push_back(getAffineSymbolExpr(index, map.getContext()) *
                     ofInteger(operand));
  int64_t divisor = kMax;
  for (AffineExpr result : map.getResults()) {
    result = result.replaceDimsAndSymbols(
        ArrayRef(scaled).take_front(map.getNumDims()),
        ArrayRef(scaled).drop_front(map.getNumDims()));
    divisor = std::min(divisor, ofConstant(result.getLargestKnownDivisor()));
  }
  return divisor;
}

int64_t Alignment::computeSize(Value memref, unsigned dim) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(dim))
    return ofConstant(type.getDimSize(dim));
  // A subview drops only static sizes, so the dynamic ones pair up in order.
  if (auto subview = memref.getDefiningOp<memref::SubViewOp>())
    return ofInteger(subview.getSizes()[type.getDynamicDimIndex(dim)]);
  if (auto view = memref.getDefiningOp<memref::ReinterpretCastOp>())
    return ofInteger(view.getMixedSizes()[dim]);
  if (isa_and_present<memref::CastOp, memref::MemorySpaceCastOp,
                      memref::AssumeAlignmentOp, amdgpu::FatRawBufferCastOp>(
          memref.getDefiningOp()))
    if (Value source = getViewedMemRef(memref);
        isa<MemRefType>(source.getType()))
      return ofSize(source, dim);
  return 1;
}

int64_t Alignment::ofStride(Value memref, unsigned dim) {
  auto type = cast<MemRefType>(memref.getType());
  if (type.getLayout().isIdentity()) {
    int64_t divisor = 1;
    for (unsigned inner = dim + 1; inner < type.getRank(); ++inner)
      divisor = ofProduct(divisor, ofSize(memref, inner));
    return divisor;
  }
  if (!type.isStrided())
    return 1;
  int64_t stride = type.getStridesAndOffset().first[dim];
  if (ShapedType::isStatic(stride))
    return ofConstant(stride);
  if (auto view = memref.getDefiningOp<memref::ReinterpretCastOp>())
    return ofInteger(view.getMixedStrides()[dim]);
  auto subview = memref.getDefiningOp<memref::SubViewOp>();
  if (!subview || subview.getSourceType().getRank() != type.getRank() ||
      depth == kMaxDepth)
    return 1;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  return ofProduct(ofStride(subview.getSource(), dim),
                   ofInteger(subview.getMixedStrides()[dim]));
}

/// Returns true if `memref` is a whole buffer that its allocator has aligned.
static bool isAlignedByAllocator(Value memref) {
  if (auto argument = dyn_cast<BlockArgument>(memref))
    return argument.getOwner()->isEntryBlock() &&
           isa<FunctionOpInterface, gpu::LaunchOp>(
               argument.getOwner()->getParentOp());
  Operation *op = memref.getDefiningOp();
  if (isa<memref::AllocaOp, memref::GetGlobalOp>(op))
    return isInLDS(memref.getType());
  return isa<memref::AllocOp, gpu::AllocOp, gpu::DynamicSharedMemoryOp>(op);
}

int64_t Alignment::computeAddress(Value memref) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  int64_t elementBytes =
      ofConstant(getElementBytes(getElementTypeOrSelf(memref)).value_or(1));
  Operation *op = memref.getDefiningOp();
  Value source = getViewedMemRef(memref);

  if (auto subview = dyn_cast_if_present<memref::SubViewOp>(op)) {
    int64_t divisor = ofAddress(source);
    for (auto [dim, offset] : llvm::enumerate(subview.getMixedOffsets()))
      divisor = std::min(divisor, ofProduct(ofInteger(offset) * elementBytes,
                                            ofStride(source, dim)));
    return divisor;
  }
  if (auto view = dyn_cast_if_present<memref::ViewOp>(op))
    return std::min(ofAddress(source), ofInteger(view.getByteShift()));
  if (auto assume = dyn_cast_if_present<memref::AssumeAlignmentOp>(op))
    return std::max(ofAddress(source), ofConstant(assume.getAlignment()));
  if (auto view = dyn_cast_if_present<memref::ReinterpretCastOp>(op)) {
    // The offset counts from the base, which an identity layout starts at.
    auto sourceType = dyn_cast<MemRefType>(source.getType());
    if (!sourceType || !sourceType.getLayout().isIdentity())
      return 1;
    return std::min(
        ofAddress(source),
        ofProduct(ofInteger(view.getMixedOffsets().front()), elementBytes));
  }
  if (isa_and_present<memref::CastOp, memref::MemorySpaceCastOp,
                      memref::ExpandShapeOp, memref::CollapseShapeOp,
                      memref::TransposeOp, amdgpu::FatRawBufferCastOp>(op))
    return ofAddress(source);

  if (!type || !type.isStrided() || !isAlignedByAllocator(memref))
    return 1;
  int64_t offset = type.getStridesAndOffset().second;
  return ShapedType::isStatic(offset)
             ? ofProduct(ofConstant(offset), elementBytes)
             : elementBytes;
}

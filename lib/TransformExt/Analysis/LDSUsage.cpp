//===- LDSUsage.cpp - The LDS that a kernel takes -------------------------===//

#include "TransformExt/Analysis/LDSUsage.h"

#include "TransformExt/Analysis/KernelMemory.h"
#include "TransformExt/Support/Targets.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// Sizes stop here, far above any LDS, so that they add without overflow.
static constexpr uint64_t kMaxBytes = uint64_t(1) << 60;

/// A refusal is read by a person, so it names only the first few buffers.
static constexpr size_t kMaxNamedBuffers = 16;

std::optional<int64_t> transform_ext::getElementBytes(Type element) {
  if (!isa<IntegerType, IndexType, FloatType, ComplexType>(
          isa<VectorType>(element) ? getElementTypeOrSelf(element) : element))
    return std::nullopt;
  return llvm::PowerOf2Ceil(
      DataLayout().getTypeSize(element).getKnownMinValue());
}

uint64_t transform_ext::countStaticElements(MemRefType type) {
  uint64_t count = 1;
  for (int64_t size : type.getShape())
    if (ShapedType::isStatic(size))
      count = llvm::SaturatingMultiply<uint64_t>(count, size);
  return count;
}

LDSUsage::LDSUsage(Kernel kernel) {
  for (BlockArgument attribution : kernel.getWorkgroupAttributions())
    add(cast<MemRefType>(attribution.getType()),
        kernel.getAlignment(attribution));

  DenseSet<Attribute> globals;
  walkInPayloadOrder(kernel.getOp(), [&](Operation *op) {
    auto global = dyn_cast<memref::GetGlobalOp>(op);
    if (global && isInLDS(global.getType()) &&
        globals.insert(global.getNameAttr()).second)
      add(global.getType());
  });

  auto launch = dyn_cast<gpu::LaunchOp>(kernel.getOp());
  if (Value size = launch ? launch.getDynamicSharedMemorySize() : Value())
    if (int64_t length = getConstantIntValue(size).value_or(0); length > 0)
      add(MemRefType::get(length, IntegerType::get(size.getContext(), 8)));
}

void LDSUsage::add(MemRefType type, llvm::MaybeAlign alignment) {
  uint64_t size =
      std::min(llvm::SaturatingMultiply<uint64_t>(
                   countStaticElements(type),
                   getElementBytes(type.getElementType()).value_or(0)),
               kMaxBytes);
  if (++count <= kMaxNamedBuffers)
    named.emplace_back(type, size);
  llvm::Align align =
      std::max(alignment.valueOrOne(), llvm::Align(kLDSAlignment));
  bytes = std::min(bytes + llvm::alignTo(size, align), kMaxBytes);
}

std::optional<Refusal> LDSUsage::checkFits(const Chip &chip,
                                           Operation *op) const {
  if (bytes <= chip.ldsBytes)
    return std::nullopt;
  std::string reason;
  llvm::raw_string_ostream os(reason);
  os << "the kernel needs " << bytes << " bytes of LDS, but " << chip.name
     << " has " << chip.ldsBytes << ": ";
  llvm::interleaveComma(named, os, [&](auto buffer) {
    auto [type, size] = buffer;
    os << MemRefType::get(type.getShape(), type.getElementType()) << " takes "
       << size;
  });
  if (count > kMaxNamedBuffers)
    os << ", and " << count - kMaxNamedBuffers << " more";
  return Refusal(op, reason);
}

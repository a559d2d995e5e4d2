//===- Kernel.cpp - The two forms of a GPU kernel -------------------------===//

#include "TransformExt/Support/Kernel.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

#include <limits>

using namespace mlir;
using namespace mlir::transform_ext;

static constexpr StringLiteral kAlignAttrName = "llvm.align";

std::optional<Kernel> Kernel::get(Operation *op) {
  auto function = dyn_cast<gpu::GPUFuncOp>(op);
  if (function ? function.isKernel() : isa<gpu::LaunchOp>(op))
    return Kernel(op);
  return std::nullopt;
}

std::optional<Kernel> Kernel::getEnclosing(Operation *op) {
  while ((op = op->getParentOp()))
    if (std::optional<Kernel> kernel = get(op))
      return kernel;
  return std::nullopt;
}

SmallVector<Kernel, 1> Kernel::getAll(const Targets &targets) {
  SmallVector<Kernel, 1> kernels;
  for (Operation *root : targets.getRoots()) {
    if (std::optional<Kernel> kernel = getEnclosing(root)) {
      if (kernels.empty() || kernels.back().op != kernel->op)
        kernels.push_back(*kernel);
      continue;
    }
    walkInPayloadOrder(root, [&](Operation *op) {
      if (std::optional<Kernel> kernel = get(op))
        kernels.push_back(*kernel);
    });
  }
  return kernels;
}

std::optional<std::array<int64_t, 3>> Kernel::getWorkgroupShape() const {
  std::array<int64_t, 3> shape = {};
  if (auto launch = dyn_cast<gpu::LaunchOp>(op)) {
    auto [x, y, z] = launch.getBlockSizeOperandValues();
    for (auto [size, value] : llvm::zip_equal(shape, std::array{x, y, z}))
      size = getConstantIntValue(value).value_or(0);
  } else if (auto known = cast<gpu::GPUFuncOp>(op).getKnownBlockSize()) {
    llvm::copy(*known, shape.begin());
  }
  // No GPU launches other sizes, and these multiply without overflow.
  auto isPossible = [](int64_t size) {
    return size > 0 && size <= std::numeric_limits<uint16_t>::max();
  };
  if (!llvm::all_of(shape, isPossible))
    return std::nullopt;
  return shape;
}

std::optional<int64_t> Kernel::getWorkgroupSize() const {
  if (auto shape = getWorkgroupShape())
    return llvm::product_of(*shape);
  return std::nullopt;
}

ArrayRef<BlockArgument> Kernel::getWorkgroupAttributions() const {
  if (auto launch = dyn_cast<gpu::LaunchOp>(op))
    return launch.getWorkgroupAttributions();
  return cast<gpu::GPUFuncOp>(op).getWorkgroupAttributions();
}

ArrayRef<BlockArgument> Kernel::getPrivateAttributions() const {
  if (auto launch = dyn_cast<gpu::LaunchOp>(op))
    return launch.getPrivateAttributions();
  return cast<gpu::GPUFuncOp>(op).getPrivateAttributions();
}

bool Kernel::isWorkgroupAttribution(Value value) const {
  auto argument = dyn_cast<BlockArgument>(value);
  ArrayRef<BlockArgument> all = getWorkgroupAttributions();
  return argument && !all.empty() &&
         argument.getOwner() == all.front().getOwner() &&
         argument.getArgNumber() >= all.front().getArgNumber() &&
         argument.getArgNumber() <= all.back().getArgNumber();
}

bool Kernel::canAlignAttributions() const { return isa<gpu::GPUFuncOp>(op); }

llvm::MaybeAlign Kernel::getAlignment(BlockArgument attribution) const {
  auto function = dyn_cast<gpu::GPUFuncOp>(op);
  if (!function)
    return std::nullopt;
  unsigned index =
      attribution.getArgNumber() - function.getFirstWorkgroupAttributionIndex();
  auto bytes = dyn_cast_if_present<IntegerAttr>(
      function.getWorkgroupAttributionAttr(index, kAlignAttrName));
  if (!bytes || !bytes.getValue().isPowerOf2())
    return std::nullopt;
  return llvm::Align(bytes.getValue().getZExtValue());
}

BlockArgument
Kernel::addWorkgroupAttribution(RewriterBase &rewriter, Type type, Location loc,
                                llvm::MaybeAlign alignment) const {
  BlockArgument attribution;
  rewriter.modifyOpInPlace(op, [&] {
    // Both ops add to a count that the generic form may leave out.
    unsigned index = getWorkgroupAttributions().size();
    op->setAttr(gpu::GPUFuncOp::getNumWorkgroupAttributionsAttrName(),
                rewriter.getI64IntegerAttr(index));
    if (auto launch = dyn_cast<gpu::LaunchOp>(op)) {
      attribution = launch.addWorkgroupAttribution(type, loc);
      return;
    }
    auto function = cast<gpu::GPUFuncOp>(op);
    attribution = function.addWorkgroupAttribution(type, loc);
    if (alignment)
      function.setWorkgroupAttributionAttr(
          index, kAlignAttrName,
          rewriter.getI64IntegerAttr(alignment->value()));
  });
  return attribution;
}

llvm::MapVector<Operation *, SmallVector<Operation *>>
transform_ext::groupByKernel(const Targets &targets,
                             function_ref<bool(Operation *)> isCandidate,
                             SmallVectorImpl<Refusal> &refusals) {
  llvm::MapVector<Operation *, SmallVector<Operation *>> groups;
  targets.walk([&](Operation *op) {
    if (!isCandidate(op))
      return;
    if (std::optional<Kernel> kernel = Kernel::getEnclosing(op))
      groups[kernel->getOp()].push_back(op);
    else
      refusals.emplace_back(op, "'" + op->getName().getStringRef() +
                                    "' is not inside a gpu.launch or a "
                                    "gpu.func kernel");
  });
  return groups;
}

bool transform_ext::isLDSBarrier(Operation *op) {
  return isa<gpu::BarrierOp, amdgpu::LDSBarrierOp>(op);
}

bool transform_ext::isInLoopOfKernel(Operation *op) {
  while ((op = op->getParentOp()) && !Kernel::get(op))
    if (isa<LoopLikeOpInterface>(op))
      return true;
  return false;
}

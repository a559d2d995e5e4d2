//===- Kernel.h - The two forms of a GPU kernel -----------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_KERNEL_H
#define TRANSFORMEXT_SUPPORT_KERNEL_H

#include "TransformExt/Support/Refusal.h"
#include "TransformExt/Support/Targets.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/MapVector.h"

#include <array>
#include <optional>

namespace mlir::transform_ext {

/// A `gpu.launch`, or a `gpu.func` that is marked `kernel`.
class Kernel {
public:
  /// Returns `op` as a kernel, if it is one.
  static std::optional<Kernel> get(Operation *op);

  /// Returns the kernel whose body holds `op`, at any depth.
  static std::optional<Kernel> getEnclosing(Operation *op);

  /// Returns the kernels that lie in `targets` or hold one, in payload order.
  static SmallVector<Kernel, 1> getAll(const Targets &targets);

  Operation *getOp() const { return op; }
  Region &getBody() const { return op->getRegion(0); }

  /// The threads of a workgroup along x, y and z, if they are constants.
  std::optional<std::array<int64_t, 3>> getWorkgroupShape() const;

  /// The threads of a workgroup, if that is a constant.
  std::optional<int64_t> getWorkgroupSize() const;

  ArrayRef<BlockArgument> getWorkgroupAttributions() const;
  ArrayRef<BlockArgument> getPrivateAttributions() const;

  /// Returns true if `value` is one of the workgroup attributions.
  bool isWorkgroupAttribution(Value value) const;

  /// Only a `gpu.func` can state the alignment of an attribution.
  bool canAlignAttributions() const;
  llvm::MaybeAlign getAlignment(BlockArgument attribution) const;

  /// Adds a workgroup attribution, with `alignment` if the kernel can state it.
  BlockArgument addWorkgroupAttribution(RewriterBase &rewriter, Type type,
                                        Location loc,
                                        llvm::MaybeAlign alignment) const;

private:
  explicit Kernel(Operation *op) : op(op) {}

  Operation *op;
};

/// Returns the ops in `targets` that `isCandidate` accepts, in payload order,
/// under the op of their kernel. Those outside of any kernel are refused.
llvm::MapVector<Operation *, SmallVector<Operation *>>
groupByKernel(const Targets &targets,
              function_ref<bool(Operation *)> isCandidate,
              SmallVectorImpl<Refusal> &refusals);

/// Returns true if `op` orders the accesses of a workgroup to its LDS.
bool isLDSBarrier(Operation *op);

/// Returns true if `op` may run several times in one run of its kernel.
bool isInLoopOfKernel(Operation *op);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_KERNEL_H

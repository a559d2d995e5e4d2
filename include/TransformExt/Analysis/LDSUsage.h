//===- LDSUsage.h - The LDS that a kernel takes -----------------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_LDSUSAGE_H
#define TRANSFORMEXT_ANALYSIS_LDSUSAGE_H

#include "TransformExt/Support/Chip.h"
#include "TransformExt/Support/Kernel.h"
#include "TransformExt/Support/Refusal.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::transform_ext {

/// The alignment that LLVM's backend gives a buffer in LDS that asks for none.
inline constexpr int64_t kLDSAlignment = 16;

/// Returns the bytes from one element of type `element` to the next, if the
/// type is a number or a vector.
std::optional<int64_t> getElementBytes(Type element);

/// Returns the product of the static sizes of `type`, which saturates.
uint64_t countStaticElements(MemRefType type);

/// The buffers in the LDS of one kernel, and those that it is about to get.
class LDSUsage {
public:
  /// Counts the attributions, the globals that the kernel's body names, and
  /// dynamic shared memory of a constant size.
  explicit LDSUsage(Kernel kernel);

  void add(MemRefType type, llvm::MaybeAlign alignment = std::nullopt);

  /// The sum over the buffers, each rounded up to its alignment.
  int64_t getBytes() const { return bytes; }

  /// Returns a refusal at `op`, which names the buffers, unless they fit.
  std::optional<Refusal> checkFits(const Chip &chip, Operation *op) const;

private:
  /// The first few buffers, with their sizes.
  SmallVector<std::pair<MemRefType, int64_t>> named;
  size_t count = 0;
  int64_t bytes = 0;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_LDSUSAGE_H

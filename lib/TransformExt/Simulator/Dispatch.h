//===- Dispatch.h - One launch of a kernel ----------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_DISPATCH_H
#define LIB_TRANSFORMEXT_SIMULATOR_DISPATCH_H

#include "Memory.h"

#include "mlir/IR/Location.h"
#include "mlir/Support/LLVM.h"

#include <array>
#include <cstdint>
#include <vector>

namespace mlir::transform_ext {
struct Chip;
} // namespace mlir::transform_ext

namespace mlir::transform_ext::sim {

struct Launch {
  using Sizes = std::array<int64_t, 3>;

  Location loc;
  Sizes grid;
  Sizes block;
  /// The memory that the kernel can reach, numbered as in its addresses.
  std::vector<Buffer> buffers;
  /// Runs the instrumented kernel for one work-item.
  function_ref<void()> kernel;
};

/// Runs the workgroups one after another, with a thread for each work-item.
/// Emits an error, at one of `sites`, and fails at the first fault.
LogicalResult dispatch(const Launch &launch, const Chip &chip,
                       ArrayRef<Location> sites);

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_DISPATCH_H

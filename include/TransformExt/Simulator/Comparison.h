//===- Comparison.h - A scheduled payload against its source ----*- C++ -*-===//

#ifndef TRANSFORMEXT_SIMULATOR_COMPARISON_H
#define TRANSFORMEXT_SIMULATOR_COMPARISON_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"

#include <cstdint>

namespace mlir::transform_ext {
struct Chip;
} // namespace mlir::transform_ext

namespace mlir::transform_ext::sim {

struct ComparisonOptions {
  /// Chooses the inputs.
  uint64_t seed = 0;
  /// Floats match if they differ by at most this times `max(1, |expected|)`.
  /// The inputs are small integers, so sums of products are exact in any order.
  double tolerance = 0;
};

/// Runs each public function of `reference`, and its namesake in `scheduled`,
/// on the same inputs. Their results and memref arguments must end up the same.
/// Prints a line to `os` for each function that matches, and emits an error for
/// each other.
LogicalResult compare(ModuleOp scheduled, ModuleOp reference, const Chip &chip,
                      raw_ostream &os, const ComparisonOptions &options = {});

} // namespace mlir::transform_ext::sim

#endif // TRANSFORMEXT_SIMULATOR_COMPARISON_H

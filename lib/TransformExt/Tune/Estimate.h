//===- Estimate.h - A static guess at a kernel's time -----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_ESTIMATE_H
#define LIB_TRANSFORMEXT_TUNE_ESTIMATE_H

#include "TransformExt/Tune/Record.h"
#include "mlir/Support/LLVM.h"

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::transform_ext::tune {

/// Returns, for each loop depth from 0, how often an instruction of `function`
/// at that depth runs on average. Machine code does not show its trip counts,
/// so they come from the optimized IR, which has the same loops.
SmallVector<double> countRunsByDepth(llvm::Function &function);

/// Returns the cycles that the busiest SIMD spends on one launch of `kernel`,
/// by the model in docs/tuning.md.
double estimateCycles(const Kernel &kernel, ArrayRef<double> runsByDepth,
                      const Chip &chip);

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_ESTIMATE_H

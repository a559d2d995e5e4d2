//===- GatherWaits.h - Completing gathers at barriers -----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TARGET_GATHERWAITS_H
#define LIB_TRANSFORMEXT_TARGET_GATHERWAITS_H

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::transform_ext {

/// Waits for memory before each barrier at which a gather to LDS may be in
/// flight.
void addGatherWaits(llvm::Function &function);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_TARGET_GATHERWAITS_H

//===- Uniformity.h - What all threads agree on -----------------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_UNIFORMITY_H
#define TRANSFORMEXT_ANALYSIS_UNIFORMITY_H

#include "TransformExt/Analysis/KernelMemory.h"

namespace mlir::transform_ext {

/// Tells which values and which control flow are the same for all threads of a
/// workgroup. What is not known to be the same is taken to differ.
class Uniformity {
public:
  Uniformity(Kernel kernel, KernelMemory &memory);

  /// Returns true if all threads that compute `value` get the same one. For a
  /// memref this speaks of the address, not of the contents.
  bool isUniform(Value value) const { return !divergentValues.contains(value); }

  bool areUniform(ValueRange values) const {
    return llvm::all_of(values, [&](Value value) { return isUniform(value); });
  }

  /// Returns true if all threads run `op`, equally often. All blocks around
  /// such an op are the only ones of their regions.
  bool isReachedByAll(Operation *op) const {
    return !divergentBlocks.contains(op->getBlock());
  }

  /// Returns an op in the kernel that is still to be mapped to threads, if any.
  /// The workgroup's size is not final until then.
  Operation *getUnmappedLoop() const { return unmappedLoop; }

private:
  void addSources(Operation *op, Kernel kernel, KernelMemory &memory);
  void propagate(OpOperand &use);
  void markDivergent(ValueRange values);
  void markRegionsDivergent(Operation *op);

  DenseSet<Value> divergentValues;
  DenseSet<Block *> divergentBlocks;
  Operation *unmappedLoop = nullptr;

  /// Where control flow passes its operands on to. The other operands of
  /// control flow decide where it goes.
  DenseMap<OpOperand *, SmallVector<Value>> forwarded;
  SmallVector<Value> worklist;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_UNIFORMITY_H

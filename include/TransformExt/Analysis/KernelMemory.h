//===- KernelMemory.h - What a kernel reads and writes ----------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_KERNELMEMORY_H
#define TRANSFORMEXT_ANALYSIS_KERNELMEMORY_H

#include "TransformExt/Analysis/Buffers.h"
#include "TransformExt/Support/Kernel.h"

namespace mlir::transform_ext {

/// Returns true if `type` is a memref in workgroup memory, in either spelling.
bool isInLDS(Type type);

/// Returns true if `op` is a `memref.alloc` or `alloca` in workgroup memory.
bool isLDSAllocation(Operation *op);

/// Tells which buffers the ops of one kernel access.
class KernelMemory {
public:
  KernelMemory(Kernel kernel, Buffers &buffers);

  Value getRoot(Value memref) { return buffers.getRoot(memref); }
  Buffer getBuffer(Value memref) { return buffers.getBuffer(memref); }

  /// Calls `visit` for each read and write of `op` itself, not of the ops in
  /// it. The memref is null if the op may access any memory.
  static void forEachAccess(Operation *op,
                            function_ref<void(Value, bool isWrite)> visit);

  /// Returns true if the kernel may write to the buffer of `memref`.
  bool mayBeWritten(Value memref) {
    return written.overlaps(getBuffer(memref));
  }

private:
  Buffers &buffers;
  BufferSet written;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_KERNELMEMORY_H

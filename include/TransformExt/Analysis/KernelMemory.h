//===- KernelMemory.h - What a kernel reads and writes ----------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_KERNELMEMORY_H
#define TRANSFORMEXT_ANALYSIS_KERNELMEMORY_H

#include "TransformExt/Support/Kernel.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::transform_ext {

/// Returns true if `type` is a memref in workgroup memory, in either spelling.
bool isInLDS(Type type);

/// Returns true if `op` is a `memref.alloc` or `alloca` in workgroup memory.
bool isLDSAllocation(Operation *op);

/// Returns the memref that `memref` is directly a view or a cast of, or null.
Value getViewedMemRef(Value memref);

/// Returns `memref` and its views, each after the one that it views.
SmallVector<Value> collectViews(Value memref);

/// Returns true if `use` makes a view of the used memref.
bool isViewUse(OpOperand &use);

/// Returns true if `use` is no view and may hand the used memref on: to a
/// result, a region, a callee or memory.
bool isEscapingUse(OpOperand &use);

/// The identity of some memory. Two buffers do not overlap unless one of them
/// is null, which stands for any memory.
using Buffer = const void *;

/// A set of buffers.
class BufferSet {
public:
  void insert(Buffer buffer) { buffers.insert(buffer); }
  void insert(const BufferSet &other) { buffers.insert_range(other.buffers); }
  bool empty() const { return buffers.empty(); }

  bool overlaps(Buffer buffer) const {
    return buffer ? buffers.contains(buffer) || buffers.contains(nullptr)
                  : !empty();
  }
  /// The cost follows the size of `other`.
  bool overlaps(const BufferSet &other) const {
    return llvm::any_of(other.buffers, [&](Buffer b) { return overlaps(b); });
  }

private:
  llvm::SmallDenseSet<Buffer, 4> buffers;
};

/// Tells which buffers the ops of one kernel access. Distinct arguments of a
/// function count as distinct buffers, as bufferization counts them.
class KernelMemory {
public:
  explicit KernelMemory(Kernel kernel);

  /// Returns the memref under all views and casts of `memref`.
  Value getRoot(Value memref);

  Buffer getBuffer(Value memref);

  /// Calls `visit` for each read and write of `op` itself, not of the ops in
  /// it. The memref is null if the op may access any memory.
  static void forEachAccess(Operation *op,
                            function_ref<void(Value, bool isWrite)> visit);

  /// Returns true if the kernel may write to the buffer of `memref`.
  bool mayBeWritten(Value memref) {
    return written.overlaps(getBuffer(memref));
  }

private:
  Kernel kernel;
  DenseMap<Value, Value> roots;
  BufferSet written;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_KERNELMEMORY_H

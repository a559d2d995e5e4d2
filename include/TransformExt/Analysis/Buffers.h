//===- Buffers.h - Which memrefs may overlap --------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_BUFFERS_H
#define TRANSFORMEXT_ANALYSIS_BUFFERS_H

#include "TransformExt/Analysis/BufferOrigins.h"
#include "TransformExt/Support/Targets.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::transform_ext {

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

/// Tells which buffer a memref lies in. Distinct arguments of a function count
/// as distinct buffers, as bufferization counts them, unless a call among the
/// targets may pass it overlapping ones.
class Buffers {
public:
  explicit Buffers(const Targets &targets);

  /// Returns the memref under all views and casts of `memref`.
  Value getRoot(Value memref);

  /// Returns null for a value that is null or no memref.
  Buffer getBuffer(Value memref);

private:
  bool mayOverlapOthers(BlockArgument argument);

  DenseMap<Value, Value> roots;
  BufferOrigins origins;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_BUFFERS_H

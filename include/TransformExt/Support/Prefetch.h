//===- Prefetch.h - Loading the payload ahead of its use --------*- C++ -*-===//
//
// A large payload is not in the cache, and a rewrite does little work on each
// op. Where the next ops are known, the waits for memory can overlap.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_SUPPORT_PREFETCH_H
#define TRANSFORMEXT_SUPPORT_PREFETCH_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Compiler.h"

#include <cstdint>

namespace mlir::transform_ext {

/// Starts to load `numLines` cache lines, from `firstLine` lines past `address`
/// on. They need not be valid memory.
inline void prefetch(const void *address, int numLines = 1, int firstLine = 0) {
  constexpr intptr_t kLineBytes = 64;
  for (int line = firstLine; line < firstLine + numLines; ++line) {
    uintptr_t place = reinterpret_cast<uintptr_t>(address) + line * kLineBytes;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    LLVM_PREFETCH(reinterpret_cast<void *>(place), /*rw=*/0, /*locality=*/3);
  }
}

/// Starts to load the `op` of a later one of `items`, and what precedes it in
/// memory, which is usually its views and index arithmetic.
template <typename T>
void prefetchAhead(ArrayRef<T> items, size_t current) {
  constexpr size_t kAhead = 4;
  if (current + kAhead < items.size())
    prefetch(items[current + kAhead].op, /*numLines=*/18, /*firstLine=*/-12);
}

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_PREFETCH_H

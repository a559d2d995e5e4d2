//===- Nesting.h - Where a block lies in its affine scope -------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_NESTING_H
#define TRANSFORMEXT_ANALYSIS_NESTING_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::transform_ext {

/// What surrounds a block.
struct Surroundings {
  /// The closest op that is isolated from above, or else the outermost op.
  Operation *function = nullptr;
  /// The closest region of an affine scope within `function`, or null.
  Region *scope = nullptr;
  /// The op directly in `scope` that holds the block. Null at the top of the
  /// scope, and under an op that nothing may be hoisted from.
  Operation *anchor = nullptr;
  /// The outermost loop in `function` that holds the block, or null.
  Operation *outerLoop = nullptr;
  /// The number of regions around the block.
  unsigned depth = 0;
  /// Whether the block lies directly in `scope`.
  bool isTopLevel = false;
};

/// Gives the surroundings of blocks in amortized constant time, however deep
/// they lie. The payload must not change meanwhile.
class Nesting {
public:
  Surroundings get(Block *block) {
    if (block != lastBlock) {
      last = compute(block);
      lastBlock = block;
    }
    return last;
  }

private:
  Surroundings compute(Block *block);

  DenseMap<Block *, Surroundings> known;
  Block *lastBlock = nullptr;
  Surroundings last;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_NESTING_H

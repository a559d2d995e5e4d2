//===- Sharing.h - How threads divide a copy --------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_SHARING_H
#define LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_SHARING_H

#include "TransformExt/Analysis/Alignment.h"
#include "TransformExt/Analysis/LDSCopies.h"
#include "TransformExt/Rewrites/LowerLDSCopies.h"

namespace mlir::transform_ext {

/// A tile is cut along its innermost dimension into pieces, which one access
/// moves. The pieces lie in a box, whose cells are numbered in row-major order
/// and dealt out to the threads, round by round. Cells beyond the tile's edges
/// hold nothing.
struct Sharing {
  bool isGather() const { return lanes > 0; }

  LDSCopy copy;
  /// The trailing dimensions of the tile that are collapsed into one first.
  int64_t mergedDims = 1;
  /// The elements of a piece.
  int64_t width = 1;
  /// The cells along each dimension. A dynamic extent is that of the tile.
  SmallVector<int64_t> box = {};
  /// For a gather, the threads of a wave. Zero for a copy through registers.
  int64_t lanes = 0;
  /// Why it is no gather.
  std::string whyRegisters = {};
};

/// Chooses the widest pieces for `copy`, which must be of ranked memrefs.
Sharing planSharing(LDSCopy copy, Kernel kernel, KernelMemory &memory,
                    Alignment &alignment, const LowerLDSCopiesOptions &options);

/// Builds the shared copy beside the original, and returns the ops that write
/// the tile. Stores may wait until just before `deadline`.
SmallVector<Operation *> buildSharedCopy(RewriterBase &rewriter,
                                         const Sharing &sharing, Kernel kernel,
                                         Operation *deadline);

/// Returns the groups that collapse the last `count` of `rank` dimensions.
SmallVector<SmallVector<int64_t, 2>> getTrailingGroups(int64_t rank,
                                                       int64_t count);

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_SHARING_H

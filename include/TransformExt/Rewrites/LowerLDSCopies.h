//===- LowerLDSCopies.h - Share copies into LDS -----------------*- C++ -*-===//

#ifndef TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_H
#define TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_H

#include "TransformExt/Support/ChipOptions.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::transform_ext {

/// The way that data takes from global memory to LDS.
enum class CopyKind {
  /// `amdgpu.gather_to_lds` where it is legal, and otherwise registers.
  Gather,
  /// A load and a store.
  Registers,
};

/// Returns the kind called `name`, or an error that lists the kinds.
llvm::Expected<CopyKind> parseCopyKind(StringRef name);

struct LowerLDSCopiesOptions : ChipOptions {
  using ChipOptions::ChipOptions;

  CopyKind kind = CopyKind::Gather;
};

/// Shares each copy from global memory to LDS in `targets` among the threads of
/// its workgroup, and adds the barriers that this needs. Returns the gathers
/// and the stores that write the tiles.
RewriteResult lowerLDSCopies(RewriterBase &rewriter,
                             ArrayRef<Operation *> targets,
                             const LowerLDSCopiesOptions &options);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REWRITES_LOWERLDSCOPIES_H

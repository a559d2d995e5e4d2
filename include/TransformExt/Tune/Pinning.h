//===- Pinning.h - Setting knobs in a pass pipeline -------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TUNE_PINNING_H
#define TRANSFORMEXT_TUNE_PINNING_H

#include "TransformExt/Tune/Choices.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::transform_ext::tune {

/// Makes each `transform-interpreter` in `passes`, which must be complete, run
/// its embedded or preloaded script with the values in `pins`. With no
/// interpreter, the values are written into the scripts of the input. A wrong
/// name or value fails the pipeline.
void pinChoices(PassManager &passes, const Assignment &pins);

} // namespace mlir::transform_ext::tune

#endif // TRANSFORMEXT_TUNE_PINNING_H

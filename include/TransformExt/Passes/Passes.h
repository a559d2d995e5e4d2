//===- Passes.h - The rewrites as passes ------------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_PASSES_PASSES_H
#define TRANSFORMEXT_PASSES_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::transform_ext {

#define GEN_PASS_DECL
#include "TransformExt/Passes/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "TransformExt/Passes/Passes.h.inc"

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_PASSES_PASSES_H

//===- Registration.h - One call that registers everything ------*- C++ -*-===//

#ifndef TRANSFORMEXT_REGISTRATION_H
#define TRANSFORMEXT_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::transform_ext {

/// Adds the `transform.ext` ops to `registry`, and the `ext-*` passes and
/// pipelines to MLIR's pass registry. It may be called many times.
void registerTransformExt(DialectRegistry &registry);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_REGISTRATION_H

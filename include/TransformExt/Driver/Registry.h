//===- Registry.h - What the tools register ---------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_DRIVER_REGISTRY_H
#define TRANSFORMEXT_DRIVER_REGISTRY_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::transform_ext {

/// Registers TransformExt, and the dialects, extensions, translations and
/// passes of stock `mlir-opt`.
void registerEverything(DialectRegistry &registry);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_DRIVER_REGISTRY_H

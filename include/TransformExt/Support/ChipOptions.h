//===- ChipOptions.h - Options of rewrites for one chip ---------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_CHIPOPTIONS_H
#define TRANSFORMEXT_SUPPORT_CHIPOPTIONS_H

#include "TransformExt/Support/Chip.h"
#include "TransformExt/Support/Contract.h"

namespace mlir::transform_ext {

/// The options of a rewrite whose result depends on the chip.
struct ChipOptions : RewriteOptions {
  explicit ChipOptions(const Chip &chip) : chip(chip) {}

  const Chip &chip;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_CHIPOPTIONS_H

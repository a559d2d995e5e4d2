//===- MemorySpace.h - The memory spaces of an AMD GPU ----------*- C++ -*-===//
//
// Each space has an integer spelling and a symbolic one. These agree with the
// AMDGPU dialect's verifiers, whose own tests are private.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_SUPPORT_MEMORYSPACE_H
#define TRANSFORMEXT_SUPPORT_MEMORYSPACE_H

#include "mlir/IR/Attributes.h"

namespace mlir::transform_ext {

/// Returns true for the default space, 1 and `#gpu.address_space<global>`.
bool isGlobalSpace(Attribute space);

/// Returns true for 3 and `#gpu.address_space<workgroup>`.
bool isWorkgroupSpace(Attribute space);

/// Returns true for 7 and `#amdgpu.address_space<fat_raw_buffer>`.
bool isFatRawBufferSpace(Attribute space);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_MEMORYSPACE_H

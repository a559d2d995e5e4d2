//===- MemorySpace.cpp - The memory spaces of an AMD GPU ------------------===//

#include "TransformExt/Support/MemorySpace.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

template <typename SpaceAttr, typename Enum>
static bool isSpace(Attribute space, uint64_t number, Enum name) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(space))
    return integer.getValue() == number;
  auto symbolic = dyn_cast_if_present<SpaceAttr>(space);
  return symbolic && symbolic.getValue() == name;
}

bool transform_ext::isGlobalSpace(Attribute space) {
  return !space ||
         isSpace<gpu::AddressSpaceAttr>(space, 1, gpu::AddressSpace::Global);
}

bool transform_ext::isWorkgroupSpace(Attribute space) {
  return isSpace<gpu::AddressSpaceAttr>(space, 3, gpu::AddressSpace::Workgroup);
}

bool transform_ext::isFatRawBufferSpace(Attribute space) {
  return isSpace<amdgpu::AddressSpaceAttr>(space, 7,
                                           amdgpu::AddressSpace::FatRawBuffer);
}

//===- Chip.h - What we know of each AMD GPU --------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SUPPORT_CHIP_H
#define TRANSFORMEXT_SUPPORT_CHIP_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>

namespace mlir::transform_ext {

/// The facts about one chip. Instances live as long as the program.
struct Chip {
  /// LLVM's name for it, such as "gfx950".
  StringRef name;
  /// The compute units of one device, in the largest product with this chip.
  int64_t computeUnits;
  /// The most LDS that one workgroup may use, which is all of a compute unit's.
  int64_t ldsBytes;
  /// The bytes a lane for which `amdgpu.gather_to_lds` makes a dense copy,
  /// widest first. The op takes other widths too, but pads them in LDS.
  ArrayRef<int64_t> gatherBytes;

  /// The work-items in a wave.
  int64_t waveSize = 64;
  /// The most work-items in a workgroup.
  int64_t maxWorkgroupSize = 1024;
  /// The widest load or store through registers, in bytes a lane.
  int64_t maxAccessBytes = 16;

  /// The SIMDs of a compute unit. A wave stays on one of them.
  int64_t simdsPerComputeUnit = 4;
  /// The most waves that a SIMD holds at a time.
  int64_t maxWavesPerSimd = 8;
  /// The vector registers a lane, VGPRs and AGPRs together, that the waves on a
  /// SIMD share. They are handed out in multiples of the granule.
  int64_t vectorRegisters = 512;
  int64_t vectorRegisterGranule = 8;
  /// The scalar registers that the waves on a SIMD share.
  int64_t scalarRegisters = 800;
};

/// The chip of the tools and pipelines that are not given one.
inline constexpr StringLiteral defaultChipName = "gfx950";

/// Returns every supported chip, oldest first.
ArrayRef<Chip> getChips();

/// Returns the chip called `name`, or an error that lists the supported ones.
llvm::Expected<const Chip &> lookupChip(StringRef name);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_SUPPORT_CHIP_H

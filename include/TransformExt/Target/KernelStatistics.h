//===- KernelStatistics.h - What a compiled kernel uses ---------*- C++ -*-===//

#ifndef TRANSFORMEXT_TARGET_KERNELSTATISTICS_H
#define TRANSFORMEXT_TARGET_KERNELSTATISTICS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace llvm::json {
class Path;
class Value;
} // namespace llvm::json

namespace mlir::transform_ext {

struct Chip;

/// Static counts of instructions. Each is in `total` and in one other field.
struct InstructionMix {
  int64_t total = 0;
  /// `v_fma*`, `v_mac*`, `v_dot*`, their packed forms and the like, on floats.
  int64_t multiplyAdds = 0;
  /// `v_mfma*` and `v_smfmac*`.
  int64_t matrix = 0;
  /// The other `v_*`.
  int64_t vectorAlu = 0;
  /// `global_*` and `buffer_*` loads into registers.
  int64_t globalLoads = 0;
  /// `global_*` and `buffer_*` loads straight into LDS.
  int64_t directToLdsLoads = 0;
  /// The other `global_*` and `buffer_*`: stores and atomics.
  int64_t globalStores = 0;
  int64_t ldsReads = 0;
  /// The other `ds_*`: writes, atomics and permutes.
  int64_t ldsWrites = 0;
  int64_t flat = 0;
  /// `scratch_*`. gfx90a reaches scratch memory with `buffer_*` instead.
  int64_t scratch = 0;
  int64_t barriers = 0;
  int64_t waits = 0;
  int64_t branches = 0;
  int64_t calls = 0;
  /// The other `s_*`.
  int64_t scalar = 0;
};

/// A loop of the machine code.
struct LoopStatistics {
  /// 1 for a loop that no other contains.
  int64_t depth = 1;
  bool isInnermost = true;
  /// Its instructions, with those of the loops in it.
  InstructionMix instructions;
};

struct KernelStatistics {
  std::string name;
  /// The most work-items in a workgroup that it was compiled for.
  int64_t workgroupSize = 0;
  /// The vector registers a lane, with the AGPRs among them.
  int64_t vgprs = 0;
  int64_t agprs = 0;
  int64_t sgprs = 0;
  int64_t vgprSpills = 0;
  int64_t sgprSpills = 0;
  /// Private memory for each work-item.
  int64_t scratchBytes = 0;
  /// Static LDS for each workgroup.
  int64_t ldsBytes = 0;
  /// The waves on a SIMD that the registers and the LDS allow.
  int64_t occupancy = 0;
  int64_t codeBytes = 0;
  InstructionMix instructions;
  /// In the order of their headers' addresses.
  SmallVector<LoopStatistics> loops;
};

/// Describes each kernel in the bytes of an object or code object for `chip`.
llvm::Expected<std::vector<KernelStatistics>>
readKernelStatistics(StringRef object, const Chip &chip);

/// Prints the resources and the instruction mixes, on indented lines.
void printStatistics(raw_ostream &os, const KernelStatistics &kernel);

/// Returns the fields under their names in snake case.
llvm::json::Value toJSON(const InstructionMix &mix);
llvm::json::Value toJSON(const LoopStatistics &loop);
llvm::json::Value toJSON(const KernelStatistics &kernel);

/// Reads what `toJSON` returned. Tuning results are stored in this form, so a
/// field that is added later must be optional.
bool fromJSON(const llvm::json::Value &value, InstructionMix &mix,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, LoopStatistics &loop,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, KernelStatistics &kernel,
              llvm::json::Path path);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_TARGET_KERNELSTATISTICS_H

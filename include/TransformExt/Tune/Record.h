//===- Record.h - What became of a candidate --------------------*- C++ -*-===//
//
// The contents of `results.jsonl`, whose format docs/tuning.md defines. Every
// release reads the formats of all earlier ones.
//
//===----------------------------------------------------------------------===//

#ifndef TRANSFORMEXT_TUNE_RECORD_H
#define TRANSFORMEXT_TUNE_RECORD_H

#include "TransformExt/Target/KernelLaunch.h"
#include "TransformExt/Target/KernelStatistics.h"
#include "TransformExt/Tune/Choices.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir::transform_ext::tune {

/// The version of the format that this release writes.
inline constexpr int64_t kFormatVersion = 1;

/// All that a candidate's result depends on, apart from its knobs.
struct Origin {
  /// Digests of the IR, in which comments, paths and encodings play no part.
  std::string payload, script;
  std::string entryPoint;
  std::string chip;
  /// Empty for the default lowering.
  std::string pipeline;
  /// The versions of TransformExt and LLVM.
  std::string tool;

  /// Returns the name of a field in which `other` differs, if there is one.
  std::optional<StringRef> findDifference(const Origin &other) const;
};

enum class Status {
  Compiled,
  /// The script failed silenceably.
  Rejected,
  /// The script failed definitely or gave invalid IR, or the backend failed.
  Failed,
  Crashed,
  TimedOut,
};

struct Kernel {
  KernelStatistics statistics;
  std::optional<KernelLaunch::Sizes> grid, block;
};

struct Measurement {
  /// A digest of the program and its arguments.
  std::string benchmark;
  /// The time that it printed, or else why there is none.
  std::optional<double> time;
  std::string error;
};

struct Record {
  Assignment knobs;
  Status status = Status::Failed;
  /// Why it was not compiled, and the line of the script if that is known.
  std::string reason;
  std::optional<int64_t> line;
  /// A digest of the scheduled IR. Empty if the script did not succeed.
  std::string ir;
  /// An earlier candidate with the same IR, whose results this one repeats.
  std::optional<Assignment> duplicateOf;
  std::vector<Kernel> kernels;
  int64_t estimatedCycles = 0;
  std::optional<Measurement> measurement;
  /// The place in the ranking, from 1.
  std::optional<int64_t> rank;

  /// Returns the status as the file spells it.
  StringRef getStatusName() const;

  /// Returns the spilled registers of all kernels.
  int64_t countSpills() const;
};

/// Returns the line of `results.jsonl` for `record`, with its newline.
std::string formatRecord(const Origin &origin, const Record &record);

/// The contents of a results file. With no records, it has no origin.
struct Results {
  Origin origin;
  std::vector<Record> records;
};

/// Parses lines that `formatRecord` of this or an earlier release gave. A later
/// line for a candidate replaces an earlier one, and a last line that a kill
/// cut short is ignored.
llvm::Expected<Results> parseResults(StringRef text);

/// Reads the `results.jsonl` in `folder`.
llvm::Expected<Results> readResults(StringRef folder);

/// Returns the path of that file.
std::string getResultsPath(StringRef folder);

} // namespace mlir::transform_ext::tune

#endif // TRANSFORMEXT_TUNE_RECORD_H

//===- Sweep.h - Trying the candidates of a script --------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TUNE_SWEEP_H
#define TRANSFORMEXT_TUNE_SWEEP_H

#include "TransformExt/Tune/Record.h"
#include "TransformExt/Tune/Script.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace mlir::transform_ext::tune {

/// The seconds spent on a candidate.
struct StageTimes {
  double script = 0;
  /// Verifying the scheduled IR, and taking its digest.
  double digest = 0;
  double lower = 0;
  double translate = 0;
  /// LLVM's optimizer and code generator.
  double optimize = 0, generate = 0;
  /// The statistics and the estimate.
  double analyze = 0;
  /// From handing the candidate to a worker to having its result.
  double total = 0;
};

/// A part of a sweep: every `count`th candidate, from the one at `index`.
struct Shard {
  size_t index = 0;
  size_t count = 1;

  bool contains(size_t position) const { return position % count == index; }
};

/// News of a candidate that has just been evaluated or measured.
struct Progress {
  const Record &record;
  /// Null for a measurement.
  const StageTimes *times;
  /// The candidates of this phase, with those of earlier runs.
  size_t done, total;
};

struct SweepOptions {
  /// Gets `results.jsonl` and the best candidate's files.
  std::string folder;
  /// Folders of the same sweep, whose results are taken over first.
  std::vector<std::string> merge;
  Shard shard;
  /// Passes for a `builtin.module` that replace `ext-lower-to-rocdl`.
  std::string pipeline;
  /// A benchmark and its own arguments. Without one, ranks are estimates.
  std::vector<std::string> measure;
  /// The number of workers, or 0 for one on each core.
  unsigned jobs = 0;
  /// The limit on each of a candidate's script, backend and benchmark.
  std::chrono::duration<double> timeout = std::chrono::seconds(60);
  /// Whether to repeat earlier crashes, timeouts and failed measurements.
  bool retry = false;
  std::function<void(const Progress &)> onProgress;
};

/// Evaluates those `candidates`, from the script's `Space`, that are in the
/// shard and that the folder lacks, and writes the files of the best. Returns
/// the ranked records of all the `candidates` that the folder then holds.
///
/// The workers are forks of this process, so the context must have its
/// threading disabled. The payload and the script are not changed.
llvm::Expected<std::vector<Record>>
sweep(ModuleOp payload, const Script &script, const Chip &chip,
      ArrayRef<Assignment> candidates, const SweepOptions &options);

} // namespace mlir::transform_ext::tune

#endif // TRANSFORMEXT_TUNE_SWEEP_H

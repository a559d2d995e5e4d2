//===- Workers.h - Evaluating candidates in other processes -----*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_WORKERS_H
#define LIB_TRANSFORMEXT_TUNE_WORKERS_H

#include "WorkerPool.h"

#include "TransformExt/Tune/Record.h"
#include "TransformExt/Tune/Sweep.h"

#include <string>

namespace mlir::transform_ext::tune {

class Benchmark;
class Evaluator;

/// What a worker can be asked to do with a record.
enum class Task : char {
  /// Runs the script with the record's knobs.
  Schedule,
  /// Gives the text of the scheduled IR.
  Print,
  /// Gives the object of the scheduled IR.
  Compile,
  /// Runs the benchmark on the files whose stem is in the bytes.
  Measure,
};

/// What a task takes and gives back. After a crash or a timeout, the record
/// says so.
struct Outcome {
  Record record;
  StageTimes times = {};
  std::string bytes = {};
};

/// Runs the tasks of an `Evaluator` and a `Benchmark` in a `WorkerPool`.
class Workers {
public:
  Workers(unsigned size, WorkerPool::Seconds timeout, Evaluator &evaluator,
          const Benchmark *benchmark);

  /// Starts a task on an idle worker.
  llvm::Error start(unsigned worker, Task task, Outcome input);

  unsigned size() const { return given.size(); }
  bool isBusy() const { return pool.isBusy(); }

  /// Waits for the next task to end, and returns its worker too.
  std::pair<unsigned, Outcome> await();

  /// Runs a task on the first worker, while all are idle.
  llvm::Expected<Outcome> run(Task task, Outcome input);

  void retire(unsigned worker) { pool.retire(worker); }

private:
  WorkerPool pool;
  /// What each worker was last given.
  std::vector<Outcome> given;
};

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_WORKERS_H

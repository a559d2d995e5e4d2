//===- Sweep.cpp - Trying the candidates of a script ----------------------===//

#include "TransformExt/Tune/Sweep.h"

#include "Benchmark.h"
#include "Digest.h"
#include "Dispatcher.h"
#include "Evaluator.h"
#include "ResultFolder.h"
#include "Workers.h"

#include "TransformExt/Config.h"
#include "TransformExt/Support/Chip.h"
#include "TransformExt/Support/Output.h"
#include "TransformExt/Target/Linker.h"
#include "TransformExt/Tune/Ranking.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;
using llvm::createStringError;

namespace {
/// The phases of a sweep, over an open folder.
class Phases {
public:
  Phases(ArrayRef<const Assignment *> shard, const SweepOptions &options,
         Workers &workers, ResultFolder &folder)
      : shard(shard), options(options), workers(workers), folder(folder) {}

  llvm::Error evaluate();
  llvm::Error measure(const Benchmark &benchmark);
  llvm::Error writeWinner(const Record &best, const Script &script);

private:
  llvm::Expected<std::string> replay(const Record &record, Task task);
  llvm::Expected<std::string> link(const Record &record);

  void report(const Progress &progress) const {
    if (options.onProgress)
      options.onProgress(progress);
  }

  ArrayRef<const Assignment *> shard;
  const SweepOptions &options;
  Workers &workers;
  ResultFolder &folder;
};
} // namespace

llvm::Error Phases::evaluate() {
  std::vector<const Assignment *> missing;
  llvm::copy_if(shard, std::back_inserter(missing),
                [&](const Assignment *knobs) { return !folder.find(*knobs); });
  size_t done = shard.size() - missing.size();
  return dispatch(missing, workers, folder,
                  [&](const Record &record, const StageTimes &times) {
                    report({record, &times, ++done, shard.size()});
                  });
}

/// Returns the bytes of `task` for a candidate that has compiled before.
llvm::Expected<std::string> Phases::replay(const Record &record, Task task) {
  llvm::Expected<Outcome> outcome = workers.run(task, {record});
  if (!outcome)
    return outcome.takeError();
  if (outcome->record.status != Status::Compiled)
    return createStringError("cannot repeat " +
                             describeRecord(outcome->record));
  return std::move(outcome->bytes);
}

llvm::Expected<std::string> Phases::link(const Record &record) {
  // Results may have been copied without their objects.
  std::string object = folder.readObject(record.ir);
  if (object.empty())
    if (llvm::Error error = replay(record, Task::Compile).moveInto(object))
      return error;
  return linkCodeObject(object);
}

llvm::Error Phases::measure(const Benchmark &benchmark) {
  SetVector<const Record *> compiled;
  for (const Assignment *knobs : shard)
    if (const Record *first = folder.findIR(folder.find(*knobs)->ir);
        first && first->status == Status::Compiled)
      compiled.insert(first);
  size_t done = llvm::count_if(
      compiled, [](const Record *record) { return record->measurement; });

  for (const Record *record : compiled) {
    if (record->measurement)
      continue;
    std::string stem = folder.getStem(record->ir);
    llvm::Expected<std::string> codeObject = link(*record);
    if (!codeObject)
      return codeObject.takeError();
    if (llvm::Error error = writeOutput(stem + ".hsaco", *codeObject))
      return error;
    llvm::Expected<Outcome> outcome =
        workers.run(Task::Measure, {*record, {}, stem});
    if (!outcome)
      return outcome.takeError();
    Measurement lost = {benchmark.getDigest().str(), std::nullopt,
                        outcome->record.reason};
    if (llvm::Error error = folder.addMeasurement(
            record->ir, outcome->record.measurement.value_or(lost)))
      return error;
    report({*record, nullptr, ++done, compiled.size()});
  }
  return llvm::Error::success();
}

llvm::Error Phases::writeWinner(const Record &best, const Script &script) {
  Winner winner;
  if (llvm::Error error = script.print(best.knobs).moveInto(winner.script))
    return error;
  if (llvm::Error error = replay(best, Task::Print).moveInto(winner.ir))
    return error;
  if (llvm::Error error = link(best).moveInto(winner.codeObject))
    return error;
  return folder.writeWinner(winner);
}

/// The interpreter prefers a payload's own script to a library, so the best
/// schedule would not replay.
static llvm::Error checkNoEmbeddedEntry(ModuleOp payload, StringRef name) {
  WalkResult search = payload.walk([&](transform::NamedSequenceOp sequence) {
    return sequence.getSymName() == name ? WalkResult::interrupt()
                                         : WalkResult::advance();
  });
  if (!search.wasInterrupted())
    return llvm::Error::success();
  return createStringError("the payload has a named sequence '" + name +
                           "' of its own; keep it in the --script file alone");
}

llvm::Expected<std::vector<Record>>
tune::sweep(ModuleOp payload, const Script &script, const Chip &chip,
            ArrayRef<Assignment> candidates, const SweepOptions &options) {
  if (payload.getContext()->isMultithreadingEnabled())
    return createStringError("a sweep needs a context without threads");
  StringRef entryPoint = script.getEntry().getSymName();
  if (llvm::Error error = checkNoEmbeddedEntry(payload, entryPoint))
    return error;
  Evaluator evaluator(payload, script, chip);
  if (!options.pipeline.empty())
    if (llvm::Error error = evaluator.setPipeline(options.pipeline))
      return error;
  std::optional<Benchmark> benchmark;
  if (!options.measure.empty())
    if (llvm::Error error =
            Benchmark::find(options.measure).moveInto(benchmark))
      return error;

  std::vector<const Assignment *> shard;
  for (auto [position, knobs] : llvm::enumerate(candidates))
    if (options.shard.contains(position))
      shard.push_back(&knobs);

  ResultFolder folder(options.folder,
                      {digestIR(payload), digestIR(script.getLibrary()),
                       entryPoint.str(), chip.name.str(), options.pipeline,
                       "TransformExt " TRANSFORM_EXT_VERSION
                       ", LLVM " LLVM_VERSION_STRING});
  if (llvm::Error error = folder.open(
          benchmark ? benchmark->getDigest() : "",
          ArrayRef(shard).take_front(options.retry ? shard.size() : 0)))
    return error;
  for (StringRef other : options.merge)
    if (llvm::Error error = folder.import(other))
      return error;

  evaluator.loadDialects();
  size_t jobs = llvm::hardware_concurrency(options.jobs).compute_thread_count();
  Workers workers(std::min(jobs, candidates.size()), options.timeout, evaluator,
                  benchmark ? &*benchmark : nullptr);
  Phases phases(shard, options, workers, folder);
  if (llvm::Error error = phases.evaluate())
    return error;
  if (benchmark)
    if (llvm::Error error = phases.measure(*benchmark))
      return error;

  llvm::Expected<std::vector<Record>> records = folder.finish(candidates);
  if (!records)
    return records.takeError();
  for (const Record &record : *records)
    if (record.rank == 1)
      if (llvm::Error error = phases.writeWinner(record, script))
        return error;
  return records;
}

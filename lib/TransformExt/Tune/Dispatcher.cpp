//===- Dispatcher.cpp - Sharing candidates among the workers --------------===//
//
// A worker runs a candidate's script and reports a digest of the IR. Only if
// that is new does it go on to compile; otherwise it takes the next candidate,
// and this one gets a copy of the first one's results.
//
//===----------------------------------------------------------------------===//

#include "Dispatcher.h"

#include "ResultFolder.h"
#include "Workers.h"

#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;

/// A context never frees its types and attributes, so workers are renewed.
static constexpr unsigned kCandidatesPerWorker = 256;

namespace {
class Dispatcher {
public:
  using Listener = function_ref<void(const Record &, const StageTimes &)>;

  Dispatcher(ArrayRef<const Assignment *> candidates, Workers &workers,
             ResultFolder &folder, Listener onRecord)
      : candidates(candidates), workers(workers), folder(folder),
        onRecord(onRecord), jobs(workers.size()) {}

  llvm::Error run();

private:
  using Clock = std::chrono::steady_clock;

  /// A worker's present candidate.
  struct Job {
    Record record;
    StageTimes times;
    Clock::time_point start;
    Task task = Task::Schedule;
    /// Whether it has crashed once already.
    bool isRepeat = false;
    /// The candidates that this worker has taken.
    unsigned number = 0;
  };

  llvm::Error startTask(unsigned worker, Task task);
  llvm::Error startNext(unsigned worker);
  llvm::Error handle(unsigned worker, Outcome outcome);
  llvm::Error finishJob(Job &job, StringRef object);
  llvm::Error addDuplicate(const Job &job);

  ArrayRef<const Assignment *> candidates;
  Workers &workers;
  ResultFolder &folder;
  Listener onRecord;
  std::vector<Job> jobs;
  /// For each IR that is being compiled, the other candidates that have it.
  llvm::StringMap<std::vector<Job>> waiting;
};
} // namespace

llvm::Error Dispatcher::startTask(unsigned worker, Task task) {
  jobs[worker].task = task;
  return workers.start(worker, task, {jobs[worker].record, jobs[worker].times});
}

llvm::Error Dispatcher::startNext(unsigned worker) {
  if (candidates.empty())
    return llvm::Error::success();
  Job &job = jobs[worker];
  unsigned number = job.number + 1;
  if (number % kCandidatesPerWorker == 0)
    workers.retire(worker);
  job = Job();
  job.number = number;
  job.record.knobs = *candidates.consume_front();
  job.start = Clock::now();
  return startTask(worker, Task::Schedule);
}

llvm::Error Dispatcher::addDuplicate(const Job &job) {
  Record record = *folder.findIR(job.record.ir);
  record.duplicateOf = std::exchange(record.knobs, job.record.knobs);
  record.measurement.reset();
  record.rank.reset();
  if (llvm::Error error = folder.add(record))
    return error;
  onRecord(record, job.times);
  return llvm::Error::success();
}

llvm::Error Dispatcher::finishJob(Job &job, StringRef object) {
  job.times.total = WorkerPool::Seconds(Clock::now() - job.start).count();
  const Record &record = job.record;
  if (job.task == Task::Schedule && record.status == Status::Compiled) {
    if (folder.findIR(record.ir))
      return addDuplicate(job);
    waiting[record.ir].push_back(job);
    return llvm::Error::success();
  }

  if (llvm::Error error = folder.add(record, object))
    return error;
  onRecord(record, job.times);
  for (const Job &duplicate : waiting.lookup(record.ir))
    if (llvm::Error error = addDuplicate(duplicate))
      return error;
  waiting.erase(record.ir);
  return llvm::Error::success();
}

llvm::Error Dispatcher::handle(unsigned worker, Outcome outcome) {
  Job &job = jobs[worker];

  // The cause may be a kill from outside, or harm from an earlier candidate.
  if (outcome.record.status == Status::Crashed &&
      !std::exchange(job.isRepeat, true))
    return startTask(worker, job.task);

  job.record = std::move(outcome.record);
  job.times = outcome.times;
  if (job.task == Task::Schedule && job.record.status == Status::Compiled &&
      !folder.findIR(job.record.ir) &&
      waiting.try_emplace(job.record.ir).second)
    return startTask(worker, Task::Compile);

  // After a definite failure, even erasing the IR may crash.
  if (job.record.status == Status::Failed && job.task == Task::Schedule)
    workers.retire(worker);
  if (llvm::Error error = finishJob(job, outcome.bytes))
    return error;
  return startNext(worker);
}

llvm::Error Dispatcher::run() {
  for (unsigned worker = 0; worker != workers.size(); ++worker)
    if (llvm::Error error = startNext(worker))
      return error;
  while (workers.isBusy()) {
    auto [worker, outcome] = workers.await();
    if (llvm::Error error = handle(worker, std::move(outcome)))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error tune::dispatch(ArrayRef<const Assignment *> candidates,
                           Workers &workers, ResultFolder &folder,
                           Dispatcher::Listener onRecord) {
  return Dispatcher(candidates, workers, folder, onRecord).run();
}

//===- Workers.cpp - Evaluating candidates in other processes -------------===//
//
// Requests and answers alike are the stage times, a record on one line, and
// then bytes. A request starts with its task.
//
//===----------------------------------------------------------------------===//

#include "Workers.h"

#include "Benchmark.h"
#include "Evaluator.h"

#include <cstring>

using namespace mlir;
using namespace mlir::transform_ext::tune;

static std::string encode(const Outcome &outcome) {
  std::string times(sizeof(StageTimes), 0);
  std::memcpy(times.data(), &outcome.times, sizeof(StageTimes));
  return times + formatRecord(Origin(), outcome.record) + outcome.bytes;
}

static Outcome decode(StringRef message) {
  Outcome outcome;
  std::memcpy(&outcome.times, message.data(), sizeof(StageTimes));
  auto [record, bytes] = message.drop_front(sizeof(StageTimes)).split('\n');
  outcome.record = std::move(llvm::cantFail(parseResults(record)).records[0]);
  outcome.bytes = bytes;
  return outcome;
}

static std::string serve(StringRef request, Evaluator &evaluator,
                         const Benchmark *benchmark) {
  Outcome outcome = decode(request.drop_front());
  Record &record = outcome.record;
  switch (static_cast<Task>(request.front())) {
  case Task::Schedule:
    record = evaluator.schedule(record.knobs, outcome.times);
    break;
  case Task::Print:
    outcome.bytes = evaluator.print(record);
    break;
  case Task::Compile:
    outcome.bytes = evaluator.compile(record, outcome.times);
    break;
  case Task::Measure:
    record.measurement = benchmark->run(outcome.bytes, record.kernels);
    break;
  }
  return encode(outcome);
}

Workers::Workers(unsigned size, WorkerPool::Seconds timeout,
                 Evaluator &evaluator, const Benchmark *benchmark)
    : pool(size, timeout,
           [&evaluator, benchmark](StringRef request) {
             return serve(request, evaluator, benchmark);
           }),
      given(size) {}

llvm::Error Workers::start(unsigned worker, Task task, Outcome input) {
  given[worker] = std::move(input);
  return pool.send(worker, static_cast<char>(task) + encode(given[worker]));
}

std::pair<unsigned, Outcome> Workers::await() {
  WorkerPool::Reply reply = pool.receive();
  if (reply.kind == WorkerPool::Reply::Answered)
    return {reply.worker, decode(reply.text)};
  Outcome outcome = std::move(given[reply.worker]);
  outcome.record.status = reply.kind == WorkerPool::Reply::Crashed
                              ? Status::Crashed
                              : Status::TimedOut;
  outcome.record.reason = reply.text;
  return {reply.worker, std::move(outcome)};
}

llvm::Expected<Outcome> Workers::run(Task task, Outcome input) {
  if (llvm::Error error = start(0, task, std::move(input)))
    return error;
  return await().second;
}

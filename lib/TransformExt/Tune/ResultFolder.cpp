//===- ResultFolder.cpp - The output folder of a sweep --------------------===//
//
// While a sweep runs, `results.jsonl` is a journal: each result is appended,
// after the object that it names. Every other write replaces a whole file in
// one step.
//
//===----------------------------------------------------------------------===//

#include "ResultFolder.h"

#include "TransformExt/Support/Output.h"
#include "TransformExt/Tune/Ranking.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errc.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;
using llvm::createStringError;
namespace fs = llvm::sys::fs;

static constexpr std::pair<StringLiteral, std::string Winner::*> winnerFiles[] =
    {{"/best.schedule.mlir", &Winner::script},
     {"/best.mlir", &Winner::ir},
     {"/best.hsaco", &Winner::codeObject}};

static llvm::Error describeWrite(StringRef path, std::error_code code) {
  if (!code)
    return llvm::Error::success();
  return createStringError("cannot write '" + path + "': " + code.message());
}

static llvm::Expected<std::unique_ptr<llvm::raw_fd_ostream>>
openToAppend(StringRef path, int &descriptor) {
  if (std::error_code code = fs::openFileForWrite(
          path, descriptor, fs::CD_OpenAlways, fs::OF_Append))
    return describeWrite(path, code);
  return std::make_unique<llvm::raw_fd_ostream>(descriptor,
                                                /*shouldClose=*/true,
                                                /*unbuffered=*/true);
}

static void forgetMishaps(std::vector<Record> &records,
                          const std::set<Assignment> &retried) {
  llvm::StringSet<> retriedIR;
  for (const Record &record : records)
    if (!record.ir.empty() && retried.count(record.knobs))
      retriedIR.insert(record.ir);
  for (Record &record : records)
    if (record.measurement && !record.measurement->time &&
        retriedIR.contains(record.ir))
      record.measurement.reset();
  llvm::erase_if(records, [&](const Record &record) {
    return (record.status == Status::Crashed ||
            record.status == Status::TimedOut) &&
           (retried.count(record.knobs) || retriedIR.contains(record.ir));
  });
}

ResultFolder::ResultFolder(StringRef path, Origin origin)
    : path(path), origin(std::move(origin)) {}

llvm::Error ResultFolder::lock() {
  if (std::error_code code = fs::create_directories(path + "/objects"))
    return describeWrite(path, code);
  int descriptor = -1;
  if (llvm::Error error =
          openToAppend(path + "/.lock", descriptor).moveInto(lockFile))
    return error;
  // Any other error means a file system without locks, as some clusters have.
  if (fs::tryLockFile(descriptor) == llvm::errc::no_lock_available)
    return createStringError("another sweep is writing to '" + path +
                             "'; give each shard its own --out");
  return llvm::Error::success();
}

llvm::Expected<std::vector<Record>> ResultFolder::read(StringRef folder) {
  llvm::Expected<Results> results = readResults(folder);
  if (!results)
    return results.takeError();
  auto refuse = [&](const Twine &what) {
    return createStringError("'" + folder + "' holds " + what +
                             ", which this sweep will neither use nor "
                             "overwrite; choose another folder");
  };
  std::optional<StringRef> field = origin.findDifference(results->origin);
  if (field && !results->records.empty())
    return refuse("results of another " +
                  (*field == "tool" ? "tool version" : *field));

  for (Record &record : results->records) {
    std::optional<Measurement> &measurement = record.measurement;
    if (!measurement)
      continue;
    if (benchmark.empty() && measurement->time)
      benchmark = measurement->benchmark;
    bool isForeign = !benchmark.empty() && measurement->benchmark != benchmark;
    if (measurement->time && isForeign)
      return refuse("times of another --measure program");
    if (!measurement->time && isForeign)
      measurement.reset();
  }
  forgetMishaps(results->records, retried);
  return std::move(results->records);
}

llvm::Error ResultFolder::open(StringRef benchmark,
                               ArrayRef<const Assignment *> retried) {
  this->benchmark = benchmark;
  for (const Assignment *knobs : retried)
    this->retried.insert(*knobs);
  if (llvm::Error error = lock())
    return error;

  std::string file = getResultsPath(path);
  std::vector<Record> earlier;
  if (fs::exists(file)) {
    if (llvm::Error error = read(path).moveInto(earlier))
      return error;
  } else {
    for (StringRef name : llvm::make_first_range(winnerFiles))
      if (fs::exists(path + name))
        return createStringError(
            "'" + path + name +
            "' has no results.jsonl to say where it came from, so this sweep "
            "will not overwrite it; choose another folder");
  }

  // This drops what a kill may have left: half a line, or two for a candidate.
  std::string text;
  for (Record &record : earlier) {
    text += formatRecord(origin, record);
    remember(std::move(record));
  }
  if (llvm::Error error = writeOutput(file, text))
    return error;
  int descriptor = -1;
  return openToAppend(file, descriptor).moveInto(journal);
}

llvm::Error ResultFolder::import(StringRef other) {
  llvm::Expected<std::vector<Record>> imported = read(other);
  if (!imported)
    return imported.takeError();
  ResultFolder source(other, origin);
  for (Record &record : *imported) {
    std::optional<Measurement> measurement =
        std::exchange(record.measurement, std::nullopt);
    std::string ir = record.ir;
    if (!find(record.knobs)) {
      if (llvm::Error error = add(std::move(record), source.readObject(ir)))
        return error;
    }
    const Record *first = findIR(ir);
    if (measurement && first && first->status == Status::Compiled &&
        !first->measurement)
      if (llvm::Error error = addMeasurement(ir, std::move(*measurement)))
        return error;
  }
  return llvm::Error::success();
}

const Record *ResultFolder::find(const Assignment &knobs) const {
  auto entry = byKnobs.find(knobs);
  return entry == byKnobs.end() ? nullptr : entry->second;
}

const Record *ResultFolder::findIR(StringRef ir) const {
  return byIR.lookup(ir);
}

void ResultFolder::remember(Record record) {
  Record &stored = records.emplace_back(std::move(record));
  byKnobs[stored.knobs] = &stored;
  if (stored.ir.empty())
    return;
  // One shard may have run out of time on IR that another compiled.
  Record *&first = byIR[stored.ir];
  if (!first ||
      (first->status != Status::Compiled && stored.status == Status::Compiled))
    first = &stored;
  if (!first->measurement)
    first->measurement = stored.measurement;
}

llvm::Error ResultFolder::append(const Record &record) {
  *journal << formatRecord(origin, record);
  std::error_code code = journal->error();
  journal->clear_error();
  return describeWrite(getResultsPath(path), code);
}

llvm::Error ResultFolder::add(Record record, StringRef object) {
  std::string file = getStem(record.ir) + ".o";
  if (!object.empty()) {
    if (llvm::Error error = writeOutput(file, object))
      return error;
  } else if (!record.ir.empty() && !findIR(record.ir)) {
    // A file that no record names may be for another chip.
    if (std::error_code code = fs::remove(file))
      return describeWrite(file, code);
  }
  remember(std::move(record));
  return append(records.back());
}

llvm::Error ResultFolder::addMeasurement(StringRef ir,
                                         Measurement measurement) {
  Record &first = *byIR.at(ir);
  first.measurement = std::move(measurement);
  return append(first);
}

std::string ResultFolder::getStem(StringRef ir) const {
  // A program must not take the path for an option.
  StringRef prefix = StringRef(path).starts_with("-") ? "./" : "";
  return (prefix + path + "/objects/" + ir).str();
}

std::string ResultFolder::readObject(StringRef ir) const {
  auto buffer = llvm::MemoryBuffer::getFile(getStem(ir) + ".o");
  return buffer ? (*buffer)->getBuffer().str() : "";
}

llvm::Expected<std::vector<Record>>
ResultFolder::finish(ArrayRef<Assignment> candidates) {
  // The results of earlier runs with other pins or samples follow, unranked.
  std::vector<Record> ordered;
  for (const Assignment &knobs : candidates)
    if (auto entry = byKnobs.extract(knobs))
      ordered.push_back(*entry.mapped());
  size_t numRanked = ordered.size();
  for (const Record *record : llvm::make_second_range(byKnobs))
    ordered.push_back(*record);

  std::map<std::pair<StringRef, Status>, const Record *> originals;
  for (Record &record : ordered) {
    record.rank.reset();
    record.duplicateOf.reset();
    if (record.ir.empty())
      continue;
    if (record.status == Status::Compiled)
      record.measurement = findIR(record.ir)->measurement;
    auto [entry, isNew] =
        originals.try_emplace({record.ir, record.status}, &record);
    if (!isNew)
      record.duplicateOf = entry->second->knobs;
  }
  int64_t rank = 0;
  for (size_t index : rankRecords(ArrayRef(ordered).take_front(numRanked)))
    ordered[index].rank = ++rank;

  std::string text;
  for (const Record &record : ordered)
    text += formatRecord(origin, record);
  journal.reset();
  if (llvm::Error error = writeOutput(getResultsPath(path), text))
    return error;
  ordered.resize(numRanked);
  return ordered;
}

llvm::Error ResultFolder::writeWinner(const Winner &winner) const {
  for (auto [name, contents] : winnerFiles)
    if (llvm::Error error = writeOutput((path + name).str(), winner.*contents))
      return error;
  return llvm::Error::success();
}

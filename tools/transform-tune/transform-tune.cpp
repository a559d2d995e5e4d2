//===- transform-tune.cpp - Sweeps the knobs of a script ------------------===//

#include "TransformExt/Config.h"
#include "TransformExt/Driver/Registry.h"
#include "TransformExt/Support/Chip.h"
#include "TransformExt/Support/Output.h"
#include "TransformExt/Tune/Ranking.h"
#include "TransformExt/Tune/Space.h"
#include "TransformExt/Tune/Sweep.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;
using llvm::createStringError;
namespace cl = llvm::cl;

static constexpr int kExitNoSurvivor = 2;

namespace {
struct Flags {
  cl::OptionCategory category{"Tuning options"};
  cl::cat ours{category};

  cl::opt<std::string> payload{cl::Positional, cl::desc("PAYLOAD"), ours};
  cl::list<std::string> moreFolders{cl::Positional, cl::desc("[DIR...]"), ours};
  cl::list<std::string> scripts{
      "script", cl::value_desc("FILE"), ours,
      cl::desc("The script; repeat the flag for its libraries")};
  cl::opt<std::string> entryPoint{
      "entry-point", cl::value_desc("NAME"), ours,
      cl::init(
          transform::TransformDialect::kTransformEntryPointSymbolName.str()),
      cl::desc("The named sequence to run (default: __transform_main)")};
  cl::opt<std::string> chip{
      "chip", cl::value_desc("CHIP"), ours,
      cl::desc("The GPU to compile for; also pins a knob named 'chip'")};
  cl::opt<std::string> out{
      "out", cl::value_desc("DIR"), ours,
      cl::desc("The folder for the results; a sweep there is resumed")};
  cl::list<std::string> settings{"set", cl::value_desc("NAME=VALUE"), ours,
                                 cl::desc("Pin a knob or an alternative")};
  cl::opt<bool> list{"list", ours, cl::desc("Print the space and stop")};
  cl::opt<uint64_t> limit{"limit", cl::value_desc("N"), ours,
                          cl::desc("Try a random sample of N candidates")};
  cl::opt<uint64_t> seed{"seed", cl::value_desc("S"), ours,
                         cl::desc("The seed of the sample (default: 0)")};
  cl::opt<std::string> shard{
      "shard", cl::value_desc("I/N"), ours, cl::init("1/1"),
      cl::desc("Try part I of N, counted from 0 or from 1")};
  cl::list<std::string> merge{
      "merge", cl::value_desc("DIR..."), ours,
      cl::desc("Take over the results of shards, and try what they lack")};
  cl::opt<std::string> pipeline{
      "pipeline", cl::value_desc("PASSES"), ours,
      cl::desc("Lower with these passes in place of ext-lower-to-rocdl")};
  cl::opt<std::string> measure{
      "measure", cl::value_desc("PROGRAM"), ours,
      cl::desc("Rank by the number on the last line that is printed by "
               "PROGRAM HSACO KERNEL GX GY GZ BX BY BZ")};
  cl::list<std::string> measureArguments{
      "measure-arg", cl::value_desc("ARG"), ours,
      cl::desc("An argument for PROGRAM, before the others")};
  cl::opt<unsigned> jobs{"j", cl::Prefix, cl::value_desc("N"), ours,
                         cl::desc("The workers (default: one for each core)")};
  cl::opt<double> timeout{
      "timeout", cl::value_desc("SECONDS"), ours,
      cl::init(SweepOptions().timeout.count()),
      cl::desc("The limit on each of a candidate's script, backend and "
               "benchmark (default: 60)")};
  cl::opt<bool> retry{
      "retry", ours,
      cl::desc("Repeat earlier crashes, timeouts and failed measurements")};
  cl::opt<unsigned> top{"top", cl::value_desc("N"), ours, cl::init(10),
                        cl::desc("The rows of the table (default: 10)")};
  cl::opt<std::string> report{
      "report", cl::value_desc("DIR"), ours,
      cl::desc("Print the table of the results in DIR and stop")};
  cl::opt<std::string> timings{
      "timings", cl::value_desc("FILE"), ours,
      cl::desc("Write the seconds of each candidate's stages, as JSON lines")};
};

/// Shows progress on one line of a terminal, or on a line each in a log.
class ProgressLine {
public:
  ~ProgressLine() { llvm::errs() << erase; }

  void show(const Progress &progress) {
    std::string text = "[" + std::to_string(progress.done) + "/" +
                       std::to_string(progress.total) + "] " +
                       describeRecord(progress.record);
    unsigned columns = llvm::sys::Process::StandardErrColumns();
    if (columns == 0) {
      llvm::errs() << text + "\n";
      return;
    }
    erase = "\r\033[K";
    llvm::errs() << erase.str() + text.substr(0, columns - 1);
  }

private:
  StringRef erase;
};
} // namespace

static void parseCommandLine(int argc, char **argv, Flags &flags) {
  // LLVM's own flags would change the objects without the results saying so.
  cl::HideUnrelatedOptions(flags.category);
  for (cl::Option *option :
       llvm::to_vector(llvm::make_second_range(cl::getRegisteredOptions())))
    if (option->getOptionHiddenFlag() == cl::ReallyHidden)
      option->removeArgument();
  cl::AddExtraVersionPrinter([](raw_ostream &os) {
    os << "TransformExt " TRANSFORM_EXT_VERSION "\n";
  });
  cl::ParseCommandLineOptions(
      argc, argv,
      "Sweeps the knobs of a transform script for an AMD GPU.\nExits with 2 if "
      "no candidate survives, and with 1 after an error.\n");
}

static llvm::Error checkFlags(const Flags &flags) {
  if (flags.scripts.empty())
    return createStringError("--script is needed");
  if (!flags.list && flags.payload.empty())
    return createStringError("a payload is needed");
  if (!flags.list && flags.out.empty())
    return createStringError("--out is needed");
  if (flags.merge.empty() && !flags.moreFolders.empty())
    return createStringError("'" + flags.moreFolders.front() +
                             "' is a second payload; a sweep takes one");
  if (flags.limit.getNumOccurrences() != 0 && flags.limit == 0)
    return createStringError("--limit must be at least 1");
  if (!(flags.timeout > 0))
    return createStringError("--timeout must be above 0");
  if (flags.measure.getNumOccurrences() == 0 && !flags.measureArguments.empty())
    return createStringError("--measure-arg needs --measure");
  return llvm::Error::success();
}

static llvm::Expected<Shard> parseShard(StringRef text) {
  auto [index, count] = text.split('/');
  Shard shard;
  if (index.getAsInteger(10, shard.index) ||
      count.getAsInteger(10, shard.count) || shard.count == 0 ||
      shard.index > shard.count)
    return createStringError("--shard takes I/N with I from 0 to N, not '" +
                             text + "'");
  // Job arrays count from 0 or from 1, so 0/N and N/N are the same shard.
  shard.index %= shard.count;
  return shard;
}

/// Returns the chip, which only `--list` can do without, and pins its knob.
static llvm::Expected<const Chip *>
pinChip(const Flags &flags, const Script &script, Assignment &pins) {
  auto pin = pins.find("chip");
  std::string name = flags.chip;
  if (pin != pins.end() && name.empty())
    name = pin->second;
  if (pin != pins.end() && pin->second != name)
    return createStringError("--chip " + name +
                             " contradicts --set chip=" + pin->second);
  if (name.empty())
    return flags.list ? llvm::Expected<const Chip *>(nullptr)
                      : createStringError("--chip is needed");
  llvm::Expected<const Chip &> chip = lookupChip(name);
  if (!chip)
    return chip.takeError();
  if (script.getChoices().find("chip"))
    pins["chip"] = name;
  return &*chip;
}

static llvm::Expected<std::vector<Assignment>> select(const Flags &flags,
                                                      const Space &space) {
  return flags.limit ? space.sample(flags.limit, flags.seed)
                     : space.enumerate();
}

static llvm::Error list(const Flags &flags, const Space &space, Shard shard) {
  space.print(llvm::outs());
  std::optional<uint64_t> size = space.count();
  llvm::outs() << (size ? "" : "more than ") << size.value_or(kMaxCandidates)
               << (size == 1U ? " candidate\n" : " candidates\n");
  if (!flags.limit && size.value_or(UINT64_MAX) > kMaxCandidates) {
    llvm::outs() << "That is too many to sweep; sample them with --limit N.\n";
    return llvm::Error::success();
  }
  llvm::Expected<std::vector<Assignment>> candidates = select(flags, space);
  if (!candidates)
    return candidates.takeError();
  for (auto [position, knobs] : llvm::enumerate(*candidates))
    if (shard.contains(position))
      llvm::outs() << "  " << formatAssignment(knobs) << '\n';
  return llvm::Error::success();
}

static std::string formatTimes(const Record &record, const StageTimes &times) {
  llvm::json::Value line =
      llvm::json::Object{{"knobs", formatAssignment(record.knobs)},
                         {"status", record.getStatusName()},
                         {"script", times.script},
                         {"digest", times.digest},
                         {"lower", times.lower},
                         {"translate", times.translate},
                         {"optimize", times.optimize},
                         {"generate", times.generate},
                         {"analyze", times.analyze},
                         {"total", times.total}};
  return llvm::to_string(line) + "\n";
}

static llvm::Expected<std::vector<Record>>
runSweep(const Flags &flags, const Script &script, const Space &space,
         const Chip &chip, Shard shard) {
  llvm::Expected<std::vector<Assignment>> candidates = select(flags, space);
  if (!candidates)
    return candidates.takeError();
  auto payload = loadModule(flags.payload, script.getLibrary().getContext());
  if (!payload)
    return payload.takeError();

  SweepOptions options;
  options.folder = flags.out;
  llvm::append_range(options.merge, flags.merge);
  llvm::append_range(options.merge, flags.moreFolders);
  options.shard = shard;
  options.pipeline = flags.pipeline;
  if (flags.measure.getNumOccurrences() != 0)
    options.measure = {flags.measure};
  llvm::append_range(options.measure, flags.measureArguments);
  options.jobs = flags.jobs;
  options.timeout = std::chrono::duration<double>(flags.timeout);
  options.retry = flags.retry;

  ProgressLine line;
  std::string timings;
  options.onProgress = [&](const Progress &progress) {
    line.show(progress);
    if (!flags.timings.empty() && progress.times)
      timings += formatTimes(progress.record, *progress.times);
  };
  auto records = sweep(**payload, script, chip, *candidates, options);
  if (records && !flags.timings.empty())
    if (llvm::Error error = writeOutput(flags.timings, timings))
      return error;
  return records;
}

static int conclude(const Flags &flags, ArrayRef<Record> records) {
  printReport(llvm::outs(), records, flags.top);
  return rankRecords(records).empty() ? kExitNoSurvivor : EXIT_SUCCESS;
}

static llvm::Expected<int> run(const Flags &flags) {
  if (!flags.report.empty()) {
    llvm::Expected<Results> results = readResults(flags.report);
    if (!results)
      return results.takeError();
    return conclude(flags, results->records);
  }
  if (llvm::Error error = checkFlags(flags))
    return error;
  llvm::Expected<Shard> shard = parseShard(flags.shard);
  if (!shard)
    return shard.takeError();
  llvm::Expected<Assignment> pins = parseAssignment(flags.settings);
  if (!pins)
    return pins.takeError();

  DialectRegistry registry;
  registerEverything(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);

  auto script = Script::load(flags.scripts, flags.entryPoint, &context);
  if (!script)
    return script.takeError();
  llvm::Expected<const Chip *> chip = pinChip(flags, *script, *pins);
  if (!chip)
    return chip.takeError();
  llvm::Expected<Space> space = Space::get(script->getEntry(), *pins);
  if (!space)
    return space.takeError();
  if (flags.list) {
    if (llvm::Error error = list(flags, *space, *shard))
      return error;
    return EXIT_SUCCESS;
  }

  auto records = runSweep(flags, *script, *space, **chip, *shard);
  if (!records)
    return records.takeError();
  int status = conclude(flags, *records);
  if (status == EXIT_SUCCESS)
    llvm::outs() << "\nThe best is in " << flags.out
                 << ": best.schedule.mlir, best.mlir and best.hsaco\n";
  return status;
}

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  llvm::ExitOnError exitOnError("transform-tune: error: ");
  Flags flags;
  parseCommandLine(argc, argv, flags);
  int status = exitOnError(run(flags));
  exitOnError(flushStandardOutput());
  return status;
}

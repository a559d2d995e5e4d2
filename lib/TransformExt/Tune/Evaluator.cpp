//===- Evaluator.cpp - From a candidate to its object ---------------------===//

#include "Evaluator.h"

#include "Digest.h"
#include "Estimate.h"

#include "TransformExt/Target/Pipelines.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;

/// A diagnostic can hold a whole op.
static constexpr size_t kMaxReasonBytes = 1000;
/// Keeps an estimate exact for readers that hold numbers as doubles.
static constexpr double kMaxCycles = 1e15;

namespace {
/// Keeps the first error as the reason of a record, and silences the rest.
class ReasonCollector : public ScopedDiagnosticHandler {
public:
  ReasonCollector(Record &record, ModuleOp script)
      : ScopedDiagnosticHandler(script.getContext()) {
    setHandler([&record, script](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
          record.reason.empty()) {
        record.reason = describe(diagnostic);
        record.line = findLine(diagnostic.getLocation(), script);
      }
    });
  }

private:
  static std::string describe(Diagnostic &error) {
    std::string text = error.str();
    for (Diagnostic &note : error.getNotes()) {
      // Some notes only point at the payload, and repeat the error there.
      std::string detail = note.str();
      if (!StringRef(detail).starts_with("see current operation") &&
          !StringRef(detail).contains(error.str()))
        text += "; " + detail;
    }
    return text.substr(0, kMaxReasonBytes);
  }

  static std::optional<int64_t> findLine(Location loc, ModuleOp script) {
    auto position = dyn_cast<FileLineColLoc>(loc);
    WalkResult search = script.walk([&](Operation *op) {
      return op->getLoc() == loc ? WalkResult::interrupt()
                                 : WalkResult::advance();
    });
    if (position && search.wasInterrupted())
      return position.getLine();
    return std::nullopt;
  }
};

/// Adds the time for which it lives to a stage.
class StageTimer {
public:
  explicit StageTimer(double &seconds) : seconds(seconds) {}
  ~StageTimer() {
    seconds += CompileTimes::Seconds(Clock::now() - start).count();
  }

private:
  using Clock = std::chrono::steady_clock;
  double &seconds;
  Clock::time_point start = Clock::now();
};
} // namespace

Evaluator::Evaluator(ModuleOp payload, const Script &script, const Chip &chip)
    : payload(payload), script(script), choices(script.getChoices()),
      chip(chip),
      lowering(payload->getName(), OpPassManager::Nesting::Implicit),
      compiler(chip) {
  buildLowerToROCDLPipeline(lowering, chip);
  // The scheduled IR is verified, and so is the LLVM IR that comes of it.
  lowering.enableVerifier(false);
}

llvm::Error Evaluator::setPipeline(StringRef text) {
  lowering.clear();
  lowering.enableVerifier(true);
  text = text.trim();
  if (text.starts_with("builtin.module(") && text.ends_with(")"))
    text = text.split('(').second.drop_back();
  std::string problem;
  llvm::raw_string_ostream stream(problem);
  if (succeeded(parsePassPipeline(text, lowering, stream)))
    return llvm::Error::success();
  return llvm::createStringError("cannot parse the pipeline:\n" +
                                 StringRef(problem).rtrim());
}

void Evaluator::loadDialects() {
  DialectRegistry registry;
  lowering.getDependentDialects(registry);
  payload.getContext()->appendDialectRegistry(registry);
  for (StringRef name : registry.getDialectNames())
    payload.getContext()->getOrLoadDialect(name);
}

Status Evaluator::interpret() {
  // `applyTransforms` returns both kinds of failure alike. So it is given an
  // empty sequence, and the script runs on the state that it sets up for that.
  OpBuilder builder(payload.getContext());
  OwningOpRef<ModuleOp> holder = ModuleOp::create(builder.getUnknownLoc());
  builder.setInsertionPointToStart(holder->getBody());
  auto nothing = transform::SequenceOp::create(
      builder, holder->getLoc(), TypeRange(),
      transform::FailurePropagationMode::Propagate,
      builder.getType<transform::AnyOpType>(),
      [](OpBuilder &body, Location loc, BlockArgument) {
        transform::YieldOp::create(body, loc);
      });

  Status status = Status::Failed;
  auto runScript = [&](transform::TransformState &state) {
    DiagnosedSilenceableFailure result =
        state.applyTransform(script.getEntry());
    if (!result.isDefiniteFailure())
      status = result.succeeded() ? Status::Compiled : Status::Rejected;
    (void)result.checkAndReport();
  };
  (void)transform::applyTransforms(
      *scheduled, nothing, /*extraMapping=*/{}, transform::TransformOptions(),
      /*enforceToplevelTransformOp=*/false, runScript);
  return status;
}

Record Evaluator::schedule(const Assignment &knobs, StageTimes &times) {
  Record record;
  record.knobs = knobs;
  ReasonCollector collector(record, script.getLibrary());
  {
    StageTimer timer(times.script);
    llvm::cantFail(choices.select(knobs));
    scheduledDigest.clear();
    scheduled = payload.clone();
    record.status = interpret();
  }
  if (record.status != Status::Compiled)
    return record;

  // Errors that did not stop the script are no reason.
  record.reason.clear();
  record.line.reset();
  StageTimer timer(times.digest);
  if (succeeded(verify(*scheduled))) {
    record.ir = scheduledDigest = digestIR(*scheduled);
  } else {
    record.status = Status::Failed;
    record.reason = "the scheduled IR is invalid: " + record.reason;
  }
  return record;
}

/// Makes `scheduled` the IR of `record`, which another worker may have made.
LogicalResult Evaluator::recall(Record &record) {
  if (record.ir == scheduledDigest)
    return success();
  StageTimes ignored;
  Record again = schedule(record.knobs, ignored);
  record.status = again.status;
  record.reason = again.reason;
  return success(again.status == Status::Compiled);
}

std::string Evaluator::print(Record &record) {
  if (failed(recall(record)))
    return "";
  std::string text;
  llvm::raw_string_ostream stream(text);
  scheduled->print(stream);
  stream << '\n';
  return text;
}

FailureOr<std::string> Evaluator::compileOrFail(Record &record,
                                                StageTimes &times) {
  if (StageTimer timer(times.lower); failed(lowering.run(*scheduled)))
    return failure();
  if (!scheduled->getOps<gpu::BinaryOp>().empty())
    return emitError(scheduled->getLoc(),
                     "the pipeline made a gpu.binary; it must stop at the LLVM "
                     "dialect, as ext-lower-to-rocdl does");

  CompileTimes backend;
  llvm::StringMap<SmallVector<double>> runsByDepth;
  FailureOr<std::string> object = compiler.compile(
      *scheduled, KernelCompiler::Output::Object, &backend,
      [&](llvm::Module &optimized) {
        StageTimer timer(times.analyze);
        for (llvm::Function &function : optimized.getFunctionDefs())
          runsByDepth[function.getName()] = countRunsByDepth(function);
      });
  times.translate = backend.translate.count();
  times.optimize = backend.optimize.count();
  times.generate = backend.generate.count();
  if (failed(object))
    return failure();

  StageTimer timer(times.analyze);
  auto statistics = readKernelStatistics(*object, chip);
  if (!statistics)
    return emitError(scheduled->getLoc(), toString(statistics.takeError()));
  if (statistics->empty())
    return emitError(scheduled->getLoc(), "the payload has no kernel");
  llvm::StringMap<KernelLaunch> launches;
  for (const KernelLaunch &launch : getKernelLaunches(*scheduled))
    launches[launch.name] = launch;
  double cycles = 0;
  for (const KernelStatistics &kernel : *statistics) {
    const KernelLaunch &launch = launches[kernel.name];
    record.kernels.push_back({kernel, launch.grid, launch.block});
    cycles += estimateCycles(record.kernels.back(), runsByDepth.at(kernel.name),
                             chip);
  }
  record.estimatedCycles = cycles < kMaxCycles ? cycles : kMaxCycles;
  return object;
}

std::string Evaluator::compile(Record &record, StageTimes &times) {
  if (failed(recall(record)))
    return "";
  scheduledDigest.clear();
  ReasonCollector collector(record, script.getLibrary());
  FailureOr<std::string> object = compileOrFail(record, times);
  if (succeeded(object))
    return std::move(*object);
  record.status = Status::Failed;
  return "";
}

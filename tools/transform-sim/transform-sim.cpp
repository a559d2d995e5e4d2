//===- transform-sim.cpp - Run AMDGPU kernels on the CPU ------------------===//

#include "TransformExt/Driver/Input.h"
#include "TransformExt/Driver/Registry.h"
#include "TransformExt/Simulator/Comparison.h"
#include "TransformExt/Simulator/Program.h"
#include "TransformExt/Support/Chip.h"
#include "TransformExt/Support/Output.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::transform_ext;
namespace cl = llvm::cl;

static cl::OptionCategory category("transform-sim options");
static cl::opt<std::string> payloadPath(cl::Positional, cl::init("-"),
                                        cl::desc("<scheduled payload>"),
                                        cl::cat(category));
static cl::opt<std::string>
    referencePath("compare", cl::value_desc("file"), cl::cat(category),
                  cl::desc("Compare each function with this unscheduled "
                           "payload's, instead of running @main"));
static cl::opt<std::string> chipName("chip", cl::init(defaultChipName.str()),
                                     cl::desc("The GPU"), cl::cat(category));
static cl::opt<uint64_t> seed("seed", cl::cat(category),
                              cl::desc("Choose the inputs of --compare"));
static cl::opt<double>
    tolerance("tolerance", cl::cat(category),
              cl::desc("The relative error that --compare allows in floats"));

static LogicalResult runMain(ModuleOp payload, const Chip &chip) {
  auto main = payload.lookupSymbol<func::FuncOp>("main");
  if (!main || !main.isPublic() || main.getNumArguments() ||
      main.getNumResults())
    return emitError(
        payload.getLoc(),
        "nothing to run: give --compare, or a public @main without "
        "arguments and results");
  std::unique_ptr<sim::Program> program = sim::Program::compile(payload, chip);
  return program ? program->call("main") : failure();
}

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  llvm::ExitOnError exitOnError("transform-sim: error: ");
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      argc, argv, "Runs a payload on the CPU, and checks its AMDGPU kernels\n");
  const Chip &chip = exitOnError(lookupChip(chipName));

  DialectRegistry registry;
  registerEverything(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  auto parse = [&](StringRef path) {
    unsigned id =
        sources.AddNewSourceBuffer(exitOnError(readInput(path)), SMLoc());
    return parseInput(*sources.getMemoryBuffer(id), &context);
  };

  OwningOpRef<ModuleOp> payload = parse(payloadPath);
  if (!payload)
    return EXIT_FAILURE;
  LogicalResult result = failure();
  if (referencePath.empty())
    result = runMain(*payload, chip);
  else if (OwningOpRef<ModuleOp> reference = parse(referencePath))
    result = sim::compare(*payload, *reference, chip, llvm::outs(),
                          {seed, tolerance});
  exitOnError(flushStandardOutput());
  return succeeded(result) ? EXIT_SUCCESS : EXIT_FAILURE;
}

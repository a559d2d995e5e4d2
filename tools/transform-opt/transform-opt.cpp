//===- transform-opt.cpp - mlir-opt with TransformExt ---------------------===//

#include "InputChecks.h"

#include "TransformExt/Driver/Input.h"
#include "TransformExt/Driver/Registry.h"
#include "TransformExt/Support/Output.h"
#include "TransformExt/Tune/Pinning.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace mlir::transform_ext;
namespace cl = llvm::cl;

static cl::list<std::string>
    settings("set", cl::value_desc("NAME=VALUE"),
             cl::desc("Choose the value of a transform.tune.knob, or the "
                      "region of a transform.tune.alternatives"));

/// Parses the flags of `mlir-opt`, and returns the input and output paths.
static llvm::Expected<std::pair<std::string, std::string>>
parseCommandLine(int argc, char **argv, DialectRegistry &registry) {
  std::string overview = registerCLIOptions("transform-opt", registry);

  // A plugin brings a second copy of MLIR, which aborts as it loads.
  for (StringRef flag : {"load-dialect-plugin", "load-pass-plugin"})
    cl::getRegisteredOptions().lookup(flag)->removeArgument();
  static cl::list<std::string> plugins("load-dialect-plugin", cl::Hidden);
  static cl::alias passPlugins("load-pass-plugin", cl::aliasopt(plugins));

  auto paths = parseCLIOptions(argc, argv, overview);
  if (plugins.empty())
    return paths;
  return llvm::createStringError(
      "this tool is linked statically and cannot load plugins; use stock "
      "mlir-opt, with --load-dialect-plugin=TransformExtPlugin.so for the "
      "transform.ext ops");
}

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  llvm::ExitOnError exitOnError("transform-opt: error: ");

  DialectRegistry registry;
  registerEverything(registry);
  auto [inputPath, outputPath] =
      exitOnError(parseCommandLine(argc, argv, registry));

  const MlirOptMainConfig stock = MlirOptMainConfig::createFromCLOptions();
  if (stock.shouldShowDialects() || stock.shouldListPasses())
    return asMainReturnCode(MlirOptMain(
        llvm::outs(), llvm::MemoryBuffer::getMemBuffer(""), registry, stock));

  tune::Assignment pins = exitOnError(tune::parseAssignment(settings));
  auto input = exitOnError(readInput(inputPath));
  bool isInputBytecode = isBytecode(*input);
  MlirOptMainConfig config = stock;
  config.setPassPipelineSetupFn([&](PassManager &passes) {
    addInputChecks(passes, isInputBytecode);
    if (failed(stock.setupPassPipeline(passes)))
      return failure();
    tune::pinChoices(passes, pins);
    return success();
  });

  if (outputPath == "-") {
    LogicalResult result =
        MlirOptMain(llvm::outs(), std::move(input), registry, config);
    exitOnError(flushStandardOutput());
    return asMainReturnCode(result);
  }

  // The file is touched only once the run has succeeded.
  std::string output;
  llvm::raw_string_ostream stream(output);
  if (failed(MlirOptMain(stream, std::move(input), registry, config)))
    return EXIT_FAILURE;
  exitOnError(writeOutput(outputPath, output));
  return EXIT_SUCCESS;
}

//===- Evaluator.h - From a candidate to its object -------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_EVALUATOR_H
#define LIB_TRANSFORMEXT_TUNE_EVALUATOR_H

#include "TransformExt/Target/KernelCompiler.h"
#include "TransformExt/Tune/Record.h"
#include "TransformExt/Tune/Script.h"
#include "TransformExt/Tune/Sweep.h"
#include "mlir/Pass/PassManager.h"

#include <string>

namespace mlir::transform_ext::tune {

/// Schedules and compiles one candidate at a time. Either step may crash or
/// hang, so they belong in a worker.
class Evaluator {
public:
  /// Lowers with the default pipeline until `setPipeline` gives another.
  Evaluator(ModuleOp payload, const Script &script, const Chip &chip);

  /// Takes the text of passes for a `builtin.module`.
  llvm::Error setPipeline(StringRef text);

  /// Does once, before the workers are forked, what each would do first.
  void loadDialects();

  /// Applies the script to a copy of the payload. If that succeeds, the record
  /// has an `ir`, and the copy is kept for `print` or `compile`.
  Record schedule(const Assignment &knobs, StageTimes &times);

  /// Returns the IR of a scheduled `record`, as `transform-opt` prints it.
  std::string print(Record &record);

  /// Completes a scheduled `record`. Returns the object, which is empty after a
  /// failure.
  std::string compile(Record &record, StageTimes &times);

private:
  Status interpret();
  LogicalResult recall(Record &record);
  FailureOr<std::string> compileOrFail(Record &record, StageTimes &times);

  ModuleOp payload;
  const Script &script;
  Choices choices;
  const Chip &chip;
  PassManager lowering;
  KernelCompiler compiler;
  OwningOpRef<ModuleOp> scheduled;
  /// The digest of `scheduled`. Empty once it is lowered, or after a failure.
  std::string scheduledDigest;
};

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_EVALUATOR_H

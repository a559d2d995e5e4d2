//===- InputChecks.h - Errors in place of crashes ---------------*- C++ -*-===//

#ifndef TOOLS_TRANSFORM_OPT_INPUTCHECKS_H
#define TOOLS_TRANSFORM_OPT_INPUTCHECKS_H

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::transform_ext {

/// Makes the stock passes that load and run scripts fail with an error on the
/// inputs that would crash them.
/// Call it once the payload is parsed, and before `passes` runs.
void addInputChecks(PassManager &passes, bool isBytecode);

} // namespace mlir::transform_ext

#endif // TOOLS_TRANSFORM_OPT_INPUTCHECKS_H

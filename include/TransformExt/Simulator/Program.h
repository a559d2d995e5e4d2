//===- Program.h - A payload that runs on the CPU ---------------*- C++ -*-===//

#ifndef TRANSFORMEXT_SIMULATOR_PROGRAM_H
#define TRANSFORMEXT_SIMULATOR_PROGRAM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"

#include <memory>

namespace mlir::transform_ext {
struct Chip;
} // namespace mlir::transform_ext

namespace mlir::transform_ext::sim {

/// A payload compiled for the CPU. Its host code runs as it is, and its kernels
/// run as they would on a GPU, with a check on each access and each barrier.
class Program {
public:
  /// Compiles a copy of `payload`, with kernels lowered for `chip`. The context
  /// needs what `registerEverything` registers. Emits an error and returns null
  /// if the payload cannot be simulated.
  static std::unique_ptr<Program> compile(ModuleOp payload, const Chip &chip);
  ~Program();

  /// Runs a public function of the payload. `arguments` points to each of its
  /// arguments in the LLVM dialect, and then to room for its results. Memory
  /// that it returns lives as long as the program. Emits an error and fails at
  /// the first fault in a kernel.
  LogicalResult call(StringRef name, MutableArrayRef<void *> arguments = {});

private:
  struct Impl;
  explicit Program(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl;
};

} // namespace mlir::transform_ext::sim

#endif // TRANSFORMEXT_SIMULATOR_PROGRAM_H

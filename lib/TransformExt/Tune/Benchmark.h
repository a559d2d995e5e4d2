//===- Benchmark.h - The user's measuring program ---------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_BENCHMARK_H
#define LIB_TRANSFORMEXT_TUNE_BENCHMARK_H

#include "TransformExt/Tune/Record.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir::transform_ext::tune {

class Benchmark {
public:
  /// `command` is a program, by path or by a name on `PATH`, and the arguments
  /// that precede ours.
  static llvm::Expected<Benchmark> find(ArrayRef<std::string> command);

  /// Returns a digest of the program's contents and its arguments.
  StringRef getDigest() const { return identity; }

  /// Runs the program on `stem.hsaco`, for as long as it takes. What it prints
  /// stays in `stem.stdout` and `stem.stderr`.
  Measurement run(StringRef stem, ArrayRef<Kernel> kernels) const;

private:
  std::vector<std::string> command;
  std::string identity;
};

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_BENCHMARK_H

//===- KernelCompiler.h - LLVM's AMDGPU backend -----------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TARGET_KERNELCOMPILER_H
#define TRANSFORMEXT_TARGET_KERNELCOMPILER_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/CodeGen.h"

#include <chrono>
#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir::transform_ext {

struct Chip;

/// The wall time of each stage of a compilation.
struct CompileTimes {
  using Seconds = std::chrono::duration<double>;
  /// From the LLVM dialect to LLVM IR.
  Seconds translate{};
  /// LLVM's optimizer.
  Seconds optimize{};
  /// LLVM's code generator.
  Seconds generate{};
};

/// Compiles the kernels of payloads that `buildLowerToROCDLPipeline` has
/// lowered. All `gpu.module`s of a payload go into one output. Errors, LLVM's
/// included, are emitted as diagnostics on the payload.
///
/// One compiler serves many payloads, on one thread at a time.
class KernelCompiler {
public:
  enum class Output {
    /// Optimized LLVM IR, as text.
    LLVMIR,
    /// Assembly text.
    ISA,
    /// A relocatable ELF object, for `readKernelStatistics` and
    /// `linkCodeObject`.
    Object,
  };

  explicit KernelCompiler(
      const Chip &chip,
      llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Aggressive);
  ~KernelCompiler();

  /// Returns the bytes of `output`, and adds to `times` if it is given. Fails
  /// if a kernel needs a symbol that the payload does not define, so an object
  /// that it returns will link. `inspect` is shown the optimized LLVM IR.
  FailureOr<std::string>
  compile(ModuleOp payload, Output output = Output::Object,
          CompileTimes *times = nullptr,
          function_ref<void(llvm::Module &)> inspect = nullptr);

  /// The first stage alone: returns unoptimized LLVM IR, or null.
  std::unique_ptr<llvm::Module> translate(ModuleOp payload,
                                          llvm::LLVMContext &context);

private:
  std::unique_ptr<llvm::TargetMachine> machine;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_TARGET_KERNELCOMPILER_H

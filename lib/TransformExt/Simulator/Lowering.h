//===- Lowering.h - A payload as LLVM IR for the CPU ------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_LOWERING_H
#define LIB_TRANSFORMEXT_SIMULATOR_LOWERING_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/IR/Module.h"

#include <memory>
#include <string>
#include <vector>

namespace mlir::transform_ext {
struct Chip;
} // namespace mlir::transform_ext

namespace mlir::transform_ext::sim {

/// A `gpu.launch_func` that has become a call to an undefined function.
struct LaunchCall {
  Location loc;
  /// It takes the grid, the workgroup's sizes, the bytes of dynamic LDS as an
  /// i32, and the kernel's operands.
  std::string callee;
  std::string kernel;
  SmallVector<Type> operandTypes;
};

struct LoweredPayload {
  std::unique_ptr<llvm::Module> host;
  /// As the backend gets them. Null if there are none.
  std::unique_ptr<llvm::Module> kernels;
  /// The location that each debug line in `kernels` stands for.
  std::vector<Location> sites;
  std::vector<LaunchCall> launches;
};

/// Lowers `payload` in place, from tensors if need be, and translates it.
FailureOr<LoweredPayload> lowerPayload(ModuleOp payload, const Chip &chip,
                                       llvm::LLVMContext &context);

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_LOWERING_H

//===- LLVMTarget.h - LLVM's entry for AMDGPU -------------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TARGET_LLVMTARGET_H
#define LIB_TRANSFORMEXT_TARGET_LLVMTARGET_H

#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Triple.h"

#include <string>

namespace mlir::transform_ext {

inline llvm::Triple getAMDGPUTriple() {
  return llvm::Triple("amdgcn-amd-amdhsa");
}

/// Returns the target, which the first call registers.
inline const llvm::Target &getAMDGPUTarget() {
  static const llvm::Target *target = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmParser();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUDisassembler();
    std::string error;
    return llvm::TargetRegistry::lookupTarget(getAMDGPUTriple(), error);
  }();
  return *target;
}

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_TARGET_LLVMTARGET_H

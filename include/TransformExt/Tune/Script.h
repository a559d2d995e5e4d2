//===- Script.h - A script to be tuned --------------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TUNE_SCRIPT_H
#define TRANSFORMEXT_TUNE_SCRIPT_H

#include "TransformExt/Tune/Choices.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::transform_ext::tune {

/// A library of named sequences, and the one at which it starts.
class Script {
public:
  /// Reads the files in `paths` and merges them, as `transform-preload-library`
  /// does. Errors in their text also go to the handlers of `context`.
  static llvm::Expected<Script>
  load(ArrayRef<std::string> paths, StringRef entryPoint, MLIRContext *context);

  static llvm::Expected<Script> get(OwningOpRef<ModuleOp> library,
                                    StringRef entryPoint);

  ModuleOp getLibrary() const { return *library; }
  transform::NamedSequenceOp getEntry() const { return entry; }
  Choices getChoices() const { return Choices(entry->getParentOp()); }

  /// Returns the text of the entry point's module, with `knobs` filled in.
  llvm::Expected<std::string> print(const Assignment &knobs) const;

private:
  Script(OwningOpRef<ModuleOp> library, transform::NamedSequenceOp entry)
      : library(std::move(library)), entry(entry) {}

  OwningOpRef<ModuleOp> library;
  transform::NamedSequenceOp entry;
};

/// Reads a payload or a script. Errors in its text also go to the handlers of
/// `context`.
llvm::Expected<OwningOpRef<ModuleOp>> loadModule(StringRef path,
                                                 MLIRContext *context);

} // namespace mlir::transform_ext::tune

#endif // TRANSFORMEXT_TUNE_SCRIPT_H

//===- Script.cpp - A script to be tuned ----------------------------------===//

#include "TransformExt/Tune/Script.h"

#include "TransformExt/Driver/Input.h"
#include "mlir/Dialect/Transform/IR/Utils.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;
using llvm::createStringError;

llvm::Expected<OwningOpRef<ModuleOp>> tune::loadModule(StringRef path,
                                                       MLIRContext *context) {
  auto buffer = readInput(path, ByteOrderMark::Skip);
  if (!buffer)
    return buffer.takeError();
  OwningOpRef<ModuleOp> module = parseInput(**buffer, context);
  if (!module)
    return createStringError("cannot read '" + path + "': it has errors");
  if (module->getBody()->empty())
    return createStringError("cannot read '" + path + "': it holds no ops");
  return module;
}

llvm::Expected<Script> Script::load(ArrayRef<std::string> paths,
                                    StringRef entryPoint,
                                    MLIRContext *context) {
  assert(!paths.empty() && "a script needs a file");
  OwningOpRef<ModuleOp> library;
  for (StringRef path : paths) {
    llvm::Expected<OwningOpRef<ModuleOp>> part = loadModule(path, context);
    if (!part)
      return part.takeError();
    if (!library)
      library = std::move(*part);
    else if (failed(transform::detail::mergeSymbolsInto(*library,
                                                        std::move(*part))))
      return createStringError("cannot merge '" + path +
                               "' with the scripts before it");
  }
  return get(std::move(library), entryPoint);
}

llvm::Expected<Script> Script::get(OwningOpRef<ModuleOp> library,
                                   StringRef entryPoint) {
  SmallVector<StringRef> names;
  transform::NamedSequenceOp entry;
  library->walk([&](transform::NamedSequenceOp sequence) {
    if (sequence.isExternal())
      return;
    names.push_back(sequence.getSymName());
    if (!entry && names.back() == entryPoint)
      entry = sequence;
  });
  if (!entry)
    return createStringError(
        "the script has no named sequence '" + entryPoint + "'; it has " +
        (names.empty() ? "none" : llvm::join(names, ", ")));
  ArrayRef<Type> arguments = entry.getArgumentTypes();
  if (arguments.size() != 1 ||
      !isa<transform::TransformHandleTypeInterface>(arguments.front()))
    return createStringError("'" + entryPoint +
                             "' must take one argument, the payload's handle");
  return Script(std::move(library), entry);
}

llvm::Expected<std::string> Script::print(const Assignment &knobs) const {
  // `transform-preload-library` does not look into a nested module.
  OwningOpRef<Operation *> copy = entry->getParentOp()->clone();
  if (llvm::Error error = Choices(*copy).select(knobs))
    return error;
  std::string text;
  llvm::raw_string_ostream stream(text);
  copy->print(stream);
  return text;
}

//===- Linker.cpp - From an object to a code object -----------------------===//

#include "TransformExt/Target/Linker.h"

#include "TransformExt/Config.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <tuple>

using namespace mlir;
namespace fs = llvm::sys::fs;

static llvm::Expected<std::string> readFile(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

llvm::Expected<std::string> transform_ext::linkCodeObject(StringRef object,
                                                          StringRef linker) {
  if (linker.empty())
    linker = TRANSFORM_EXT_LLVM_TOOLS "/ld.lld";

  SmallString<128> folder;
  if (std::error_code code = fs::createUniqueDirectory("transform-ext", folder))
    return llvm::createStringError("cannot create a temporary directory: " +
                                   code.message());
  llvm::scope_exit cleanUp(
      [&] { std::ignore = fs::remove_directories(folder); });
  std::string input = (folder + "/kernels.o").str();
  std::string output = (folder + "/kernels.hsaco").str();
  std::string log = (folder + "/log").str();
  if (llvm::Error error = llvm::writeToOutput(input, [&](raw_ostream &stream) {
        stream << object;
        return llvm::Error::success();
      }))
    return error;

  std::string problem;
  int status = llvm::sys::ExecuteAndWait(
      linker,
      {"ld.lld", "-shared", "--no-undefined", "--threads=1", input, "-o",
       output},
      /*Env=*/std::nullopt, /*Redirects=*/{StringRef(), log, log},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &problem);
  if (status == 0)
    return readFile(output);
  if (status > 0)
    if (llvm::Error error = readFile(log).moveInto(problem))
      return error;
  return llvm::createStringError("cannot link with '" + linker +
                                 "': " + StringRef(problem).rtrim());
}

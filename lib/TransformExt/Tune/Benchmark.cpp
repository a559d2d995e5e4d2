//===- Benchmark.cpp - The user's measuring program -----------------------===//

#include "Benchmark.h"

#include "Digest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <cmath>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;

static constexpr size_t kMaxQuotedBytes = 200;

llvm::Expected<Benchmark> Benchmark::find(ArrayRef<std::string> command) {
  auto refuse = [&](const Twine &reason) {
    return llvm::createStringError("cannot run '" + command.front() +
                                   "': " + reason);
  };
  llvm::ErrorOr<std::string> path = std::errc::no_such_file_or_directory;
  if (!command.front().empty())
    path = llvm::sys::findProgramByName(command.front());
  if (!path)
    return refuse("it is not on PATH; a file in this folder needs './'");
  auto contents = llvm::MemoryBuffer::getFile(*path);
  if (!contents)
    return refuse(contents.getError().message());
  if (!llvm::sys::fs::can_execute(*path))
    return refuse("it is not executable");

  Benchmark benchmark;
  benchmark.command = command;
  benchmark.command.front() = digest((*contents)->getBuffer());
  benchmark.identity = digest(llvm::join(benchmark.command, StringRef("", 1)));
  benchmark.command.front() = *path;
  return benchmark;
}

static std::string readLastLine(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  StringRef text = buffer ? (*buffer)->getBuffer().rtrim() : "";
  return text.substr(text.rfind('\n') + 1)
      .ltrim()
      .take_front(kMaxQuotedBytes)
      .str();
}

Measurement Benchmark::run(StringRef stem, ArrayRef<Kernel> kernels) const {
  std::vector<std::string> arguments = command;
  arguments.push_back((stem + ".hsaco").str());
  for (const Kernel &kernel : kernels) {
    arguments.push_back(kernel.statistics.name);
    for (const auto &sizes : {kernel.grid, kernel.block})
      for (int64_t size : sizes.value_or(KernelLaunch::Sizes{}))
        arguments.push_back(std::to_string(size));
  }

  // A redirection does not truncate what an earlier run left.
  std::string output = (stem + ".stdout").str();
  std::string errors = (stem + ".stderr").str();
  for (const std::string &path : {output, errors})
    if (std::error_code code = llvm::sys::fs::remove(path))
      return {identity, std::nullopt,
              "cannot replace '" + path + "': " + code.message()};
  Measurement result = {identity, std::nullopt, ""};
  int status = llvm::sys::ExecuteAndWait(
      command.front(), llvm::to_vector_of<StringRef>(arguments),
      /*Env=*/std::nullopt, /*Redirects=*/{StringRef(), output, errors},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &result.error);

  if (status != 0) {
    if (status > 0)
      result.error = "exit status " + std::to_string(status);
    if (std::string complaint = readLastLine(errors); !complaint.empty())
      result.error += ": " + complaint;
    return result;
  }
  std::string line = readLastLine(output);
  double time = 0;
  if (!line.empty() && llvm::to_float(line, time) && std::isfinite(time) &&
      time >= 0)
    result.time = time;
  else
    result.error = "its last line is '" + line + "', not a time such as 1.25";
  return result;
}

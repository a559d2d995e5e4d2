//===- Output.cpp - Writing results ---------------------------------------===//

#include "TransformExt/Support/Output.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
namespace fs = llvm::sys::fs;

static llvm::Error describe(std::error_code code, const Twine &destination) {
  if (!code)
    return llvm::Error::success();
  return llvm::createStringError(code, "cannot write " + destination + ": " +
                                           code.message());
}

static std::error_code writeAll(llvm::raw_fd_ostream &stream,
                                StringRef contents) {
  stream << contents;
  stream.flush();
  std::error_code code = stream.error();
  stream.clear_error();
  return code;
}

/// Writes through a name that a rename must not replace, such as a device.
static std::error_code writeInPlace(StringRef path, StringRef contents) {
  std::error_code code;
  llvm::raw_fd_ostream stream(path, code);
  return code ? code : writeAll(stream, contents);
}

static std::error_code writeAndRename(StringRef path, StringRef contents) {
  auto file = fs::TempFile::create(path + ".%%%%%%.tmp");
  if (!file)
    return llvm::errorToErrorCode(file.takeError());
  llvm::raw_fd_ostream stream(file->FD, /*shouldClose=*/false);
  if (std::error_code code = writeAll(stream, contents)) {
    llvm::consumeError(file->discard());
    return code;
  }
  return llvm::errorToErrorCode(file->keep(path));
}

llvm::Error transform_ext::writeOutput(StringRef path, StringRef contents) {
  SmallString<128> linkTarget;
  std::error_code code;
  if (!fs::exists(path))
    code = writeAndRename(path, contents);
  else if (fs::is_regular_file(path) && fs::can_write(path) &&
           !fs::real_path(path, linkTarget))
    code = writeAndRename(linkTarget, contents);
  else
    code = writeInPlace(path, contents);
  return describe(code, "'" + path + "'");
}

llvm::Error transform_ext::flushStandardOutput() {
  return describe(writeAll(llvm::outs(), ""), "the standard output");
}

//===- Input.cpp - Reading payloads and scripts ---------------------------===//

#include "TransformExt/Driver/Input.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::transform_ext;

static constexpr StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

/// Returns the offset of the quote that closes the string opened at `open`.
static size_t findEndOfString(StringRef text, size_t open) {
  size_t at = open + 1;
  while (at < text.size() && text[at] != '"' && text[at] != '\n')
    at += text[at] == '\\' ? 2 : 1;
  return at;
}

/// Returns the offset of the first bracket that nests too deeply, if any. This
/// precedes the parser, which recurses on each bracket.
static std::optional<size_t> findDeepNesting(StringRef text) {
  SmallString<64> closers;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (char c = text[at]) {
    case '"':
      at = findEndOfString(text, at);
      break;
    case '/':
      if (text.substr(at).starts_with("//"))
        at = std::min(text.find_first_of("\r\n", at), text.size());
      break;
    case '-':
      at += text.substr(at).starts_with("->") ? 1 : 0;
      break;
    case '{':
    case '(':
    case '[':
    case '<':
      closers.push_back(c == '<' ? '>' : ')');
      if (closers.size() > kMaxNesting)
        return at;
      break;
    case '>':
      // In an integer set it is a comparison, and closes nothing.
      if (closers.ends_with(">"))
        closers.pop_back();
      break;
    case '}':
    case ')':
    case ']':
      // Likewise, a `<` that is still open here was a comparison.
      closers.truncate(closers.str().rtrim('>').size());
      if (!closers.empty())
        closers.pop_back();
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
transform_ext::readInput(StringRef path, ByteOrderMark mark) {
  auto refuse = [&](const Twine &reason) {
    return llvm::createStringError("cannot read '" + path + "': " + reason);
  };
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return refuse(buffer.getError().message());
  if (isBytecode(**buffer))
    return std::move(*buffer);

  StringRef text = (*buffer)->getBuffer();
  if (mark == ByteOrderMark::Skip && text.consume_front(kByteOrderMark)) {
    *buffer = llvm::MemoryBuffer::getMemBufferCopy(text, path);
    text = (*buffer)->getBuffer();
  }
  if (text.ltrim().empty())
    return refuse("it is empty");
  if (text.starts_with(kByteOrderMark) ||
      llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    return refuse("it starts with a byte order mark; save it as plain UTF-8");
  if (std::optional<size_t> at = findDeepNesting(text))
    return refuse("line " + Twine(text.take_front(*at).count('\n') + 1) +
                  " nests more than " + Twine(kMaxNesting) + " levels deep");
  return std::move(*buffer);
}

/// Returns true if the interpreter would run `op` without any verifier having
/// checked that it can.
static bool isUnrunnable(Operation *op) {
  return isa<transform::NamedSequenceOp, transform::AlternativesOp,
             transform::tune::AlternativesOp>(op->getParentOp()) &&
         op != &op->getBlock()->back() &&
         !isa<transform::TransformOpInterface>(op);
}

LogicalResult transform_ext::checkInput(Operation *root, bool skipsFunctions) {
  SmallVector<std::pair<Operation *, unsigned>> pending = {{root, 0}};
  while (!pending.empty()) {
    auto [parent, depth] = pending.pop_back_val();
    if (depth > kMaxNesting)
      return emitError(parent->getLoc())
             << "regions nest more than " << kMaxNesting << " levels deep";
    bool isScript =
        isa_and_present<transform::TransformDialect>(parent->getDialect());
    if (skipsFunctions && !isScript && isa<FunctionOpInterface>(parent))
      continue;
    for (Region &region : parent->getRegions()) {
      for (Operation &op : region.getOps()) {
        if (isScript && isUnrunnable(&op))
          return emitError(op.getLoc())
                 << "'" << op.getName() << "' is not a transform op, so '"
                 << parent->getName() << "' cannot run it";
        if (op.getNumRegions() != 0)
          pending.emplace_back(&op, depth + 1);
      }
    }
  }
  return success();
}

OwningOpRef<ModuleOp> transform_ext::parseInput(llvm::MemoryBufferRef buffer,
                                                MLIRContext *context) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(buffer), SMLoc());
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, context);
  if (!module || failed(checkInput(*module)))
    return nullptr;
  return module;
}

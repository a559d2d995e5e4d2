//===- TransformExtOps.cpp - Generated parts of the ops -------------------===//

#include "TransformExt/TransformOps/TransformExtOps.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// A setting is written as a string or as a param.
static ParseResult
parseSetting(OpAsmParser &parser, StringAttr &attr,
             std::optional<OpAsmParser::UnresolvedOperand> &param) {
  OpAsmParser::UnresolvedOperand operand;
  OptionalParseResult parsed = parser.parseOptionalOperand(operand);
  if (!parsed.has_value())
    return parser.parseAttribute(attr, parser.getBuilder().getNoneType());
  param = operand;
  return *parsed;
}

static void printSetting(OpAsmPrinter &printer, Operation *, StringAttr attr,
                         Value param) {
  if (param)
    printer << param;
  else
    printer << attr;
}

#define GET_OP_CLASSES
#include "TransformExt/TransformOps/TransformExtOps.cpp.inc"

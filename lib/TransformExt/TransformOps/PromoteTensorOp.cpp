//===- PromoteTensorOp.cpp - transform.ext.promote_tensor -----------------===//

#include "Adapter.h"
#include "TransformExt/Rewrites/PromoteTensor.h"
#include "TransformExt/TransformOps/TransformExtOps.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// The interpreter scans a whole handle for each of its values that is erased.
/// Up to this size, that costs less than the promotion itself.
static constexpr size_t kMaxValuesToErase = 1000;

template <typename TypeInterface>
static Value findOperand(ValueRange operands) {
  auto found = llvm::find_if(operands, [](Value operand) {
    return isa<TypeInterface>(operand.getType());
  });
  return found == operands.end() ? Value() : *found;
}

Value PromoteTensorOp::getUsers() {
  return findOperand<transform::TransformHandleTypeInterface>(
      getUsersAndParam());
}

Value PromoteTensorOp::getMemorySpaceParam() {
  return findOperand<transform::TransformParamTypeInterface>(
      getUsersAndParam());
}

/// Parses `, type` for `operand`, whose type must implement `TypeInterface`.
template <typename TypeInterface>
static ParseResult parseTypeOf(OpAsmParser &parser,
                               const OpAsmParser::UnresolvedOperand &operand,
                               StringRef expected, OperationState &result) {
  Type type;
  if (parser.parseComma() || parser.parseType(type))
    return failure();
  if (!isa<TypeInterface>(type))
    return parser.emitError(operand.location) << "expected " << expected;
  return parser.resolveOperand(operand, type, result.operands);
}

ParseResult PromoteTensorOp::parse(OpAsmParser &parser,
                                   OperationState &result) {
  OpAsmParser::UnresolvedOperand tensor, users, param;
  bool hasParam = false;
  if (succeeded(parser.parseOptionalKeyword("to"))) {
    OptionalParseResult parsed = parser.parseOptionalOperand(param);
    hasParam = parsed.has_value();
    Attribute space;
    if (hasParam
            ? *parsed
            : parser.parseAttribute(space, getMemorySpaceAttrName(result.name),
                                    result.attributes))
      return failure();
  }
  if (parser.parseOperand(tensor))
    return failure();
  bool hasUsers = succeeded(parser.parseOptionalKeyword("for"));

  Type type;
  if ((hasUsers && parser.parseOperand(users)) ||
      parser.parseOptionalAttrDict(result.attributes) ||
      parser.parseColonType(type) ||
      parser.resolveOperand(tensor, type, result.operands))
    return failure();
  result.addTypes(type);
  return failure(
      (hasUsers && parseTypeOf<transform::TransformHandleTypeInterface>(
                       parser, users, "an op handle after 'for'", result)) ||
      (hasParam && parseTypeOf<transform::TransformParamTypeInterface>(
                       parser, param, "a param after 'to'", result)));
}

void PromoteTensorOp::print(OpAsmPrinter &printer) {
  Value users = getUsers(), param = getMemorySpaceParam();
  if (param)
    printer << " to " << param;
  else if (Attribute space = getMemorySpaceAttr())
    printer << " to " << space;
  printer << ' ' << getTensor();
  if (users)
    printer << " for " << users;
  printer.printOptionalAttrDict((*this)->getAttrs(),
                                {getMemorySpaceAttrName()});
  printer << " : " << getTensor().getType();
  for (Value operand : {users, param})
    if (operand)
      printer << ", " << operand.getType();
}

LogicalResult PromoteTensorOp::verify() {
  Value param = getMemorySpaceParam();
  if (getUsersAndParam().size() != (getUsers() ? 1U : 0U) + (param ? 1U : 0U))
    return emitOpError("takes at most one handle of users and one param");
  if (param && getMemorySpaceAttr())
    return emitOpError("has both an attribute and a param as the memory space");
  return success();
}

DiagnosedSilenceableFailure
PromoteTensorOp::apply(transform::TransformRewriter &,
                       transform::TransformResults &results,
                       transform::TransformState &state) {
  auto values = llvm::to_vector(state.getPayloadValues(getTensor()));
  PromoteTensorOptions options;
  options.requireAll = getRequireAll();
  options.memorySpace = getMemorySpaceAttr();
  options.linalgCopy = getLinalgCopy();
  options.staticBound = getStaticBound();
  options.keepGivenValues = values.size() > kMaxValuesToErase;
  if (Value param = getMemorySpaceParam()) {
    ArrayRef<Attribute> spaces = state.getParams(param);
    if (spaces.size() != 1)
      return emitSilenceableError()
             << "expected one memory space in the param, found "
             << spaces.size();
    options.memorySpace = spaces.front();
  }
  SmallVector<Operation *> users;
  if (Value handle = getUsers()) {
    llvm::append_range(users, state.getPayloadOps(handle));
    options.users = users;
  }

  HandleTrackingRewriter rewriter(*this, state);
  PromoteTensorResult result = promoteTensor(rewriter, values, options);
  if (failed(result.status))
    return emitRefusals(*this, result.refusals);
  // The interpreter takes a third of the op's time to index a large result.
  if (getPromoted().use_empty())
    result.promoted.clear();
  results.setValues(cast<OpResult>(getPromoted()), result.promoted);
  return DiagnosedSilenceableFailure::success();
}

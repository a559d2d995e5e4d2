//===- AMDGPUOps.cpp - Ops that bring tiles into LDS ----------------------===//

#include "Adapter.h"

#include "TransformExt/Analysis/LDSUsage.h"
#include "TransformExt/Rewrites/DoubleBufferLDS.h"
#include "TransformExt/Rewrites/LowerLDSCopies.h"
#include "TransformExt/Rewrites/PlaceLDS.h"
#include "TransformExt/TransformOps/TransformExtOps.h"

using namespace mlir;
using namespace mlir::transform_ext;

/// Returns the string that a setting has: `attr`, or else that in `param`.
static llvm::Expected<StringRef> getSetting(StringRef name, StringAttr attr,
                                            Value param,
                                            transform::TransformState &state) {
  if (attr)
    return attr.getValue();
  ArrayRef<Attribute> values = state.getParams(param);
  if (values.size() != 1 || !isa<StringAttr>(values.front()))
    return llvm::createStringError("the param for '" + name +
                                   "' must hold one string");
  return cast<StringAttr>(values.front()).getValue();
}

template <typename OpTy>
static llvm::Expected<const Chip &>
resolveChip(OpTy op, transform::TransformState &state) {
  llvm::Expected<StringRef> name =
      getSetting("chip", op.getChipAttr(), op.getChipParam(), state);
  if (!name)
    return name.takeError();
  return lookupChip(*name);
}

static llvm::Expected<CopyKind> resolveKind(LowerLDSCopiesOp op,
                                            transform::TransformState &state) {
  if (!op.getViaAttr() && !op.getViaParam())
    return CopyKind::Gather;
  llvm::Expected<StringRef> name =
      getSetting("via", op.getViaAttr(), op.getViaParam(), state);
  if (!name)
    return name.takeError();
  return parseCopyKind(*name);
}

/// A wrong setting is a fault of the script, which no alternative should hide.
static DiagnosedSilenceableFailure emitBadSetting(Operation *op,
                                                  llvm::Error error) {
  return emitDefiniteFailure(op, toString(std::move(error)));
}

template <typename OpTy>
static LogicalResult verifyChip(OpTy op) {
  if (static_cast<bool>(op.getChipAttr()) ==
      static_cast<bool>(op.getChipParam()))
    return op.emitOpError("needs its chip as either an attribute or a param");
  if (op.getChipAttr())
    if (llvm::Error error = lookupChip(*op.getChip()).takeError())
      return op.emitError(toString(std::move(error)));
  return success();
}

LogicalResult PlaceLDSOp::verify() { return verifyChip(*this); }

DiagnosedSilenceableFailure
PlaceLDSOp::apply(transform::TransformRewriter &rewriter,
                  transform::TransformResults &results,
                  transform::TransformState &state) {
  llvm::Expected<const Chip &> chip = resolveChip(*this, state);
  if (!chip)
    return emitBadSetting(*this, chip.takeError());
  // A target may be an allocation, which is gone afterwards.
  SmallVector<Kernel, 1> kernels = Kernel::getAll(
      Targets(llvm::to_vector(state.getPayloadOps(getTarget()))));
  DiagnosedSilenceableFailure status =
      applyRewrite(*this, results, state, ChipOptions(*chip), placeLDS);
  if (!status.succeeded())
    return status;
  SmallVector<Attribute> bytes;
  for (Kernel kernel : kernels)
    bytes.push_back(rewriter.getI64IntegerAttr(LDSUsage(kernel).getBytes()));
  results.setParams(cast<OpResult>(getBytes()), bytes);
  return status;
}

LogicalResult DoubleBufferLDSOp::verify() { return verifyChip(*this); }

DiagnosedSilenceableFailure
DoubleBufferLDSOp::apply(transform::TransformRewriter &,
                         transform::TransformResults &results,
                         transform::TransformState &state) {
  llvm::Expected<const Chip &> chip = resolveChip(*this, state);
  if (!chip)
    return emitBadSetting(*this, chip.takeError());
  return applyRewrite(*this, results, state, ChipOptions(*chip),
                      doubleBufferLDS);
}

LogicalResult LowerLDSCopiesOp::verify() {
  if (getViaAttr() && getViaParam())
    return emitOpError("has 'via' as both an attribute and a param");
  if (getViaAttr())
    if (llvm::Error error = parseCopyKind(*getVia()).takeError())
      return emitError(toString(std::move(error)));
  return verifyChip(*this);
}

DiagnosedSilenceableFailure
LowerLDSCopiesOp::apply(transform::TransformRewriter &,
                        transform::TransformResults &results,
                        transform::TransformState &state) {
  llvm::Expected<const Chip &> chip = resolveChip(*this, state);
  if (!chip)
    return emitBadSetting(*this, chip.takeError());
  llvm::Expected<CopyKind> kind = resolveKind(*this, state);
  if (!kind)
    return emitBadSetting(*this, kind.takeError());
  LowerLDSCopiesOptions options(*chip);
  options.kind = *kind;
  return applyRewrite(*this, results, state, options, lowerLDSCopies);
}

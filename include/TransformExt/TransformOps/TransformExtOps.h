//===- TransformExtOps.h - The transform.ext ops ----------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_TRANSFORMEXTOPS_H
#define TRANSFORMEXT_TRANSFORMOPS_TRANSFORMEXTOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::transform_ext {

/// Gives an op the effects of the common contract: it reads its operands,
/// produces its results and edits the payload.
template <typename OpTy>
// MLIR's `Op` class constructs its traits, so the constructor must be public.
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility)
class EditsPayloadTrait : public OpTrait::TraitBase<OpTy, EditsPayloadTrait> {
public:
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    transform::onlyReadsHandle(this->getOperation()->getOpOperands(), effects);
    transform::producesHandle(this->getOperation()->getOpResults(), effects);
    transform::modifiesPayload(effects);
  }
};

/// Adds the ops to the Transform dialect of contexts that use `registry`.
void registerTransformOps(DialectRegistry &registry);

} // namespace mlir::transform_ext

#define GET_OP_CLASSES
#include "TransformExt/TransformOps/TransformExtOps.h.inc"

#endif // TRANSFORMEXT_TRANSFORMOPS_TRANSFORMEXTOPS_H

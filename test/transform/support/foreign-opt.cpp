//===- foreign-opt.cpp - A tool with a dialect that we do not know --------===//
//
// The `foreign` ops take part in bubbling down only through MLIR's interfaces.
// They use the generic syntax.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Registration.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/TransformOps/DialectExtension.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Transform/DebugExtension/DebugExtension.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"
#include "mlir/Interfaces/MemOpInterfaces.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

using Pointer = TypedValue<PtrLikeTypeInterface>;
using Bubbled = FailureOr<std::optional<SmallVector<Value>>>;

static MemorySpaceCastOpInterface getCast(Value value) {
  return MemorySpaceCastOpInterface::getIfPromotableCast(value);
}

namespace {
/// A cast that cannot produce rank 2, and is promotable unless it is `pinned`.
struct CastOp
    : Op<CastOp, MemorySpaceCastOpInterface::Trait,
         MemoryEffectOpInterface::Trait, ConditionallySpeculatable::Trait,
         OpTrait::AlwaysSpeculatableImplTrait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CastOp)
  using Op::Op;
  static StringRef getOperationName() { return "foreign.cast"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &) {}
  Pointer getSourcePtr() { return cast<Pointer>((*this)->getOperand(0)); }
  Pointer getTargetPtr() { return cast<Pointer>((*this)->getResult(0)); }
  bool isSourcePromotable() { return !(*this)->hasAttr("pinned"); }
  bool isValidMemorySpaceCast(PtrLikeTypeInterface target,
                              PtrLikeTypeInterface) {
    return cast<MemRefType>(target).getRank() != 2;
  }
  MemorySpaceCastOpInterface cloneMemorySpaceCastOp(OpBuilder &builder,
                                                    PtrLikeTypeInterface target,
                                                    Pointer source) {
    return cast<MemorySpaceCastOpInterface>(builder.create(
        getLoc(), (*this)->getName().getIdentifier(), source, target));
  }
};

/// Takes in one cast at a time, in place, unless it is from space 5.
struct ReadOp : Op<ReadOp, MemorySpaceCastConsumerOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReadOp)
  using Op::Op;
  static StringRef getOperationName() { return "foreign.read"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  Bubbled bubbleDownCasts(OpBuilder &builder) {
    for (OpOperand &use : (*this)->getOpOperands())
      if (MemorySpaceCastOpInterface cast = getCast(use.get()))
        if (cast.getSourcePtr().getType().getMemorySpace() !=
            builder.getI64IntegerAttr(5))
          return detail::bubbleDownInPlaceMemorySpaceCastImpl(use, {});
    return failure();
  }
};

/// Gives way to a new view above the cast.
struct ViewOp : Op<ViewOp, MemorySpaceCastConsumerOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ViewOp)
  using Op::Op;
  static StringRef getOperationName() { return "foreign.view"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  Bubbled bubbleDownCasts(OpBuilder &builder) {
    MemorySpaceCastOpInterface from = getCast((*this)->getOperand(0));
    if (!from)
      return failure();
    Pointer source = from.getSourcePtr();
    Operation *view = builder.create(
        getLoc(), (*this)->getName().getIdentifier(), source, source.getType());
    Operation *back =
        from.cloneMemorySpaceCastOp(builder, from.getTargetPtr().getType(),
                                    cast<Pointer>(view->getResult(0)));
    return std::optional(SmallVector<Value>(back->getResults()));
  }
};

/// Gives way to a `foreign.read`, an op of another name.
struct TouchOp : Op<TouchOp, MemorySpaceCastConsumerOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TouchOp)
  using Op::Op;
  static StringRef getOperationName() { return "foreign.touch"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  Bubbled bubbleDownCasts(OpBuilder &builder) {
    MemorySpaceCastOpInterface from = getCast((*this)->getOperand(0));
    if (!from)
      return failure();
    builder.create(getLoc(), builder.getStringAttr(ReadOp::getOperationName()),
                   from.getSourcePtr());
    return std::optional(SmallVector<Value>());
  }
};

struct ForeignDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ForeignDialect)
  static StringRef getDialectNamespace() { return "foreign"; }

  explicit ForeignDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ForeignDialect>()) {
    addOperations<CastOp, ReadOp, TouchOp, ViewOp>();
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<ForeignDialect, func::FuncDialect, memref::MemRefDialect,
                  scf::SCFDialect>();
  linalg::registerTransformDialectExtension(registry);
  transform::registerDebugExtension(registry);
  transform::registerTransformPasses();
  transform_ext::registerTransformExt(registry);
  return asMainReturnCode(MlirOptMain(argc, argv, "foreign-opt", registry));
}

//===- FoldMemRefCasts.cpp - Static sizes, strides and ranks --------------===//
//
// A `memref.cast` changes no size, stride or offset, only what the type says of
// them. If it says less, the users may as well see the source. Engine.h says
// how far that is carried. A static type can expose a fault that a dynamic one
// hid, perhaps in code that never runs, so each op's verifier is asked first.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/FoldMemRefCasts.h"

#include "Engine.h"
#include "Probe.h"
#include "StaticTypes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

static bool viewVerifies(OpOperand &use, Type source, Type result) {
  Probe probe(use.getOwner());
  unsigned index = use.getOperandNumber();
  probe.setOperandType(index, source);
  SmallVector<Value> released;
  setResultType(getViewResult(probe.getOp()->getOpOperand(index)), result,
                released);
  return probe.verifies();
}

static Type sharpenView(OpOperand &use, Type source) {
  OpResult result = getViewResult(use);
  Type declared = result.getType();
  Type inferred = inferStaticViewType(result, source);
  if (!inferred)
    return nullptr;
  // Where nothing is gained, keep the user's way of writing the type.
  if (isAtLeastAsStatic(declared, inferred) &&
      viewVerifies(use, source, declared))
    return declared;
  if (isAtLeastAsStatic(inferred, declared) &&
      viewVerifies(use, source, inferred))
    return inferred;
  return nullptr;
}

static bool hasIdentityLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && memref.getLayout().isIdentity();
}

namespace {
class ShapeCasts final : public CastKind {
public:
  ShapeCasts() : CastKind("static type", /*maxVersions=*/1) {}

  bool isCandidate(Operation *op) const override {
    auto cast = dyn_cast<memref::CastOp>(op);
    if (!cast)
      return false;
    Type source = cast.getSource().getType(), result = cast.getType();
    if (source == result || !isAtLeastAsStatic(result, source))
      return true;
    // Of two ways to write one layout, more ops accept the default.
    return isa<StridedLayoutAttr>(mlir::cast<MemRefType>(result).getLayout()) &&
           isAtLeastAsStatic(source, result);
  }

  Role getRole(OpOperand &use) const override {
    return isa<memref::CastOp>(use.getOwner()) ? Role::Cast
                                               : getCommonRole(use);
  }

  bool onlyForgets(Operation *cast, Fact source) const override {
    return isAtLeastAsStatic(source.type, cast->getResult(0).getType());
  }

  Type inferViewType(OpOperand &use, Fact source) override {
    auto subview = dyn_cast<memref::SubViewOp>(use.getOwner());
    if (!subview)
      return sharpenView(use, source.type);
    auto [found, isNew] = subviewTypes.try_emplace(
        {source.type, subview.getType(), subview.getStaticOffsetsAttr(),
         subview.getStaticSizesAttr(), subview.getStaticStridesAttr()});
    if (isNew)
      found->second = sharpenView(use, source.type);
    return found->second;
  }

  bool accepts(Operation *op, Role role,
               ArrayRef<Type> operandTypes) const override {
    // MLIR's lowering takes a shape of static length to mean a ranked result.
    if (auto reshape = dyn_cast<memref::ReshapeOp>(op))
      return reshape.getResult().getType().hasRank();
    // These verify with any layout, but are lowered only with the identity.
    if (isa<gpu::MemcpyOp, gpu::MemsetOp>(op))
      for (auto [before, after] :
           llvm::zip_equal(op->getOperandTypes(), operandTypes))
        if (hasIdentityLayout(before) && !hasIdentityLayout(after))
          return false;
    return Probe(op, operandTypes).verifies();
  }

private:
  Operation *createCast(OpBuilder &builder, Operation *origin, Value value,
                        Type type) const override {
    return memref::CastOp::create(builder, origin->getLoc(), type, value);
  }

  /// Tiled code repeats a few subviews many times, and verifying one is slow.
  DenseMap<std::tuple<Type, Type, Attribute, Attribute, Attribute>, Type>
      subviewTypes;
};
} // namespace

RewriteResult transform_ext::foldMemRefCasts(RewriterBase &rewriter,
                                             ArrayRef<Operation *> targets,
                                             const RewriteOptions &options) {
  ShapeCasts kind;
  return removeCasts("fold_memref_casts", kind, rewriter, targets, options);
}

void transform_ext::populateFoldMemRefCastsPatterns(
    RewritePatternSet &patterns) {
  patterns.add<AbsorbCastsPattern<ShapeCasts>>(patterns.getContext());
}

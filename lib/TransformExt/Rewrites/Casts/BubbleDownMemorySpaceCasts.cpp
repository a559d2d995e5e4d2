//===- BubbleDownMemorySpaceCasts.cpp - Memory spaces ---------------------===//
//
// A cast into the default space names the same memory as its source, so an
// access may use either. Engine.h says how far that is carried.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Rewrites/BubbleDownMemorySpaceCasts.h"

#include "Engine.h"
#include "Probe.h"
#include "TransformExt/Support/MemorySpace.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/MemOpInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

static Attribute getSpace(Type type) {
  return cast<PtrLikeTypeInterface>(type).getMemorySpace();
}

/// Returns `type` in `space`, or null if it has no such form.
static Type inSpace(Type type, Attribute space) {
  return cast<PtrLikeTypeInterface>(type)
      .clonePtrWith(space, std::nullopt)
      .value_or(nullptr);
}

namespace {
class MemorySpaceCasts final : public CastKind {
public:
  MemorySpaceCasts() : CastKind("memory space", kMaxFunctionVersions) {}

  bool isCandidate(Operation *op) const override {
    if (auto cast = dyn_cast<memref::MemorySpaceCastOp>(op))
      return cast.isSourcePromotable();
    // Further operands might not be available where the cast moves.
    if (op->getNumOperands() != 1 || op->getNumResults() != 1)
      return false;
    auto cast = dyn_cast<MemorySpaceCastOpInterface>(op);
    if (!cast || !cast.isSourcePromotable())
      return false;
    Type type = cast.getTargetPtr().getType();
    return type == inSpace(cast.getSourcePtr().getType(), getSpace(type));
  }

  Role getRole(OpOperand &use) const override {
    Operation *op = use.getOwner();
    if (isa<memref::MemorySpaceCastOp>(op))
      return Role::Cast;
    Role role = getCommonRole(use);
    if (role != Role::Opaque || isa<memref::StoreOp>(op))
      return role;
    if (isCandidate(op))
      return Role::Cast;
    return isa<MemorySpaceCastConsumerOpInterface>(op) ? Role::Foreign : role;
  }

  bool onlyForgets(Operation *cast, Fact source) const override {
    if (!source.isPrecise())
      return isCandidate(cast);
    // Besides, a cast may do nothing, or undo the one before it.
    Type result = cast->getResult(0).getType();
    return cast->getName() == source.origin->getName() &&
           (result == source.type || result == cast->getOperand(0).getType());
  }

  Type inferViewType(OpOperand &use, Fact source) override {
    Type declared = getViewResult(use).getType();
    // This one's result is in a space of its own.
    if (isa<amdgpu::FatRawBufferCastOp>(use.getOwner()))
      return isGlobalSpace(getSpace(source.type)) ? declared : Type();

    Type &type = viewTypes[{declared, source.type}];
    if (!type)
      type = inSpace(declared, getSpace(source.type));
    bool canCastBack =
        isa<memref::MemorySpaceCastOp>(source.origin) ||
        cast<MemorySpaceCastOpInterface>(source.origin)
            .isValidMemorySpaceCast(cast<PtrLikeTypeInterface>(declared),
                                    cast<PtrLikeTypeInterface>(type));
    return canCastBack ? type : Type();
  }

  bool accepts(Operation *op, Role role,
               ArrayRef<Type> operandTypes) const override {
    if (role == Role::ShapedAccess)
      return true;
    // Few targets can cast between two specific spaces.
    if (role == Role::Cast)
      return false;
    // These verify in any space, but the instructions reach only two.
    if (isa<gpu::SubgroupMmaLoadMatrixOp, gpu::SubgroupMmaStoreMatrixOp>(op)) {
      Attribute space =
          getSpace(*llvm::find_if(operandTypes, llvm::IsaPred<MemRefType>));
      return isGlobalSpace(space) || isWorkgroupSpace(space);
    }
    return Probe(op, operandTypes).verifies();
  }

private:
  Operation *createCast(OpBuilder &builder, Operation *origin, Value value,
                        Type type) const override {
    return cast<MemorySpaceCastOpInterface>(origin).cloneMemorySpaceCastOp(
        builder, cast<PtrLikeTypeInterface>(type),
        cast<TypedValue<PtrLikeTypeInterface>>(value));
  }

  /// Saves uniquing the same type for each view.
  llvm::SmallDenseMap<std::pair<Type, Type>, Type, 4> viewTypes;
};
} // namespace

RewriteResult
transform_ext::bubbleDownMemorySpaceCasts(RewriterBase &rewriter,
                                          ArrayRef<Operation *> targets,
                                          const RewriteOptions &options) {
  MemorySpaceCasts kind;
  return removeCasts("bubble_down_memory_space_casts", kind, rewriter, targets,
                     options);
}

void transform_ext::populateBubbleDownMemorySpaceCastsPatterns(
    RewritePatternSet &patterns) {
  patterns.add<AbsorbCastsPattern<MemorySpaceCasts>>(patterns.getContext());
}

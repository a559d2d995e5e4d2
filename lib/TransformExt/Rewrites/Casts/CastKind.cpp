//===- CastKind.cpp - What all kinds of cast have in common ---------------===//

#include "CastKind.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::casts;

template <typename... OpTys>
static void assignRole(DenseMap<TypeID, Role> &roles, Role role) {
  (roles.try_emplace(TypeID::get<OpTys>(), role), ...);
}

/// No interface promises that an op is indifferent to its operand's type, so
/// the ops are listed.
static DenseMap<TypeID, Role> listRoles() {
  DenseMap<TypeID, Role> roles;
  assignRole<affine::AffineLoadOp, affine::AffinePrefetchOp,
             affine::AffineStoreOp, affine::AffineVectorLoadOp,
             affine::AffineVectorStoreOp, memref::AtomicRMWOp,
             memref::GenericAtomicRMWOp, memref::LoadOp, memref::PrefetchOp,
             memref::RankOp, memref::StoreOp, vector::CompressStoreOp,
             vector::ExpandLoadOp, vector::GatherOp, vector::LoadOp,
             vector::MaskedLoadOp, vector::MaskedStoreOp, vector::ScatterOp,
             vector::StoreOp, vector::TransferReadOp, vector::TransferWriteOp>(
      roles, Role::Access);
  assignRole<linalg::SoftmaxOp, memref::CopyOp, memref::DimOp>(
      roles, Role::ShapedAccess);
  assignRole<amdgpu::GatherToLDSOp, amdgpu::MakeDmaBaseOp,
             amdgpu::MakeGatherDmaBaseOp, amdgpu::RawBufferAtomicCmpswapOp,
             amdgpu::RawBufferAtomicFaddOp, amdgpu::RawBufferAtomicFmaxOp,
             amdgpu::RawBufferAtomicSmaxOp, amdgpu::RawBufferAtomicUminOp,
             amdgpu::RawBufferLoadOp, amdgpu::RawBufferStoreOp,
             amdgpu::TransposeLoadOp, gpu::MemcpyOp, gpu::MemsetOp,
             gpu::SubgroupMmaLoadMatrixOp, gpu::SubgroupMmaStoreMatrixOp>(
      roles, Role::DeviceAccess);
  assignRole<amdgpu::FatRawBufferCastOp, memref::AssumeAlignmentOp,
             memref::CastOp, memref::CollapseShapeOp, memref::DistinctObjectsOp,
             memref::ExpandShapeOp, memref::ExtractStridedMetadataOp,
             memref::MemorySpaceCastOp, memref::ReinterpretCastOp,
             memref::ReshapeOp, memref::SubViewOp, memref::TransposeOp,
             memref::ViewOp, vector::TypeCastOp>(roles, Role::View);
  assignRole<affine::AffineForOp, affine::AffineYieldOp, arith::SelectOp,
             cf::BranchOp, cf::CondBranchOp, cf::SwitchOp,
             memref::AllocaScopeReturnOp, scf::ConditionOp, scf::ForOp,
             scf::WhileOp, scf::YieldOp>(roles, Role::Merge);
  assignRole<func::CallOp>(roles, Role::Call);
  assignRole<func::ReturnOp>(roles, Role::Return);
  return roles;
}

/// Returns true if `use` is the value that its op writes to memory.
static bool isStoredValue(OpOperand &use) {
  if (auto memset = dyn_cast<gpu::MemsetOp>(use.getOwner()))
    return &use == &memset.getValueMutable();
  return isa<affine::AffineStoreOp, memref::StoreOp>(use.getOwner()) &&
         use.getOperandNumber() == 0;
}

static bool callsLibrary(Operation *op) {
  auto generic = dyn_cast<linalg::GenericOp>(op);
  return generic && generic.getLibraryCall();
}

Role casts::getCommonRole(OpOperand &use) {
  static const DenseMap<TypeID, Role> roles = listRoles();
  Operation *op = use.getOwner();
  auto found = roles.find(op->getName().getTypeID());
  if (found == roles.end())
    return isa<linalg::LinalgOp>(op) && !callsLibrary(op) ? Role::ShapedAccess
                                                          : Role::Opaque;
  if (isStoredValue(use))
    return Role::Opaque;
  if (auto reshape = dyn_cast<memref::ReshapeOp>(op))
    return &use == &reshape.getShapeMutable() ? Role::ShapedAccess : Role::View;
  return found->second;
}

OpResult casts::getViewResult(OpOperand &use) {
  // Only `memref.distinct_objects` has several sources.
  return use.getOwner()->getResult(use.getOperandNumber());
}

void casts::setResultType(OpResult result, Type type,
                          SmallVectorImpl<Value> &released) {
  result.setType(type);
  auto expand = dyn_cast<memref::ExpandShapeOp>(result.getOwner());
  if (!expand || expand.getOutputShape().empty())
    return;

  // This op repeats its result's sizes, as attributes or as operands.
  SmallVector<int64_t> sizes(expand.getStaticOutputShape());
  SmallVector<Value> dynamicSizes;
  auto operand = expand.getOutputShape().begin();
  for (auto [size, known] :
       llvm::zip_equal(sizes, expand.getResultType().getShape())) {
    if (ShapedType::isStatic(size))
      continue;
    (ShapedType::isStatic(known) ? released : dynamicSizes)
        .push_back(*operand++);
    size = known;
  }
  expand.setStaticOutputShape(sizes);
  expand.getOutputShapeMutable().assign(dynamicSizes);
}

std::optional<Refusal> casts::checkBypass(OpOperand &use, Value source) {
  // A size is an affine symbol if its memref is defined at the top of a scope.
  auto dim = dyn_cast<memref::DimOp>(use.getOwner());
  if (dim && affine::isTopLevelValue(use.get()) &&
      !affine::isTopLevelValue(source) && !affine::isTopLevelValue(dim))
    return Refusal(dim, "'memref.dim' would no longer be an affine symbol");
  return std::nullopt;
}

Operation *CastKind::createCastLike(OpBuilder &builder, Operation *origin,
                                    Value value, Type type) const {
  Operation *cast = createCast(builder, origin, value, type);
  for (NamedAttribute attr : origin->getDiscardableAttrs())
    cast->setDiscardableAttr(attr.getName(), attr.getValue());
  return cast;
}

Refusal CastKind::refuse(OpOperand &use, Role role) const {
  Operation *op = use.getOwner();
  auto because = [&](const Twine &reason) {
    return Refusal(op, "'" + op->getName().getStringRef() + "' " + reason);
  };
  if (role != Role::Opaque)
    return because("does not accept the " + subject + " of the cast's source");
  if (isStoredValue(use))
    return because("writes the memref itself to memory");
  if (isa<memref::ExtractAlignedPointerAsIndexOp>(op))
    return because("exposes the memref's address");
  if (hasEffect<MemoryEffects::Free>(op, use.get()))
    return because("frees the memref, and its type selects the deallocator");
  if (callsLibrary(op))
    return because("stands for a library call with a fixed signature");
  return because("is not known to work with another " + subject);
}

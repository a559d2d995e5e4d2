//===- Plan.cpp - Which views fold into an op -----------------------------===//

#include "Plan.h"

#include "TransformExt/Support/MemorySpace.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::fold_views;

// What the ops' verifiers demand of a memref. No view that folds changes the
// element type.

static const char *checkGlobal(MemRefType type) {
  return isGlobalSpace(type.getMemorySpace()) ? nullptr
                                              : "is not in global memory";
}

static const char *checkWorkgroup(MemRefType type) {
  return isWorkgroupSpace(type.getMemorySpace()) ? nullptr
                                                 : "is not in workgroup memory";
}

static const char *checkGatherSource(MemRefType type) {
  return isFatRawBufferSpace(type.getMemorySpace()) ? nullptr
                                                    : checkGlobal(type);
}

static const char *checkGatherDestination(MemRefType type) {
  if (type.getRank() > 0 && !type.areTrailingDimsContiguous(1))
    return "is not contiguous in its innermost dimension";
  return checkWorkgroup(type);
}

/// Returns true if `memref` is a view that a user could expect to fold. The
/// cast that makes a whole memref a fat raw buffer is not.
static bool isFoldCandidate(Value memref) {
  if (auto op = memref.getDefiningOp<amdgpu::FatRawBufferCastOp>())
    return isView(op.getSource());
  return isView(memref);
}

Planner::Planner(IndexAlgebra &algebra)
    : algebra(algebra), gatherSources(algebra, checkGatherSource),
      gatherDestinations(algebra, checkGatherDestination),
      globals(algebra, checkGlobal), workgroups(algebra, checkWorkgroup) {}

/// Appends the operands that stand for `address`, and returns the reason that
/// their memref is still a view, if it is.
const Refusal *Planner::resolve(const Address &address,
                                SmallVectorImpl<NewOperand> &operands) {
  if (!isView(address.memref)) {
    operands.push_back({address.memref});
    for (Value index : address.indices)
      operands.push_back({index});
    return nullptr;
  }

  SmallVector<IndexSum, 4> indices;
  for (Value index : address.indices)
    indices.push_back(algebra.readIndex(index));
  RootAccess access = address.chains.resolve(address.memref, indices);

  operands.push_back({access.root});
  for (auto [dim, index] : llvm::enumerate(access.indices)) {
    // An index that the views pass through needs no new op.
    size_t old = dim < indices.size() && indices[dim] == index
                     ? dim
                     : llvm::find(indices, index) - indices.begin();
    operands.push_back(
        {old < indices.size() ? address.indices[old] : Value(), index});
  }
  return access.stop && isFoldCandidate(access.root) ? access.stop : nullptr;
}

std::optional<Fold> Planner::plan(Operation *op, ArrayRef<Address> addresses,
                                  SmallVectorImpl<Refusal> &refusals) {
  // MLIR 22's verifiers do not count the indices.
  for (const Address &address : addresses) {
    size_t rank = cast<MemRefType>(address.memref.getType()).getRank();
    if (address.indices.size() == rank)
      continue;
    refusals.emplace_back(op, "the " + address.name + " has rank " +
                                  Twine(rank) + ", but its index count is " +
                                  Twine(address.indices.size()));
    return std::nullopt;
  }

  SmallVector<NewOperand, 8> operands;
  bool isChanged = false;
  for (const Address &address : addresses) {
    size_t first = operands.size();
    if (const Refusal *stop = resolve(address, operands))
      refusals.emplace_back(op, "the " + address.name +
                                    " stays a view: " + stop->reason);
    isChanged |= operands[first].value != address.memref;
  }
  if (!isChanged)
    return std::nullopt;
  return Fold{op, algebra.save<NewOperand>(operands)};
}

std::optional<Fold> Planner::plan(Operation *op,
                                  SmallVectorImpl<Refusal> &refusals) {
  if (op->getNumRegions() != 0 && op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    algebra.forgetAtoms();
  if (!isa_and_present<amdgpu::AMDGPUDialect>(op->getDialect()))
    return std::nullopt;
  return TypeSwitch<Operation *, std::optional<Fold>>(op)
      .Case([&](amdgpu::GatherToLDSOp gather) {
        return plan(
            op,
            {{"source", gatherSources, gather.getSrc(), gather.getSrcIndices()},
             {"destination", gatherDestinations, gather.getDst(),
              gather.getDstIndices()}},
            refusals);
      })
      .Case([&](amdgpu::TransposeLoadOp load) {
        return plan(
            op, {{"source", workgroups, load.getSrc(), load.getSrcIndices()}},
            refusals);
      })
      .Case<amdgpu::MakeDmaBaseOp, amdgpu::MakeGatherDmaBaseOp>([&](auto base) {
        return plan(
            op,
            {{"global memref", globals, base.getGlobal(),
              base.getGlobalIndices()},
             {"LDS memref", workgroups, base.getLds(), base.getLdsIndices()}},
            refusals);
      })
      .Case<amdgpu::RawBufferLoadOp, amdgpu::RawBufferStoreOp,
            amdgpu::RawBufferAtomicCmpswapOp, amdgpu::RawBufferAtomicFaddOp,
            amdgpu::RawBufferAtomicFmaxOp, amdgpu::RawBufferAtomicSmaxOp,
            amdgpu::RawBufferAtomicUminOp>([&](auto access) {
        if (isView(access.getMemref()))
          refusals.emplace_back(op, "the memref stays a view: a raw buffer op "
                                    "takes its bounds from the view");
        return std::nullopt;
      })
      .Default(std::nullopt);
}

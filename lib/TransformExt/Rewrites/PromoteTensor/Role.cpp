//===- Role.cpp - What an op does with a tensor's buffer ------------------===//

#include "Role.h"

#include "Junction.h"
#include "Overwrite.h"
#include "Sizes.h"
#include "Structured.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::promotion;

bool promotion::isView(Operation *op) {
  if (auto alloc = dyn_cast<bufferization::AllocTensorOp>(op))
    return alloc.getCopy() && !alloc.getMemorySpaceAttr();
  return isa<tensor::ExtractSliceOp, tensor::ExpandShapeOp,
             tensor::CollapseShapeOp, tensor::CastOp, tensor::ReshapeOp,
             tensor::PadOp>(op);
}

static Role fixed(StringLiteral reason) {
  return {Role::Fixed, nullptr, reason};
}

static Role write(Value result, bool isComplete) {
  return {isComplete ? Role::Overwrite : Role::Update, result};
}

/// Returns true if bufferization may put a result in the buffer of `use`.
static bool mayAliasResult(OpOperand &use) {
  Operation *user = use.getOwner();
  if (llvm::none_of(user->getResultTypes(), llvm::IsaPred<TensorType>))
    return false;
  auto op = dyn_cast<bufferization::BufferizableOpInterface>(user);
  if (!op)
    return false;
  bufferization::BufferizationOptions options;
  bufferization::AnalysisState state(options);
  return op.getAliasingValues(use, state).getNumAliases() != 0;
}

bool promotion::isWholeSource(OpOperand &use) {
  Operation *user = use.getOwner();
  if (!isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(user) ||
      use.getOperandNumber() != 0)
    return false;
  Value destination = user->getOperand(1);
  // A loop may change the sizes of its tensor, but a wrong guess is harmless.
  while (isa<BlockArgument>(destination)) {
    std::optional<Junction> loop = Junction::defining(destination);
    if (!loop || loop->getSource(0).get().getType() != destination.getType())
      break;
    destination = loop->getSource(0).get();
  }
  return cast<ShapedType>(use.get().getType()).getRank() ==
             cast<ShapedType>(destination.getType()).getRank() &&
         foldsToShape(
             cast<OffsetSizeAndStrideOpInterface>(user).getMixedSizes(),
             destination);
}

Role promotion::getRole(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<linalg::LinalgOp>(user)) {
    if (Value result = getStructuredResult(use))
      return write(result, isOverwrittenByLoops(use));
    return {isUsedByBody(use) ? Role::Read : Role::Shape};
  }
  if (isa<tensor::DimOp, tensor::RankOp>(user))
    return {Role::Shape};
  if (isView(user) && use.getOperandNumber() == 0)
    return isa<RankedTensorType>(user->getResult(0).getType())
               ? Role{Role::View, user->getResult(0)}
               : fixed("an unranked tensor could not be copied back");
  if (Junction::fedBy(use))
    return {Role::Join, nullptr,
            "the tensor merges here with one in another buffer"};

  if (isWholeSource(use))
    return {Role::WholeSource, nullptr,
            "the tensor replaces the whole of one in another buffer"};
  if (auto op = dyn_cast<tensor::ParallelInsertSliceOp>(user);
      op && &use == &op.getDestMutable())
    return {Role::SharedOutput, nullptr,
            "a parallel loop must insert into its own output"};
  if (auto op = dyn_cast<bufferization::MaterializeInDestinationOp>(user);
      op && &use == &op.getDestMutable())
    return fixed("the data must reach the original destination");
  if (auto op = dyn_cast<DestinationStyleOpInterface>(user))
    return op.isDpsInit(&use)
               ? write(op.getTiedOpResult(&use), isOverwritten(use))
               : Role{Role::Read};

  if (isa<bufferization::DeallocTensorOp>(user))
    return fixed("the deallocation must free the original");
  if (isa<bufferization::ToBufferOp>(user))
    return fixed("the buffer of the original is asked for");
  if (isa<CallOpInterface>(user))
    return fixed("the callee expects the original memory space");
  if (!user->getNextNode() && user->mightHaveTrait<OpTrait::IsTerminator>())
    return fixed(
        "the tensor must leave its block in the original memory space");
  if (isa<RegionBranchOpInterface>(user) || mayAliasResult(use))
    return fixed("the op passes the buffer on in a way that is not known");
  return {Role::Read};
}

//===- Rewrite.cpp - Unroll a loop over two sets of buffers ---------------===//

#include "Plan.h"

#include "TransformExt/Support/Edits.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::transform_ext;

namespace {
class LoopRewriter {
public:
  LoopRewriter(RewriterBase &rewriter, const DoubleBufferPlan &plan)
      : rewriter(rewriter), plan(plan), loop(plan.loop), loc(loop.getLoc()),
        step(loop.getStep()) {
    if (std::optional<APInt> count = loop.getStaticTripCount()) {
      mayBeEmpty = count->isZero();
      isEven = !(*count)[0];
    }
  }

  void run();

private:
  void hoistAllocations();
  Value addSecondBuffer(Value buffer);
  void addSecondBuffers();
  void sinkDeallocations();
  void cloneAddressOps(IRMapping &mapping, Value position);
  void buildPrologue();
  Value hasIterationAfter(Value position);
  Value getNextOrLast(Value position, Value hasNext);
  IRMapping cloneBody(Value position, Value condition);
  void prefetch(const IRMapping &ops, IRMapping buffers, Value position);

  RewriterBase &rewriter;
  const DoubleBufferPlan &plan;
  scf::ForOp loop;
  Location loc;
  Value step;
  bool mayBeEmpty = true, isEven = false;

  /// From the buffers, and their views outside the loop, to the second ones.
  IRMapping secondBuffers;
  /// Values that may turn out to be unused.
  SmallVector<Value> released;
};
} // namespace

/// Makes the allocations of the body last for the whole loop.
void LoopRewriter::hoistAllocations() {
  for (Value buffer : plan.buffers)
    if (Operation *allocation = buffer.getDefiningOp())
      rewriter.moveOpBefore(allocation, loop);
  if (plan.needsBarrierWithin) {
    rewriter.setInsertionPoint(plan.prefetches.front().copy.getOp());
    gpu::BarrierOp::create(rewriter, loc);
  }
}

Value LoopRewriter::addSecondBuffer(Value buffer) {
  if (auto attribution = dyn_cast<BlockArgument>(buffer))
    return plan.kernel.addWorkgroupAttribution(
        rewriter, buffer.getType(), buffer.getLoc(),
        plan.kernel.getAlignment(attribution));
  rewriter.setInsertionPoint(loop);
  return rewriter.clone(*buffer.getDefiningOp())->getResult(0);
}

void LoopRewriter::addSecondBuffers() {
  for (Value buffer : plan.buffers) {
    secondBuffers.map(buffer, addSecondBuffer(buffer));
    SmallVector<Value> views = collectViews(buffer);
    for (Value view : llvm::drop_begin(views)) {
      Operation *op = view.getDefiningOp();
      if (loop->isAncestor(op))
        continue;
      rewriter.setInsertionPointAfter(op);
      released.push_back(rewriter.clone(*op, secondBuffers)->getResult(0));
    }
  }
}

void LoopRewriter::sinkDeallocations() {
  SetVector<Value> freed;
  for (auto [deallocation, buffer] : plan.deallocations) {
    freed.insert(buffer);
    released.push_back(deallocation->getOperand(0));
    rewriter.eraseOp(deallocation);
  }
  rewriter.setInsertionPointAfter(loop);
  for (Value buffer : freed)
    for (Value each : {buffer, secondBuffers.lookup(buffer)})
      memref::DeallocOp::create(rewriter, buffer.getLoc(), each);
}

/// Computes the operands that the copies have when the loop is at `position`.
void LoopRewriter::cloneAddressOps(IRMapping &mapping, Value position) {
  mapping.map(loop.getInductionVar(), position);
  for (Operation *op : plan.addressOps)
    rewriter.clone(*op, mapping);
}

void LoopRewriter::buildPrologue() {
  rewriter.setInsertionPoint(loop);
  if (plan.needsBarrierBefore)
    gpu::BarrierOp::create(rewriter, loc);
  if (mayBeEmpty) {
    Value runs =
        arith::CmpIOp::create(rewriter, loc,
                              loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                                    : arith::CmpIPredicate::slt,
                              loop.getLowerBound(), loop.getUpperBound());
    rewriter.setInsertionPointToStart(
        scf::IfOp::create(rewriter, loc, runs).thenBlock());
  }
  // The induction variable may serve as an affine symbol, where the verifier
  // rejects an affine dimension. The result of an addition is neither.
  Value first = loop.getLowerBound();
  if (!getConstantIntValue(first) &&
      (loop->getParentOfType<affine::AffineForOp>() ||
       loop->getParentOfType<affine::AffineParallelOp>()))
    first = arith::AddIOp::create(
        rewriter, loc, first, arith::ConstantIndexOp::create(rewriter, loc, 0));
  IRMapping mapping;
  cloneAddressOps(mapping, first);
  for (auto [copy, firstUser] : plan.prefetches)
    rewriter.clone(*copy.getOp(), mapping);
}

/// `position` is below the upper bound, so this cannot overflow.
Value LoopRewriter::hasIterationAfter(Value position) {
  Value left =
      arith::SubIOp::create(rewriter, loc, loop.getUpperBound(), position);
  return arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::ugt, left,
                               step);
}

/// The last iteration prefetches its own tile again. That keeps the prefetch in
/// range without a branch, past which its stores could not wait.
Value LoopRewriter::getNextOrLast(Value position, Value hasNext) {
  Value next = arith::AddIOp::create(rewriter, loc, position, step);
  if (!hasNext)
    return next;
  return arith::SelectOp::create(rewriter, loc, hasNext, next, position);
}

/// Appends to the body the iteration at `position`, on the second buffers and
/// under `condition`, if there is one. Returns what each op has become.
IRMapping LoopRewriter::cloneBody(Value position, Value condition) {
  Operation *yield = loop.getBody()->getTerminator();
  auto ops = llvm::to_vector(llvm::make_pointer_range(
      llvm::make_range(std::next(position.getDefiningOp()->getIterator()),
                       yield->getIterator())));
  SmallVector<Value> results(yield->getOperands());
  IRMapping mapping = secondBuffers;
  mapping.map(loop.getInductionVar(), position);
  mapping.map(loop.getRegionIterArgs(), results);

  rewriter.setInsertionPoint(yield);
  auto cloneOps = [&] {
    for (Operation *op : ops)
      rewriter.clone(*op, mapping);
    return llvm::map_to_vector(
        results, [&](Value value) { return mapping.lookupOrDefault(value); });
  };
  if (condition) {
    auto ifOp = scf::IfOp::create(rewriter, loc, loop.getResultTypes(),
                                  condition, /*addThenBlock=*/true,
                                  /*addElseBlock=*/!results.empty());
    rewriter.setInsertionPointToStart(ifOp.thenBlock());
    scf::YieldOp::create(rewriter, loc, cloneOps());
    if (!results.empty()) {
      rewriter.setInsertionPointToStart(ifOp.elseBlock());
      scf::YieldOp::create(rewriter, loc, results);
    }
    results.assign(ifOp.result_begin(), ifOp.result_end());
  } else {
    results = cloneOps();
  }
  rewriter.modifyOpInPlace(yield, [&] { yield->setOperands(results); });
  return mapping;
}

/// Makes the copies that `ops` leads to load the tiles of `position` into
/// `buffers`. They move past any barrier that would wait for them.
void LoopRewriter::prefetch(const IRMapping &ops, IRMapping buffers,
                            Value position) {
  cloneAddressOps(buffers, position);
  for (auto [original, firstUser] : plan.prefetches) {
    Operation *copy = ops.lookupOrDefault(original.getOp());
    llvm::append_range(released, copy->getOperands());
    if (firstUser)
      rewriter.moveOpBefore(copy, ops.lookupOrDefault(firstUser));
    auto operands = llvm::map_to_vector(
        original.getOp()->getOperands(),
        [&](Value operand) { return buffers.lookupOrDefault(operand); });
    rewriter.modifyOpInPlace(copy, [&] { copy->setOperands(operands); });
  }
}

void LoopRewriter::run() {
  hoistAllocations();
  addSecondBuffers();
  sinkDeallocations();
  buildPrologue();

  rewriter.setInsertionPointToStart(loop.getBody());
  Value hasSecond =
      isEven ? Value() : hasIterationAfter(loop.getInductionVar());
  Value second = getNextOrLast(loop.getInductionVar(), hasSecond);
  IRMapping clones = cloneBody(second, hasSecond);

  // The second half goes first, as it reads the operands of the first's copies.
  Operation *firstCopy = plan.prefetches.front().copy.getOp();
  rewriter.setInsertionPoint(clones.lookup(firstCopy));
  prefetch(clones, IRMapping(),
           getNextOrLast(second, hasIterationAfter(second)));
  rewriter.setInsertionPoint(firstCopy);
  prefetch(IRMapping(), secondBuffers, second);

  rewriter.setInsertionPoint(loop);
  Value twoSteps = rewriter.createOrFold<arith::AddIOp>(loc, step, step);
  rewriter.modifyOpInPlace(loop, [&] { loop.setStep(twoSteps); });
  eraseDeadDefinitions(rewriter, released);
}

void transform_ext::applyDoubleBuffer(RewriterBase &rewriter,
                                      const DoubleBufferPlan &plan) {
  LoopRewriter(rewriter, plan).run();
}

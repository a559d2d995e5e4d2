//===- Instrument.cpp - From AMDGPU's LLVM IR to the host's ---------------===//
//
// The simulator starts from the LLVM IR that the backend is given. So it tests
// the lowering too, and needs to know only a few kinds of instruction.
//
//===----------------------------------------------------------------------===//

#include "Instrument.h"

#include "Events.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/Scalar/ScalarizeMaskedMemIntrin.h"

using namespace llvm;
using namespace mlir::transform_ext::sim;

/// Inlines calls, so that loops alone decide an iteration, and splits masked
/// accesses into plain ones.
static void simplify(Module &module) {
  for (Function &function : module) {
    function.removeFnAttr(Attribute::NoInline);
    if (!function.isDeclaration())
      function.addFnAttr(Attribute::AlwaysInline);
  }
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder;
  builder.registerFunctionAnalyses(functions);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);
  ModulePassManager passes;
  passes.addPass(AlwaysInlinerPass(/*InsertLifetime=*/false));
  passes.addPass(
      createModuleToFunctionPassAdaptor(ScalarizeMaskedMemIntrinPass()));
  passes.run(module, modules);
}

/// Returns, for each loop, a hash of its trip number and of those around it.
static DenseMap<Loop *, Value *> countIterations(LoopInfo &loops) {
  DenseMap<Loop *, Value *> iterations;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    BasicBlock *header = loop->getHeader();
    IRBuilder<> builder(header, header->begin());
    PHINode *count = builder.CreatePHI(builder.getInt64Ty(), 2);
    builder.SetInsertPoint(header->getFirstNonPHIIt());
    Value *next = builder.CreateAdd(count, builder.getInt64(1));
    for (BasicBlock *from : predecessors(header))
      count->addIncoming(loop->contains(from) ? next : builder.getInt64(0),
                         from);
    if (Value *outer = iterations.lookup(loop->getParentLoop()))
      next = builder.CreateAdd(
          next, builder.CreateMul(outer, builder.getInt64(0x9E3779B97F4A7C15)));
    iterations[loop] = next;
  }
  return iterations;
}

namespace {
/// Each visit returns false if the instruction cannot be simulated.
class Instrumenter : public InstVisitor<Instrumenter, bool> {
public:
  explicit Instrumenter(Function &function)
      : builder(function.getContext()), layout(function.getDataLayout()),
        loops(DominatorTree(function)), iterations(countIterations(loops)) {}

  bool rewrite(Instruction &inst) {
    builder.SetInsertPoint(&inst);
    return visit(inst);
  }

  bool visitInstruction(Instruction &) { return true; }

  bool visitLoadInst(LoadInst &load) {
    redirect(load, load.isAtomic() ? Event::Atomic : Event::Read,
             load.getType());
    if (!load.isAtomic())
      load.setAlignment(Align(1));
    return true;
  }

  bool visitStoreInst(StoreInst &store) {
    Type *type = store.getValueOperand()->getType();
    if (store.isAtomic())
      return redirect(store, Event::Atomic, type);
    BasicBlock &entry = store.getFunction()->getEntryBlock();
    Value *slot = IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
    builder.CreateStore(store.getValueOperand(), slot);
    emit(Event::Write,
         {store.getPointerOperand(), word(layout.getTypeStoreSize(type)),
          word(store.getAlign().value()), slot});
    return replace(store);
  }

  bool visitAtomicRMWInst(AtomicRMWInst &atomic) {
    return redirect(atomic, Event::Atomic, atomic.getType());
  }

  bool visitAtomicCmpXchgInst(AtomicCmpXchgInst &atomic) {
    return redirect(atomic, Event::Atomic,
                    atomic.getNewValOperand()->getType());
  }

  bool visitAllocaInst(AllocaInst &alloca) {
    Value *bytes = builder.CreateMul(
        cast(alloca.getArraySize(), builder.getInt64Ty()),
        word(layout.getTypeAllocSize(alloca.getAllocatedType())));
    return replace(alloca, emit(Event::Allocate, {bytes}));
  }

  /// The host would end the process on a division by zero.
  bool visitBinaryOperator(BinaryOperator &op) {
    if (!op.isIntDivRem())
      return true;
    Value *isZero = builder.CreateIsNull(op.getOperand(1));
    if (isZero->getType()->isVectorTy())
      isZero = builder.CreateOrReduce(isZero);
    if (isZero != builder.getFalse())
      emit(Event::Divide, {isZero});
    return true;
  }

  bool visitFenceInst(FenceInst &fence) {
    if (isReleaseOrStronger(fence.getOrdering()))
      emit(Event::Wait, {word(0)});
    return replace(fence);
  }

  bool visitCallInst(CallInst &call);

private:
  Value *word(uint64_t value) { return builder.getInt64(value); }

  /// Converts between scalars of up to 64 bits, keeping the bits.
  Value *cast(Value *value, Type *type) {
    auto getBits = [&](Type *of) {
      return builder.getIntNTy(layout.getTypeSizeInBits(of));
    };
    value = builder.CreateBitOrPointerCast(value, getBits(value->getType()));
    return builder.CreateBitOrPointerCast(
        builder.CreateZExtOrTrunc(value, getBits(type)), type);
  }

  /// Each call gives other values, since the inlined copies of an op share its
  /// site.
  Value *getIteration() {
    Loop *loop = loops.getLoopFor(builder.GetInsertBlock());
    return builder.CreateAdd(iterations.lookup_or(loop, word(0)),
                             word(numCollectives++ << 40));
  }

  Value *emit(Event event, ArrayRef<Value *> operands = {}) {
    DebugLoc loc = builder.getCurrentDebugLocation();
    SmallVector<Value *, 6> words = {word(static_cast<uint64_t>(event)),
                                     word(loc ? loc.getLine() : 0)};
    for (Value *operand : operands)
      words.push_back(cast(operand, builder.getInt64Ty()));
    words.resize(6, word(0));
    SmallVector<Type *, 6> types(6, builder.getInt64Ty());
    return builder.CreateCall(
        FunctionType::get(builder.getInt64Ty(), types, /*isVarArg=*/false),
        cast(word(reinterpret_cast<uintptr_t>(&handleEvent)),
             builder.getPtrTy()),
        words);
  }

  bool replace(Instruction &inst, Value *value = nullptr) {
    if (value && !inst.use_empty())
      inst.replaceAllUsesWith(cast(value, inst.getType()));
    inst.eraseFromParent();
    return true;
  }

  /// Makes `access` use the host's address, once the simulator has checked it.
  template <typename Access>
  bool redirect(Access &access, Event event, Type *type) {
    Use &pointer = access.getOperandUse(Access::getPointerOperandIndex());
    Value *host = emit(event, {pointer, word(layout.getTypeStoreSize(type)),
                               word(access.getAlign().value())});
    pointer.set(cast(host, builder.getPtrTy()));
    return true;
  }

  /// Returns the result of `mbcnt` for the 32 lanes from `firstLane` on.
  Value *countLowerLanes(CallInst &call, unsigned firstLane) {
    Value *lower = builder.CreateSub(
        builder.CreateShl(word(1), emit(Event::LaneId)), word(1));
    Value *half = cast(builder.CreateLShr(lower, firstLane), call.getType());
    return builder.CreateAdd(
        call.getArgOperand(1),
        builder.CreateUnaryIntrinsic(
            Intrinsic::ctpop, builder.CreateAnd(half, call.getArgOperand(0))));
  }

  IRBuilder<> builder;
  const DataLayout &layout;
  LoopInfo loops;
  DenseMap<Loop *, Value *> iterations;
  uint64_t numCollectives = 0;
};
} // namespace

bool Instrumenter::visitCallInst(CallInst &call) {
  Function *callee = call.getCalledFunction();
  if (!callee)
    return false;
  auto become = [&](Event event, ArrayRef<Value *> operands = {}) {
    return replace(call, emit(event, operands));
  };
  auto getConstant = [&](unsigned index) {
    return llvm::cast<ConstantInt>(call.getArgOperand(index))->getSExtValue();
  };
  if (callee->getName() == "__ockl_get_local_size")
    return become(Event::WorkgroupSize, {call.getArgOperand(0)});
  if (callee->getName() == "__ockl_get_num_groups")
    return become(Event::GridSize, {call.getArgOperand(0)});

  switch (Intrinsic::ID id = callee->getIntrinsicID()) {
  case Intrinsic::amdgcn_workitem_id_x:
  case Intrinsic::amdgcn_workitem_id_y:
  case Intrinsic::amdgcn_workitem_id_z:
    return become(Event::WorkItemId,
                  {word(id - Intrinsic::amdgcn_workitem_id_x)});
  case Intrinsic::amdgcn_workgroup_id_x:
  case Intrinsic::amdgcn_workgroup_id_y:
  case Intrinsic::amdgcn_workgroup_id_z:
    return become(Event::WorkgroupId,
                  {word(id - Intrinsic::amdgcn_workgroup_id_x)});
  case Intrinsic::amdgcn_mbcnt_lo:
    return replace(call, countLowerLanes(call, 0));
  case Intrinsic::amdgcn_mbcnt_hi:
    return replace(call, countLowerLanes(call, 32));
  case Intrinsic::amdgcn_readfirstlane:
    return layout.getTypeSizeInBits(call.getType()) <= 64 &&
           become(Event::FirstLane, {getIteration(), call.getArgOperand(0)});
  case Intrinsic::amdgcn_s_barrier:
    return become(Event::Barrier, {getIteration()});
  case Intrinsic::amdgcn_s_waitcnt:
    // The count of loads from memory is in bits 0 to 3, and 14 and 15.
    return become(Event::Wait,
                  {word((getConstant(0) & 15) | (getConstant(0) >> 10 & 48))});
  case Intrinsic::amdgcn_global_load_lds:
  case Intrinsic::amdgcn_load_to_lds: {
    auto getAddress = [&](unsigned index) {
      return builder.CreatePtrAdd(call.getArgOperand(index),
                                  word(getConstant(3)));
    };
    Value *base = emit(Event::FirstLane, {getIteration(), getAddress(1)});
    return become(Event::Gather, {getAddress(0), base, call.getArgOperand(2)});
  }
  case Intrinsic::amdgcn_make_buffer_rsrc:
    return become(Event::MakeFatBuffer,
                  {call.getArgOperand(0), call.getArgOperand(2)});
  case Intrinsic::trap:
    return become(Event::Trap);
  case Intrinsic::amdgcn_iglp_opt:
  case Intrinsic::amdgcn_s_setprio:
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
  case Intrinsic::assume:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::stackrestore:
    return replace(call);
  case Intrinsic::stacksave:
    return replace(call, word(0));
  default:
    return callee->isIntrinsic() && !callee->isTargetIntrinsic() &&
           callee->doesNotAccessMemory();
  }
}

LogicalResult
mlir::transform_ext::sim::instrument(llvm::Module &module,
                                     ArrayRef<mlir::Location> sites) {
  simplify(module);
  for (auto [buffer, global] : llvm::enumerate(module.globals()))
    global.replaceAllUsesWith(ConstantExpr::getIntToPtr(
        ConstantInt::get(module.getContext(),
                         llvm::APInt(64, Address{buffer}.encode())),
        global.getType()));

  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.setCallingConv(CallingConv::C);
    function.setAttributes({});
    auto original =
        llvm::to_vector(llvm::make_pointer_range(instructions(function)));
    Instrumenter instrumenter(function);
    for (Instruction *inst : original) {
      if (instrumenter.rewrite(*inst))
        continue;
      DebugLoc loc = inst->getDebugLoc();
      Function *callee = llvm::cast<CallInst>(inst)->getCalledFunction();
      return mlir::emitError(sites[loc ? loc.getLine() : 0])
             << "cannot simulate a call to '"
             << (callee ? callee->getName() : "a pointer or assembly") << "'";
    }
  }
  StripDebugInfo(module);
  return llvm::success();
}

//===- PackedCalls.cpp - Calls between C++ and compiled code --------------===//

#include "PackedCalls.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace mlir::transform_ext;

void sim::addPackedEntry(llvm::Function &function, const llvm::Twine &name) {
  llvm::IRBuilder<> builder(function.getContext());
  llvm::Type *pointer = builder.getPtrTy();
  llvm::Function *entry = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), pointer, /*isVarArg=*/false),
      llvm::GlobalValue::ExternalLinkage, name, function.getParent());
  // UBSan reads the bytes before a function that is called through a pointer.
  entry->setPrefixData(builder.getInt64(0));
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(function.getContext(), "", entry));
  auto getSlot = [&](unsigned index) {
    return builder.CreateLoad(
        pointer, builder.CreateConstGEP1_32(pointer, entry->getArg(0), index));
  };

  llvm::SmallVector<llvm::Value *> arguments;
  for (llvm::Argument &argument : function.args())
    arguments.push_back(builder.CreateAlignedLoad(
        argument.getType(), getSlot(argument.getArgNo()), llvm::Align(1)));
  llvm::Value *result = builder.CreateCall(&function, arguments);
  if (!result->getType()->isVoidTy())
    builder.CreateAlignedStore(result, getSlot(arguments.size()),
                               llvm::Align(1));
  builder.CreateRetVoid();
}

static void invoke(const std::function<sim::PackedFunction> *callback,
                   void **slots) {
  (*callback)(slots);
}

void sim::defineAsCallback(llvm::Function &declaration,
                           const std::function<PackedFunction> &callback) {
  llvm::IRBuilder<> builder(
      llvm::BasicBlock::Create(declaration.getContext(), "", &declaration));
  llvm::Type *pointer = builder.getPtrTy();
  llvm::Value *slots = builder.CreateAlloca(
      pointer, builder.getInt32(declaration.arg_size() + 1));
  auto addSlot = [&](llvm::Type *type, unsigned index) {
    llvm::Value *slot = builder.CreateAlloca(type);
    builder.CreateStore(slot,
                        builder.CreateConstGEP1_32(pointer, slots, index));
    return slot;
  };
  auto getConstant = [&](auto *address) {
    return builder.CreateIntToPtr(
        builder.getInt64(reinterpret_cast<uintptr_t>(address)), pointer);
  };

  for (llvm::Argument &argument : declaration.args())
    builder.CreateStore(&argument,
                        addSlot(argument.getType(), argument.getArgNo()));
  llvm::Type *type = declaration.getReturnType();
  llvm::Value *result =
      type->isVoidTy() ? nullptr : addSlot(type, declaration.arg_size());
  builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(),
                                             {pointer, pointer},
                                             /*isVarArg=*/false),
                     getConstant(&invoke), {getConstant(&callback), slots});
  builder.CreateRet(result ? builder.CreateLoad(type, result) : nullptr);
  declaration.setLinkage(llvm::GlobalValue::InternalLinkage);
}

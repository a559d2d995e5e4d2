//===- Program.cpp - A payload that runs on the CPU -----------------------===//

#include "TransformExt/Simulator/Program.h"

#include "Dispatch.h"
#include "Instrument.h"
#include "Lowering.h"
#include "PackedCalls.h"
#include "Turns.h"

#include "TransformExt/Config.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/TargetSelect.h"

#include <list>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::sim;
namespace orc = llvm::orc;

/// Compiling takes longer than running a small shape, so it does not optimize.
static llvm::Expected<std::unique_ptr<orc::LLJIT>> createJIT() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto machine = orc::JITTargetMachineBuilder::detectHost();
  if (!machine)
    return machine.takeError();
  machine->setCodeGenOptLevel(llvm::CodeGenOptLevel::None);
  auto jit = orc::LLJITBuilder()
                 .setJITTargetMachineBuilder(std::move(*machine))
                 .setPlatformSetUp(orc::setUpInactivePlatform)
                 .create();
  if (!jit)
    return jit;
  // What `vector.print`, `printMemrefF32` and the like call.
  for (StringRef name : {"c_runner", "runner"}) {
    std::string path =
        (TRANSFORM_EXT_LLVM_LIBRARIES "/libmlir_" + name + "_utils.so").str();
    auto library = orc::DynamicLibrarySearchGenerator::Load(
        path.c_str(), (*jit)->getDataLayout().getGlobalPrefix());
    if (!library)
      return library.takeError();
    (*jit)->getMainJITDylib().addGenerator(std::move(*library));
  }
  return jit;
}

template <typename T>
static T &getSlot(void *slot) {
  return *static_cast<T *>(slot);
}

/// Returns the memory of a memref, given the fields of its descriptor.
static Buffer getBuffer(MemRefType type, void **fields, size_t position) {
  int64_t first = getSlot<int64_t>(fields[2]), last = first;
  bool isEmpty = false;
  for (int64_t dim = 0, rank = type.getRank(); dim < rank; ++dim) {
    int64_t size = getSlot<int64_t>(fields[3 + dim]);
    int64_t stride = getSlot<int64_t>(fields[3 + rank + dim]);
    (stride < 0 ? first : last) += (size - 1) * stride;
    isEmpty |= size == 0;
  }
  int64_t width = DataLayout().getTypeSize(type.getElementType());
  return {Buffer::Space::Global, "argument " + std::to_string(position),
          first * width, (isEmpty ? first : last + 1) * width,
          getSlot<char *>(fields[1])};
}

struct Program::Impl {
  Impl(const Chip &chip, Location loc) : chip(chip), loc(loc) {}

  LogicalResult addKernels(llvm::Module &module);
  void addHost(llvm::Module &module, ArrayRef<LaunchCall> launches);
  LogicalResult launch(const LaunchCall &call, void **slots);

  /// Returns null after an error.
  template <typename T>
  T *lookUp(const Twine &name) {
    auto address = jit->lookup(name.str());
    if (address)
      return address->template toPtr<T *>();
    emitError(loc, toString(address.takeError()));
    return nullptr;
  }

  const Chip &chip;
  Location loc;
  std::vector<Location> sites;
  /// The kernels' globals. LDS of no size is dynamic.
  std::vector<Buffer> globals;
  llvm::StringMap<size_t> numKernelArguments;
  std::list<std::function<PackedFunction>> callbacks;
  /// What host code has allocated, so that an abandoned run leaks nothing.
  DenseMap<void *, std::vector<char>> heap;
  bool hasFailed = false;
  std::unique_ptr<orc::LLJIT> jit;
};

/// Leaves only packed entries visible, so that names in the payload can clash
/// neither with each other nor with the C library's.
static void exportPacked(llvm::Module &module, StringRef prefix) {
  for (llvm::Function *function :
       llvm::to_vector(llvm::make_pointer_range(module))) {
    if (function->isDeclaration() || function->hasLocalLinkage())
      continue;
    function->setLinkage(llvm::GlobalValue::InternalLinkage);
    addPackedEntry(*function, prefix + function->getName());
  }
}

LogicalResult Program::Impl::addKernels(llvm::Module &module) {
  if (failed(instrument(module, sites)))
    return failure();
  for (llvm::Function &function : module)
    numKernelArguments[function.getName()] = function.arg_size();
  exportPacked(module, "kernel.");
  for (llvm::GlobalVariable &global : module.globals()) {
    bool isLDS = global.getAddressSpace() == llvm::AMDGPUAS::LOCAL_ADDRESS;
    Buffer &buffer = globals.emplace_back();
    buffer.space = isLDS ? Buffer::Space::LDS : Buffer::Space::Global;
    buffer.name =
        ((isLDS ? "LDS buffer '" : "global '") + global.getName() + "'").str();
    buffer.end = module.getDataLayout().getTypeAllocSize(global.getValueType());
    global.setName("global." + Twine(globals.size() - 1));
    global.setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
  return success();
}

void Program::Impl::addHost(llvm::Module &module,
                            ArrayRef<LaunchCall> launches) {
  exportPacked(module, "host.");
  auto define = [&](StringRef name, std::function<PackedFunction> callback) {
    if (llvm::Function *function = module.getFunction(name);
        function && function->isDeclaration())
      defineAsCallback(*function, callbacks.emplace_back(std::move(callback)));
  };
  define("malloc", [this](void **slots) {
    std::vector<char> bytes(getSlot<size_t>(slots[0]) + 1, uninitializedByte);
    void *address = getSlot<void *>(slots[1]) = bytes.data();
    heap[address] = std::move(bytes);
  });
  define("free",
         [this](void **slots) { heap.erase(getSlot<void *>(slots[0])); });
  for (const LaunchCall &call : launches)
    define(call.callee, [this, call](void **slots) {
      hasFailed = failed(launch(call, slots));
      if (hasFailed)
        abandon();
    });
}

LogicalResult Program::Impl::launch(const LaunchCall &call, void **slots) {
  auto *entry = lookUp<PackedFunction>("kernel." + call.kernel);
  if (!entry)
    return failure();
  SmallVector<void *> arguments;
  auto kernel = [&] { entry(arguments.data()); };
  Launch launch{call.loc, {}, {}, globals, kernel};
  for (Launch::Sizes *sizes : {&launch.grid, &launch.block})
    for (int64_t &size : *sizes)
      size = getSlot<int64_t>(*slots++);
  int32_t dynamicLdsBytes = std::max(getSlot<int32_t>(*slots++), 0);
  for (auto [index, buffer] : llvm::enumerate(launch.buffers)) {
    if (buffer.space == Buffer::Space::LDS) {
      buffer.end = buffer.end ? buffer.end : dynamicLdsBytes;
      continue;
    }
    buffer.data = lookUp<char>("global." + Twine(index));
    if (!buffer.data)
      return failure();
  }

  bool takesBarePointers =
      numKernelArguments[call.kernel] == call.operandTypes.size();
  for (auto [position, type] : llvm::enumerate(call.operandTypes)) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref) {
      arguments.push_back(*slots++);
      continue;
    }
    launch.buffers.push_back(getBuffer(memref, slots, position));
    getSlot<uint64_t>(slots[0]) = getSlot<uint64_t>(slots[1]) =
        Address{launch.buffers.size() - 1}.encode();
    size_t numFields = 3 + 2 * memref.getRank();
    arguments.append(slots, slots + (takesBarePointers ? 1 : numFields));
    slots += numFields;
  }
  return dispatch(launch, chip, sites);
}

std::unique_ptr<Program> Program::compile(ModuleOp payload, const Chip &chip) {
  auto impl = std::make_unique<Impl>(chip, payload.getLoc());
  auto report = [loc = payload.getLoc()](llvm::Error error) {
    emitError(loc, toString(std::move(error)));
  };
  if (llvm::Error error = createJIT().moveInto(impl->jit)) {
    report(std::move(error));
    return nullptr;
  }
  impl->jit->getExecutionSession().setErrorReporter(report);

  auto llvmContext = std::make_unique<llvm::LLVMContext>();
  llvm::LLVMContext &context = *llvmContext;
  orc::ThreadSafeContext owner(std::move(llvmContext));
  OwningOpRef<ModuleOp> copy = payload.clone();
  FailureOr<LoweredPayload> lowered = lowerPayload(*copy, chip, context);
  if (failed(lowered))
    return nullptr;
  impl->sites = std::move(lowered->sites);

  for (std::unique_ptr<llvm::Module> *part :
       {&lowered->kernels, &lowered->host}) {
    llvm::Module *module = part->get();
    if (!module)
      continue;
    module->setTargetTriple(impl->jit->getTargetTriple());
    module->setDataLayout(impl->jit->getDataLayout());
    if (part == &lowered->host)
      impl->addHost(*module, lowered->launches);
    else if (failed(impl->addKernels(*module)))
      return nullptr;
    if (llvm::Error error = impl->jit->addIRModule({std::move(*part), owner})) {
      report(std::move(error));
      return nullptr;
    }
  }
  return std::unique_ptr<Program>(new Program(std::move(impl)));
}

Program::Program(std::unique_ptr<Impl> impl) : impl(std::move(impl)) {}

Program::~Program() = default;

LogicalResult Program::call(StringRef name, MutableArrayRef<void *> arguments) {
  auto *entry = impl->lookUp<PackedFunction>("host." + name);
  if (!entry)
    return failure();
  impl->hasFailed = false;
  runAbandonable([&] { entry(arguments.data()); });
  return failure(impl->hasFailed);
}

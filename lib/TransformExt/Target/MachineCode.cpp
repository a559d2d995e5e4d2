//===- MachineCode.cpp - Instruction counts of machine code ---------------===//

#include "MachineCode.h"

#include "LLVMTarget.h"

#include "TransformExt/Support/Chip.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"

#include <map>

using namespace mlir;
using namespace mlir::transform_ext;

using Counter = int64_t InstructionMix::*;

/// Returns the counter for an opcode that LLVM calls `name`.
static Counter classify(StringRef name) {
  using Mix = InstructionMix;
  auto startsWith = [&](std::initializer_list<StringRef> prefixes) {
    return llvm::any_of(prefixes,
                        [&](StringRef p) { return name.starts_with(p); });
  };
  if (startsWith({"V_MFMA", "V_SMFMAC"}))
    return &Mix::matrix;
  if (startsWith({"V_FMA", "V_PK_FMA", "V_MAC_F", "V_MAD_F", "V_MAD_MIX",
                  "V_MADAK", "V_MADMK", "V_DOT2_F", "V_DOT2C_F"}))
    return &Mix::multiplyAdds;
  if (startsWith({"V_"}))
    return &Mix::vectorAlu;
  if (startsWith({"GLOBAL_LOAD", "BUFFER_LOAD", "TBUFFER_LOAD"}))
    return name.contains("_LDS") ? &Mix::directToLdsLoads : &Mix::globalLoads;
  if (startsWith({"GLOBAL_", "BUFFER_", "TBUFFER_"}))
    return &Mix::globalStores;
  if (startsWith({"DS_"}))
    return startsWith({"DS_READ"}) ? &Mix::ldsReads : &Mix::ldsWrites;
  if (startsWith({"FLAT_"}))
    return &Mix::flat;
  if (startsWith({"SCRATCH_"}))
    return &Mix::scratch;
  if (startsWith({"S_BARRIER"}))
    return &Mix::barriers;
  if (startsWith({"S_WAITCNT"}))
    return &Mix::waits;
  if (startsWith({"S_BRANCH", "S_CBRANCH"}))
    return &Mix::branches;
  if (startsWith({"S_SWAPPC", "S_CALL"}))
    return &Mix::calls;
  return &Mix::scalar;
}

namespace {
/// A node of the control-flow graph. Edges are positions in the code.
struct Instruction {
  uint64_t address;
  Counter counter;
  bool fallsThrough;
  std::optional<uint64_t> target;
  SmallVector<unsigned, 2> successors;
  SmallVector<unsigned, 2> predecessors;

  void addTo(InstructionMix &mix) const {
    ++mix.total;
    ++(mix.*counter);
  }
};
} // namespace

static llvm::Expected<std::vector<Instruction>>
disassemble(ArrayRef<uint8_t> code, const Chip &chip) {
  const llvm::Target &target = getAMDGPUTarget();
  llvm::Triple triple = getAMDGPUTriple();
  std::unique_ptr<llvm::MCRegisterInfo> registers(
      target.createMCRegInfo(triple));
  llvm::MCTargetOptions options;
  std::unique_ptr<llvm::MCAsmInfo> syntax(
      target.createMCAsmInfo(*registers, triple, options));
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
      target.createMCSubtargetInfo(triple, chip.name, /*Features=*/""));
  std::unique_ptr<llvm::MCInstrInfo> opcodes(target.createMCInstrInfo());
  std::unique_ptr<llvm::MCInstrAnalysis> analysis(
      target.createMCInstrAnalysis(opcodes.get()));
  llvm::MCContext context(triple, syntax.get(), registers.get(),
                          subtarget.get());
  std::unique_ptr<llvm::MCDisassembler> disassembler(
      target.createMCDisassembler(*subtarget, context));

  std::vector<Instruction> instructions;
  for (uint64_t address = 0, size = 0; address < code.size(); address += size) {
    llvm::MCInst inst;
    if (disassembler->getInstruction(inst, size, code.drop_front(address),
                                     address, llvm::nulls()) ==
        llvm::MCDisassembler::Fail)
      return llvm::createStringError("the object has code that is not for " +
                                     chip.name);
    StringRef name = opcodes->getName(inst.getOpcode());
    Instruction &added = instructions.emplace_back();
    added.address = address;
    added.counter = classify(name);
    added.fallsThrough =
        !name.starts_with("S_BRANCH") && !name.starts_with("S_ENDPGM");
    if (uint64_t to = 0; added.counter == &InstructionMix::branches &&
                         analysis->evaluateBranch(inst, address, size, to))
      added.target = to;
  }
  return instructions;
}

static void connect(MutableArrayRef<Instruction> code) {
  for (unsigned from = 0; from < code.size(); ++from) {
    auto addEdge = [&](unsigned to) {
      if (to == code.size())
        return;
      code[from].successors.push_back(to);
      code[to].predecessors.push_back(from);
    };
    if (code[from].fallsThrough)
      addEdge(from + 1);
    if (std::optional<uint64_t> target = code[from].target)
      addEdge(llvm::partition_point(code,
                                    [&](const Instruction &other) {
                                      return other.address < *target;
                                    }) -
              code.begin());
  }
}

/// Maps each loop header to the sources of its back edges. A backward branch
/// need not be one, since LLVM moves rare blocks out of line.
static std::map<unsigned, SmallVector<unsigned>>
findBackEdges(ArrayRef<Instruction> code) {
  std::map<unsigned, SmallVector<unsigned>> latches;
  llvm::BitVector seen(code.size()), onPath(code.size());
  // Each entry is an instruction and the number of its successors visited.
  SmallVector<std::pair<unsigned, unsigned>> path;
  auto enter = [&](unsigned node) {
    seen.set(node);
    onPath.set(node);
    path.emplace_back(node, 0);
  };
  if (!code.empty())
    enter(0);
  while (!path.empty()) {
    unsigned node = path.back().first, visited = path.back().second++;
    if (visited == code[node].successors.size()) {
      onPath.reset(node);
      path.pop_back();
    } else if (unsigned next = code[node].successors[visited]; onPath[next]) {
      latches[next].push_back(node);
    } else if (!seen[next]) {
      enter(next);
    }
  }
  return latches;
}

/// Returns what reaches one of `latches` without passing through `header`.
static llvm::BitVector findBody(ArrayRef<Instruction> code, unsigned header,
                                SmallVector<unsigned> latches) {
  llvm::BitVector body(code.size());
  body.set(header);
  for (SmallVector<unsigned> &worklist = latches; !worklist.empty();) {
    unsigned node = worklist.pop_back_val();
    if (body[node])
      continue;
    body.set(node);
    llvm::append_range(worklist, code[node].predecessors);
  }
  return body;
}

static SmallVector<LoopStatistics> findLoops(ArrayRef<Instruction> code) {
  std::map<unsigned, SmallVector<unsigned>> latches = findBackEdges(code);
  DenseMap<unsigned, unsigned> loopOfHeader;
  for (unsigned header : llvm::make_first_range(latches))
    loopOfHeader.try_emplace(header, loopOfHeader.size());

  SmallVector<LoopStatistics> loops(latches.size());
  for (const auto &[header, sources] : latches) {
    LoopStatistics &loop = loops[loopOfHeader.at(header)];
    llvm::BitVector body = findBody(code, header, sources);
    for (unsigned node : body.set_bits()) {
      code[node].addTo(loop.instructions);
      if (auto inner = loopOfHeader.find(node);
          node != header && inner != loopOfHeader.end()) {
        loop.isInnermost = false;
        ++loops[inner->second].depth;
      }
    }
  }
  return loops;
}

llvm::Error transform_ext::countInstructions(ArrayRef<uint8_t> code,
                                             const Chip &chip,
                                             KernelStatistics &kernel) {
  auto instructions = disassemble(code, chip);
  if (!instructions)
    return instructions.takeError();
  for (const Instruction &instruction : *instructions)
    instruction.addTo(kernel.instructions);
  connect(*instructions);
  kernel.loops = findLoops(*instructions);
  return llvm::Error::success();
}

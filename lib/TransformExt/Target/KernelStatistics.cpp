//===- KernelStatistics.cpp - What a compiled kernel uses -----------------===//

#include "TransformExt/Target/KernelStatistics.h"

#include "MachineCode.h"

#include "TransformExt/Support/Chip.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;
namespace json = llvm::json;
namespace msgpack = llvm::msgpack;

namespace {
/// The parts of an ELF file that describe kernels.
struct ObjectParts {
  StringRef metadata;
  llvm::StringMap<ArrayRef<uint8_t>> functions;
};
} // namespace

using ELFFile = llvm::object::ELF64LEFile;

static llvm::Error readFunctions(const ELFFile &file,
                                 const ELFFile::Elf_Shdr &table,
                                 ObjectParts &parts) {
  StringRef names;
  ELFFile::Elf_Sym_Range symbols;
  if (llvm::Error error = file.getStringTableForSymtab(table).moveInto(names))
    return error;
  if (llvm::Error error = file.symbols(&table).moveInto(symbols))
    return error;
  for (const ELFFile::Elf_Sym &symbol : symbols) {
    if (symbol.getType() != llvm::ELF::STT_FUNC)
      continue;
    StringRef name;
    const ELFFile::Elf_Shdr *section = nullptr;
    ArrayRef<uint8_t> bytes;
    if (llvm::Error error = symbol.getName(names).moveInto(name))
      return error;
    if (llvm::Error error = file.getSection(symbol.st_shndx).moveInto(section))
      return error;
    if (llvm::Error error = file.getSectionContents(*section).moveInto(bytes))
      return error;
    if (uint64_t offset = symbol.st_value - section->sh_addr;
        offset <= bytes.size())
      parts.functions[name] =
          bytes.drop_front(offset).take_front(symbol.st_size);
  }
  return llvm::Error::success();
}

static llvm::Error readMetadata(const ELFFile &file,
                                const ELFFile::Elf_Shdr &notes,
                                ObjectParts &parts) {
  llvm::Error error = llvm::Error::success();
  for (const ELFFile::Elf_Note &note : file.notes(notes, error))
    if (note.getType() == llvm::ELF::NT_AMDGPU_METADATA)
      parts.metadata = note.getDescAsStringRef(/*Align=*/4);
  return error;
}

static llvm::Expected<ObjectParts> readParts(StringRef object) {
  llvm::Expected<ELFFile> file = ELFFile::create(object);
  if (!file)
    return file.takeError();
  auto sections = file->sections();
  if (!sections)
    return sections.takeError();
  ObjectParts parts;
  for (const ELFFile::Elf_Shdr &section : *sections) {
    if (section.sh_type == llvm::ELF::SHT_SYMTAB)
      if (llvm::Error error = readFunctions(*file, section, parts))
        return error;
    if (section.sh_type == llvm::ELF::SHT_NOTE)
      if (llvm::Error error = readMetadata(*file, section, parts))
        return error;
  }
  return parts;
}

/// Follows the "Occupancy" comment of LLVM's listings: the waves on the fullest
/// SIMD, with registers and LDS as separate bounds.
static int64_t getOccupancy(const KernelStatistics &kernel, const Chip &chip) {
  auto fit = [](int64_t available, int64_t used, int64_t granule = 1) {
    return available / llvm::alignTo(std::max<int64_t>(used, 1), granule);
  };
  int64_t wavesPerGroup = llvm::divideCeil(
      std::max<int64_t>(kernel.workgroupSize, 1), chip.waveSize);
  int64_t groups = std::min(
      fit(chip.maxWavesPerSimd * chip.simdsPerComputeUnit, wavesPerGroup),
      fit(chip.ldsBytes, kernel.ldsBytes));
  return std::min(
      {llvm::divideCeil(groups * wavesPerGroup, chip.simdsPerComputeUnit),
       fit(chip.vectorRegisters, kernel.vgprs, chip.vectorRegisterGranule),
       fit(chip.scalarRegisters, kernel.sgprs)});
}

static KernelStatistics readResources(msgpack::MapDocNode &fields) {
  auto get = [&](StringRef key) -> int64_t {
    msgpack::DocNode &node = fields[key];
    return node.getKind() == msgpack::Type::UInt ? node.getUInt() : 0;
  };
  KernelStatistics kernel;
  if (fields[".name"].isString())
    kernel.name = fields[".name"].getString();
  kernel.workgroupSize = get(".max_flat_workgroup_size");
  kernel.vgprs = get(".vgpr_count");
  kernel.agprs = get(".agpr_count");
  kernel.sgprs = get(".sgpr_count");
  kernel.vgprSpills = get(".vgpr_spill_count");
  kernel.sgprSpills = get(".sgpr_spill_count");
  kernel.scratchBytes = get(".private_segment_fixed_size");
  kernel.ldsBytes = get(".group_segment_fixed_size");
  return kernel;
}

llvm::Expected<std::vector<KernelStatistics>>
transform_ext::readKernelStatistics(StringRef object, const Chip &chip) {
  llvm::Expected<ObjectParts> parts = readParts(object);
  if (!parts)
    return parts.takeError();
  msgpack::Document metadata;
  if (!metadata.readFromBlob(parts->metadata, /*Multi=*/false))
    return llvm::createStringError("the object has no AMDGPU metadata");

  std::vector<KernelStatistics> kernels;
  msgpack::MapDocNode &root = metadata.getRoot().getMap(/*Convert=*/true);
  for (auto &node : root["amdhsa.kernels"].getArray(/*Convert=*/true)) {
    KernelStatistics &kernel =
        kernels.emplace_back(readResources(node.getMap(/*Convert=*/true)));
    kernel.occupancy = getOccupancy(kernel, chip);
    ArrayRef<uint8_t> code = parts->functions.lookup(kernel.name);
    kernel.codeBytes = code.size();
    if (llvm::Error error = countInstructions(code, chip, kernel))
      return error;
  }
  return kernels;
}

static constexpr std::pair<StringLiteral, int64_t InstructionMix::*>
    mixFields[] = {{"total", &InstructionMix::total},
                   {"multiply_adds", &InstructionMix::multiplyAdds},
                   {"matrix", &InstructionMix::matrix},
                   {"vector_alu", &InstructionMix::vectorAlu},
                   {"global_loads", &InstructionMix::globalLoads},
                   {"direct_to_lds_loads", &InstructionMix::directToLdsLoads},
                   {"global_stores", &InstructionMix::globalStores},
                   {"lds_reads", &InstructionMix::ldsReads},
                   {"lds_writes", &InstructionMix::ldsWrites},
                   {"flat", &InstructionMix::flat},
                   {"scratch", &InstructionMix::scratch},
                   {"barriers", &InstructionMix::barriers},
                   {"waits", &InstructionMix::waits},
                   {"branches", &InstructionMix::branches},
                   {"calls", &InstructionMix::calls},
                   {"scalar", &InstructionMix::scalar}};

static void printMix(raw_ostream &os, const InstructionMix &mix) {
  for (auto [name, field] : mixFields)
    if (mix.*field != 0)
      os << " " << name << "=" << mix.*field;
  os << "\n";
}

void transform_ext::printStatistics(raw_ostream &os,
                                    const KernelStatistics &kernel) {
  os << "  registers: " << kernel.vgprs << " vector (" << kernel.agprs
     << " AGPRs), " << kernel.sgprs << " scalar, "
     << kernel.vgprSpills + kernel.sgprSpills << " spilled\n"
     << "  LDS: " << kernel.ldsBytes << " bytes\n"
     << "  scratch: " << kernel.scratchBytes << " bytes\n"
     << "  occupancy: " << kernel.occupancy << " waves a SIMD\n"
     << "  instructions:";
  printMix(os, kernel.instructions);
  for (const LoopStatistics &loop : kernel.loops) {
    os << "  loop at depth " << loop.depth << ":";
    printMix(os, loop.instructions);
  }
}

json::Value transform_ext::toJSON(const InstructionMix &mix) {
  json::Object object;
  for (auto [name, field] : mixFields)
    object[StringRef(name)] = mix.*field;
  return object;
}

json::Value transform_ext::toJSON(const LoopStatistics &loop) {
  return json::Object{{"depth", loop.depth},
                      {"is_innermost", loop.isInnermost},
                      {"instructions", loop.instructions}};
}

static constexpr std::pair<StringLiteral, int64_t KernelStatistics::*>
    resourceFields[] = {{"workgroup_size", &KernelStatistics::workgroupSize},
                        {"vgprs", &KernelStatistics::vgprs},
                        {"agprs", &KernelStatistics::agprs},
                        {"sgprs", &KernelStatistics::sgprs},
                        {"vgpr_spills", &KernelStatistics::vgprSpills},
                        {"sgpr_spills", &KernelStatistics::sgprSpills},
                        {"scratch_bytes", &KernelStatistics::scratchBytes},
                        {"lds_bytes", &KernelStatistics::ldsBytes},
                        {"occupancy", &KernelStatistics::occupancy},
                        {"code_bytes", &KernelStatistics::codeBytes}};

json::Value transform_ext::toJSON(const KernelStatistics &kernel) {
  json::Object object{{"name", kernel.name},
                      {"instructions", kernel.instructions},
                      {"loops", json::Array(kernel.loops)}};
  for (auto [name, field] : resourceFields)
    object[StringRef(name)] = kernel.*field;
  return object;
}

bool transform_ext::fromJSON(const json::Value &value, InstructionMix &mix,
                             json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && llvm::all_of(mixFields, [&](auto field) {
           return fields.map(field.first, mix.*field.second);
         });
}

bool transform_ext::fromJSON(const json::Value &value, LoopStatistics &loop,
                             json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("depth", loop.depth) &&
         fields.map("is_innermost", loop.isInnermost) &&
         fields.map("instructions", loop.instructions);
}

bool transform_ext::fromJSON(const json::Value &value, KernelStatistics &kernel,
                             json::Path path) {
  json::ObjectMapper fields(value, path);
  std::vector<LoopStatistics> loops;
  if (!fields || !fields.map("name", kernel.name) ||
      !fields.map("instructions", kernel.instructions) ||
      !fields.map("loops", loops))
    return false;
  kernel.loops.assign(loops.begin(), loops.end());
  return llvm::all_of(resourceFields, [&](auto field) {
    return fields.map(field.first, kernel.*field.second);
  });
}

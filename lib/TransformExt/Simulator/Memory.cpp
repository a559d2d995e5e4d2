//===- Memory.cpp - The memory of a simulated GPU -------------------------===//

#include "Memory.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::transform_ext::sim;

using Space = Buffer::Space;

static void fill(Buffer &buffer, std::vector<char> &storage) {
  storage.assign(buffer.end, uninitializedByte);
  buffer.data = storage.data();
}

Memory::Memory(std::vector<Buffer> given)
    : buffers(std::move(given)), numGiven(buffers.size()) {}

void Memory::startWorkgroup() {
  buffers.resize(numGiven);
  privateBuffers.clear();
  fatBuffers.clear();
  ldsHistory.clear();
  for (auto [index, buffer] : llvm::enumerate(buffers))
    if (buffer.space == Space::LDS)
      fill(buffer, storage[index]);
}

uint64_t Memory::allocate(unsigned workItem, Site site, uint64_t bytes) {
  auto [entry, isNew] =
      privateBuffers.try_emplace({workItem, site}, buffers.size());
  if (isNew)
    buffers.push_back({Space::Private, "a private buffer"});
  uint64_t index = entry->second;
  buffers[index].end = bytes;
  fill(buffers[index], storage[index]);
  return Address{index}.encode();
}

uint64_t Memory::makeFatBuffer(uint64_t address, uint64_t bytes) {
  auto [entry, isNew] =
      fatBuffers.try_emplace({address, bytes}, buffers.size());
  if (isNew)
    buffers.push_back({Space::Fat, "a fat raw buffer", 0,
                       static_cast<uint32_t>(bytes), nullptr,
                       Address::decode(address)});
  return Address{entry->second}.encode();
}

char *Memory::resolve(const Access &access, const Clock &clock,
                      uint64_t address, int64_t bytes, int64_t alignment,
                      const char *value, std::optional<Fault> &fault) {
  Address at = Address::decode(address);
  if (at.buffer >= buffers.size()) {
    fault = {"out-of-range access", "an address outside every buffer", {}};
    return nullptr;
  }
  const Buffer &buffer = buffers[at.buffer];
  auto refuse = [&](StringRef kind, const Twine &detail,
                    std::optional<Access> race = {}) {
    fault = {kind,
             (llvm::formatv("bytes [{0}, {1}) of {2}", at.offset,
                            at.offset + bytes, buffer.name) +
              detail)
                 .str(),
             race};
    return nullptr;
  };

  if (buffer.space == Space::Fat) {
    // The hardware's offset has 32 bits.
    at.offset = static_cast<uint32_t>(at.offset);
    if (at.offset >= buffer.end) {
      zeros.assign(bytes, 0);
      return zeros.data();
    }
  }
  if (at.offset < buffer.begin || at.offset + bytes > buffer.end)
    return refuse(
        "out-of-range access",
        llvm::formatv(", which spans [{0}, {1})", buffer.begin, buffer.end));
  if (buffer.space == Space::Fat)
    return resolve(access, clock, buffer.base.encode() + at.offset, bytes,
                   alignment, value, fault);
  if (at.offset % alignment != 0)
    return refuse("misaligned access",
                  ", but promises an alignment of " + Twine(alignment));

  char *data = buffer.data + at.offset;
  if (buffer.space == Space::Private)
    return data;
  bool isLDS = buffer.space == Space::LDS;
  auto [race, isPartlyUnwritten] =
      (isLDS ? ldsHistory : globalHistory)
          .record(access, clock, data, bytes, value);
  if (race)
    return refuse("data race", "", race);
  if (isLDS && isPartlyUnwritten && access.kind != AccessKind::Write)
    return refuse("unwritten LDS", ", where nothing has been written yet");
  return data;
}

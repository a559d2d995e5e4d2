//===- Memory.h - The memory of a simulated GPU -----------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_MEMORY_H
#define LIB_TRANSFORMEXT_SIMULATOR_MEMORY_H

#include "Events.h"
#include "Races.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::transform_ext::sim {

/// What fresh memory holds. It is a NaN in the usual float types.
inline constexpr char uninitializedByte = -1;

struct Buffer {
  enum class Space { Global, LDS, Private, Fat };

  Space space;
  /// What messages call it.
  std::string name;
  /// The offsets that are in range.
  int64_t begin = 0;
  int64_t end = 0;
  /// The host's address of offset 0.
  char *data = nullptr;
  /// For a fat raw buffer, the memory behind it.
  Address base = {};
};

/// Why an access is wrong.
struct Fault {
  StringRef kind;
  /// What follows "work-item W reads".
  std::string description;
  std::optional<Access> race;
};

/// Maps a kernel's addresses to the host's, and checks each access.
class Memory {
public:
  explicit Memory(std::vector<Buffer> buffers);

  /// Forgets LDS, and what the work-items have made.
  void startWorkgroup();

  /// Returns the address of private memory. It replaces what `workItem` got
  /// from `site` before.
  uint64_t allocate(unsigned workItem, Site site, uint64_t bytes);

  /// Returns the address of a view of `bytes` bytes at `address`, outside which
  /// reads give zero and writes are dropped.
  uint64_t makeFatBuffer(uint64_t address, uint64_t bytes);

  /// Returns the host's address for an access, or null and a `fault`. A write
  /// gives the `value` that it is about to store.
  char *resolve(const Access &access, const Clock &clock, uint64_t address,
                int64_t bytes, int64_t alignment, const char *value,
                std::optional<Fault> &fault);

private:
  std::vector<Buffer> buffers;
  /// How many of them the launch gave.
  size_t numGiven;
  /// What backs each buffer in LDS or private memory.
  DenseMap<uint64_t, std::vector<char>> storage;
  DenseMap<std::pair<unsigned, Site>, uint64_t> privateBuffers;
  DenseMap<std::pair<uint64_t, uint64_t>, uint64_t> fatBuffers;
  AccessHistory globalHistory;
  AccessHistory ldsHistory;
  /// What an access outside a fat raw buffer goes to.
  std::vector<char> zeros;
};

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_MEMORY_H

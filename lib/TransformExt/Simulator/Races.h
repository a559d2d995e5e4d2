//===- Races.h - Finding unordered accesses ---------------------*- C++ -*-===//
//
// Two accesses to a byte race if they conflict and nothing orders them: they
// are by different workgroups, or by different work-items between the same two
// barriers. That does not depend on the order in which work-items run, so one
// run finds every race that its inputs can cause.
//
//===----------------------------------------------------------------------===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_RACES_H
#define LIB_TRANSFORMEXT_SIMULATOR_RACES_H

#include "Events.h"

#include "llvm/ADT/DenseMap.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

namespace mlir::transform_ext::sim {

/// Numbers, from 1, each run of a work-item from one barrier to the next.
using Turn = uint32_t;

struct Clock {
  /// Returns true if nothing orders `turn` before the current one.
  bool isConcurrent(Turn turn) const {
    return turn != 0 && turn != now &&
           (turn < workgroupStart || turn >= lastBarrier);
  }

  Turn now = 0;
  /// The first turns of this workgroup, and after its last barrier.
  Turn workgroupStart = 0;
  Turn lastBarrier = 0;
};

enum class AccessKind { Read, Write, Atomic };

struct Access {
  AccessKind kind;
  Site site;
  Turn turn;
};

/// The accesses to each byte that a later one could race with.
class AccessHistory {
public:
  struct Findings {
    std::optional<Access> race;
    bool isPartlyUnwritten = false;
  };

  /// Records an `access` to `bytes` bytes at `data`. A write that gives its new
  /// `value` does not race with another write of the same value.
  Findings record(const Access &access, const Clock &clock, const char *data,
                  size_t bytes, const char *value = nullptr);

  void clear() { pages.clear(); }

private:
  struct Stamp {
    Turn turn = 0;
    Site site = 0;
  };
  /// A stamp for each kind of access. One is enough: work-items run in order,
  /// so the oldest concurrent access stays concurrent for longest.
  using Stamps = std::array<Stamp, 3>;
  static constexpr size_t pageBytes = 256;
  using Page = std::array<Stamps, pageBytes>;

  /// By the host's address, since a kernel's arguments may overlap.
  llvm::DenseMap<uintptr_t, std::unique_ptr<Page>> pages;
};

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_RACES_H

//===- Races.cpp - Finding unordered accesses -----------------------------===//

#include "Races.h"

using namespace mlir::transform_ext::sim;

AccessHistory::Findings AccessHistory::record(const Access &access,
                                              const Clock &clock,
                                              const char *data, size_t bytes,
                                              const char *value) {
  Findings findings;
  Page *page = nullptr;
  for (size_t i = 0; i < bytes; ++i) {
    auto address = reinterpret_cast<uintptr_t>(data + i);
    if (!page || address % pageBytes == 0) {
      std::unique_ptr<Page> &slot = pages[address / pageBytes];
      if (!slot)
        slot = std::make_unique<Page>();
      page = slot.get();
    }
    Stamp *stamps = (*page)[address % pageBytes].data();

    bool isWritten = false;
    for (int index = 0; index < 3; ++index) {
      auto kind = static_cast<AccessKind>(index);
      Stamp &stamp = stamps[index];
      isWritten |= kind != AccessKind::Read && stamp.turn != 0;
      if (!clock.isConcurrent(stamp.turn)) {
        if (kind == access.kind)
          stamp = {access.turn, access.site};
      } else if (kind != access.kind || (value && value[i] != data[i])) {
        findings.race = {kind, stamp.site, stamp.turn};
        return findings;
      }
    }
    findings.isPartlyUnwritten |= !isWritten;
  }
  return findings;
}

//===- Chip.cpp - What we know of each AMD GPU ----------------------------===//

#include "TransformExt/Support/Chip.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::transform_ext;

static constexpr int64_t narrowGathers[] = {4};
static constexpr int64_t wideGathers[] = {16, 4};

static constexpr Chip chips[] = {
    // name, compute units, LDS bytes, gather widths
    {"gfx90a", 110, 65536, narrowGathers},
    {"gfx942", 304, 65536, narrowGathers},
    {"gfx950", 256, 163840, wideGathers},
};

ArrayRef<Chip> transform_ext::getChips() { return chips; }

llvm::Expected<const Chip &> transform_ext::lookupChip(StringRef name) {
  for (const Chip &chip : chips)
    if (chip.name == name)
      return chip;
  auto names = llvm::map_range(chips, [](const Chip &c) { return c.name; });
  return llvm::createStringError("unknown chip '" + name +
                                 "'; the supported chips are " +
                                 llvm::join(names, ", "));
}

//===- VectorOverlap.cpp - Whether vector accesses overlap in part --------===//
//
// Dependence analysis compares only the first elements of two accesses. That is
// right if any two, in any iterations, are identical or disjoint: if they have
// one shape and start on one grid of that shape, or if their constant bounds
// keep them apart.
//
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::raising;

/// The most grids that are compared pair by pair.
static constexpr unsigned kMaxGrids = 64;

namespace {
/// Where some accesses lie along one dimension.
struct Axis {
  int64_t width;
  /// Each access starts here, modulo `width`.
  AffineForm phase;
  /// The first and the last element that may be touched.
  int64_t first, last;
};

using Grid = SmallVector<Axis, 2>;
} // namespace

/// Returns nothing if the access may overlap itself in another iteration.
static std::optional<Grid> getGrid(FormAlgebra &algebra, VectorType vector,
                                   ArrayRef<AffineForm> indices) {
  ArrayRef<int64_t> shape = vector ? vector.getShape() : ArrayRef<int64_t>();
  if ((vector && vector.isScalable()) || shape.size() > indices.size())
    return std::nullopt;
  Grid grid;
  for (AffineForm index : llvm::reverse(indices)) {
    int64_t width = shape.empty() ? 1 : shape.consume_back();
    AffineForm phase = algebra.getResidue(index, width);
    if (!phase.isInvariant())
      return std::nullopt;
    ValueBounds bounds = index.getBounds();
    grid.push_back({width, phase, bounds.min,
                    llvm::checkedAdd(bounds.max, width - 1)
                        .value_or(std::numeric_limits<int64_t>::max())});
  }
  return grid;
}

static bool areAligned(const Grid &lhs, const Grid &rhs) {
  return llvm::equal(lhs, rhs, [](const Axis &x, const Axis &y) {
    return x.width == y.width && x.phase == y.phase;
  });
}

static bool mayMeet(const Grid &lhs, const Grid &rhs) {
  return llvm::equal(lhs, rhs, [](const Axis &x, const Axis &y) {
    return x.first <= y.last && y.first <= x.last;
  });
}

static bool haveSameExtent(const Grid &lhs, const Grid &rhs) {
  return llvm::equal(lhs, rhs, [](const Axis &x, const Axis &y) {
    return x.first == y.first && x.last == y.last;
  });
}

const char *raising::findVectorHazard(Planner &planner,
                                      ArrayRef<const Site *> accesses,
                                      bool onRoot, bool isAllocation) {
  const char *overlap = "a vector access to this written buffer may overlap "
                        "another access in part";
  SmallVector<Grid> grids;
  // Fusion gives a loop that writes and a later one that reads a new buffer
  // sized for scalars, unless the old buffer must live on with those contents.
  Block *writer = nullptr;
  Grid written;
  for (const Site *site : accesses) {
    Access access = *Access::get(site->op);
    OrRefusal<Forms> indices = planner.getIndices(site->op, access, onRoot);
    std::optional<Grid> grid;
    if (indices)
      grid =
          getGrid(planner.getAnalysis().getAlgebra(), access.vector, *indices);
    if (!grid)
      return overlap;

    if (site->isInLoop && site->isVector && site->isWrite) {
      writer = site->op->getBlock();
      written = *grid;
    } else if (site->isInLoop && site->isVector && writer &&
               writer != site->op->getBlock() && mayMeet(*grid, written) &&
               (isAllocation || !haveSameExtent(*grid, written))) {
      return "loop fusion would shrink this buffer, which passes vectors from "
             "one loop to another, below the size of a vector";
    }

    Grid *known = llvm::find_if(
        grids, [&](const Grid &other) { return areAligned(*grid, other); });
    if (known == grids.end()) {
      if (grids.size() == kMaxGrids)
        return overlap;
      grids.push_back(std::move(*grid));
      continue;
    }
    for (auto [all, one] : llvm::zip_equal(*known, *grid)) {
      all.first = std::min(all.first, one.first);
      all.last = std::max(all.last, one.last);
    }
  }

  for (auto [number, grid] : llvm::enumerate(grids))
    for (const Grid &earlier : ArrayRef(grids).take_front(number))
      if (mayMeet(grid, earlier))
        return overlap;
  return nullptr;
}

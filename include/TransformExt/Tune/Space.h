//===- Space.h - The candidates of a script ---------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TUNE_SPACE_H
#define TRANSFORMEXT_TUNE_SPACE_H

#include "TransformExt/Tune/Choices.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir::transform_ext::tune {

/// The most candidates in one sweep, all its shards together.
inline constexpr uint64_t kMaxCandidates = 100000;

/// The ways to make the choices that a script can reach. A candidate assigns
/// only those that it does reach: a knob in a region that is not selected, or
/// in a sequence that only such a region names, does not multiply the space.
class Space {
public:
  /// Returns the space of the named sequence `entry`. Each of `pins` leaves its
  /// choice one value; a default in the script does not.
  static llvm::Expected<Space> get(Operation *entry, const Assignment &pins);

  /// Returns the number of candidates, or nothing if they are too many to
  /// count, which is more than `kMaxCandidates`.
  std::optional<uint64_t> count() const;

  /// Returns every candidate, with the script's first choice varying slowest.
  llvm::Expected<std::vector<Assignment>> enumerate() const;

  /// Returns `limit` different candidates, or all if there are no more, in the
  /// order of `enumerate`. A larger limit with the same seed gives a superset.
  llvm::Expected<std::vector<Assignment>> sample(uint64_t limit,
                                                 uint64_t seed) const;

  /// Prints each choice and its values, on a line.
  void print(raw_ostream &os) const;

private:
  class Builder;

  struct Dimension {
    std::string name;
    SmallVector<std::string> values;
    /// Whether its value decides which regions run.
    bool selectsRegions = false;
  };

  /// What one op of the script means for the space: a `dimension` to decide, a
  /// `body` that it may run, or a `body` that runs if `dimension` has `value`.
  struct Step {
    std::optional<unsigned> dimension;
    std::optional<unsigned> body;
    unsigned value = 0;
  };

  /// A candidate, as the dimension and value of each decision on its way.
  using Path = std::vector<std::pair<unsigned, unsigned>>;

  /// Follows the script along `path`, and lets `pick` make the decisions that
  /// remain. It is given the number of values.
  void complete(Path &path, function_ref<unsigned(unsigned)> pick) const;

  /// Moves to the next candidate, or returns to the first and returns false.
  bool advance(Path &path, bool onlyRegions = false) const;

  Path getFirstPath() const;
  Assignment getAssignment(const Path &path) const;

  std::vector<Dimension> dimensions;
  /// The steps of each region that can run, the entry point's first.
  std::vector<SmallVector<Step>> bodies;
};

} // namespace mlir::transform_ext::tune

#endif // TRANSFORMEXT_TUNE_SPACE_H

//===- Choices.h - The knobs of a script ------------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TUNE_CHOICES_H
#define TRANSFORMEXT_TUNE_CHOICES_H

#include "mlir/IR/Attributes.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::transform_ext::tune {

/// The values of some choices, by name, spelled as `--set` takes them.
using Assignment = std::map<std::string, std::string>;

/// Parses settings of the form `NAME=VALUE`.
llvm::Expected<Assignment> parseAssignment(ArrayRef<std::string> settings);

/// Returns `assignment` as `NAME=VALUE NAME=VALUE`.
std::string formatAssignment(const Assignment &assignment);

/// One decision that a script leaves open: all the `transform.tune.knob` and
/// `transform.tune.alternatives` ops that share a name.
class Choice {
public:
  struct Option {
    /// A knob's value, or the index of a region.
    Attribute value;
    /// `64` for `64 : i64`, and `gfx950` for `"gfx950"`.
    std::string spelling;
  };

  StringRef getName() const { return name; }

  /// Returns the options to try. A knob whose options are not an array has only
  /// its default.
  llvm::Expected<SmallVector<Option>> enumerate() const;

  /// Returns the option that `text` names, or an error that lists them all. A
  /// knob whose options are not an array takes any attribute.
  llvm::Expected<Option> lookup(StringRef text) const;

  /// Writes the option that `text` names into the script.
  llvm::Error select(StringRef text) const;

private:
  friend class Choices;
  explicit Choice(Operation *site);

  /// Fails if the ops that share this name differ in their options.
  llvm::Error verify() const;

  std::string name;
  SmallVector<Option> options;
  SmallVector<Operation *, 1> sites;
};

/// The choices of some scripts, in the order of their text.
class Choices {
public:
  explicit Choices(ArrayRef<Operation *> scripts);

  /// Returns the choice called `name`, or null.
  const Choice *find(StringRef name) const;

  /// Returns the choice that `op` declares, or null.
  const Choice *find(Operation *op) const;

  /// Returns the choice called `name`, or an error that lists them all.
  llvm::Expected<const Choice &> lookup(StringRef name) const;

  /// Writes `assignment` into the scripts. Other choices stay as they are.
  llvm::Error select(const Assignment &assignment) const;

private:
  std::vector<Choice> choices;
  llvm::StringMap<size_t> indexByName;
};

} // namespace mlir::transform_ext::tune

#endif // TRANSFORMEXT_TUNE_CHOICES_H

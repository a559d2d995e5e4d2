//===- Space.cpp - The candidates of a script -----------------------------===//
//
// The script is reduced to the ops that decide something and the ops that lead
// to them. A region counts as run unless a choice is known to select another,
// so a candidate assigns every choice that the interpreter will meet. Where the
// selector is computed, candidates may differ in knobs that have no effect; the
// sweep then finds that their IR is the same.
//
//===----------------------------------------------------------------------===//

#include "TransformExt/Tune/Space.h"

#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <map>
#include <random>

using namespace mlir;
using namespace mlir::transform_ext::tune;
using llvm::createStringError;

class Space::Builder {
public:
  Builder(const Choices &choices, const Assignment &pins)
      : choices(choices), pins(pins) {}

  llvm::Expected<Space> build(Region &entry) {
    getBody(entry);
    while (space.bodies.size() != regions.size()) {
      Region *region = regions[space.bodies.size()];
      space.bodies.emplace_back();
      for (Operation &op : region->getOps())
        if (llvm::Error error = addSteps(&op, space.bodies.back()))
          return error;
    }
    return std::move(space);
  }

private:
  unsigned getBody(Region &region) {
    auto [entry, isNew] = bodyOfRegion.try_emplace(&region, regions.size());
    if (isNew)
      regions.push_back(&region);
    return entry->second;
  }

  llvm::Expected<SmallVector<Choice::Option>> getOptions(const Choice &choice) {
    auto pin = pins.find(choice.getName().str());
    if (pin == pins.end())
      return choice.enumerate();
    llvm::Expected<Choice::Option> option = choice.lookup(pin->second);
    if (!option)
      return option.takeError();
    return SmallVector<Choice::Option>{*option};
  }

  llvm::Expected<unsigned> getDimension(const Choice &choice) {
    auto [entry, isNew] =
        dimensionOfChoice.try_emplace(&choice, options.size());
    if (!isNew)
      return entry->second;
    if (llvm::Error error = getOptions(choice).moveInto(options.emplace_back()))
      return error;
    Dimension &dimension = space.dimensions.emplace_back();
    dimension.name = choice.getName();
    for (const Choice::Option &option : options.back())
      dimension.values.push_back(option.spelling);
    return entry->second;
  }

  /// Returns the choice that selects among the regions of `op`, if one does.
  const Choice *findSelector(Operation *op) {
    auto alternatives = dyn_cast<transform::tune::AlternativesOp>(op);
    if (!alternatives)
      return nullptr;
    Value param = alternatives.getSelectedRegionParam();
    if (!param)
      return choices.find(op);
    auto knob = param.getDefiningOp<transform::tune::KnobOp>();
    return knob ? choices.find(knob) : nullptr;
  }

  llvm::Error addSteps(Operation *op, SmallVectorImpl<Step> &steps) {
    const Choice *selector = findSelector(op);
    if (const Choice *choice = selector ? selector : choices.find(op)) {
      llvm::Expected<unsigned> dimension = getDimension(*choice);
      if (!dimension)
        return dimension.takeError();
      steps.push_back({*dimension, std::nullopt});
      space.dimensions[*dimension].selectsRegions |= selector != nullptr;
      for (auto [value, option] : llvm::enumerate(options[*dimension])) {
        auto index = dyn_cast<IntegerAttr>(option.value);
        if (index && index.getValue().ult(op->getNumRegions()))
          steps.push_back(
              {*dimension,
               getBody(op->getRegion(index.getValue().getZExtValue())),
               static_cast<unsigned>(value)});
      }
      return llvm::Error::success();
    }

    auto enter = [&](Operation *holder) {
      for (Region &region : holder->getRegions())
        steps.push_back({std::nullopt, getBody(region)});
    };
    enter(op);
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      if (Operation *callee = symbols.lookupNearestSymbolFrom(op, name))
        enter(callee);
    });
    return llvm::Error::success();
  }

  const Choices &choices;
  const Assignment &pins;
  Space space;
  SymbolTableCollection symbols;
  SmallVector<Region *> regions;
  DenseMap<Region *, unsigned> bodyOfRegion;
  std::vector<SmallVector<Choice::Option>> options;
  DenseMap<const Choice *, unsigned> dimensionOfChoice;
};

llvm::Expected<Space> Space::get(Operation *entry, const Assignment &pins) {
  Choices choices(entry->getParentOp());
  for (const auto &[name, value] : pins) {
    llvm::Expected<const Choice &> choice = choices.lookup(name);
    if (!choice)
      return choice.takeError();
    if (llvm::Error error = choice->lookup(value).takeError())
      return error;
  }
  return Builder(choices, pins).build(entry->getRegion(0));
}

void Space::complete(Path &path, function_ref<unsigned(unsigned)> pick) const {
  std::vector<std::optional<unsigned>> values(dimensions.size());
  for (auto [dimension, value] : path)
    values[dimension] = value;

  llvm::BitVector entered(bodies.size());
  SmallVector<ArrayRef<Step>> stack = {bodies.front()};
  while (!stack.empty()) {
    if (stack.back().empty()) {
      stack.pop_back();
      continue;
    }
    const Step &step = stack.back().consume_front();
    if (step.dimension && !values[*step.dimension]) {
      values[*step.dimension] = pick(dimensions[*step.dimension].values.size());
      path.emplace_back(*step.dimension, *values[*step.dimension]);
    }
    if (step.body && !entered[*step.body] &&
        (!step.dimension || values[*step.dimension] == step.value)) {
      entered.set(*step.body);
      stack.push_back(bodies[*step.body]);
    }
  }
}

bool Space::advance(Path &path, bool onlyRegions) const {
  for (; !path.empty(); path.pop_back()) {
    const Dimension &last = dimensions[path.back().first];
    if ((last.selectsRegions || !onlyRegions) &&
        ++path.back().second != last.values.size())
      break;
  }
  bool hasNext = !path.empty();
  complete(path, [](unsigned) { return 0; });
  return hasNext;
}

Space::Path Space::getFirstPath() const {
  Path path;
  advance(path);
  return path;
}

Assignment Space::getAssignment(const Path &path) const {
  Assignment assignment;
  for (auto [dimension, value] : path)
    assignment[dimensions[dimension].name] =
        dimensions[dimension].values[value];
  return assignment;
}

std::optional<uint64_t> Space::count() const {
  // Once the regions are selected, the other choices are independent.
  std::optional<uint64_t> total = 0;
  Path path = getFirstPath();
  for (uint64_t selections = 0; selections != kMaxCandidates; ++selections) {
    std::optional<uint64_t> product = 1;
    for (auto [dimension, value] : path)
      if (product && !dimensions[dimension].selectsRegions)
        product = llvm::checkedMulUnsigned<uint64_t>(
            *product, dimensions[dimension].values.size());
    total = product ? llvm::checkedAddUnsigned(*total, *product) : std::nullopt;
    if (!total || !advance(path, /*onlyRegions=*/true))
      return total;
  }
  return std::nullopt;
}

llvm::Expected<std::vector<Assignment>> Space::enumerate() const {
  if (std::optional<uint64_t> size = count(); !size || *size > kMaxCandidates)
    return createStringError(
        "the space has " + (size ? std::to_string(*size) : "too many") +
        " candidates, and a sweep takes at most " + Twine(kMaxCandidates) +
        "; sample it with --limit N, or pin knobs with --set");
  std::vector<Assignment> candidates;
  Path path = getFirstPath();
  do {
    candidates.push_back(getAssignment(path));
  } while (advance(path));
  return candidates;
}

llvm::Expected<std::vector<Assignment>> Space::sample(uint64_t limit,
                                                      uint64_t seed) const {
  std::optional<uint64_t> size = count();
  limit = std::min(limit, size.value_or(limit));
  if (limit > kMaxCandidates)
    return createStringError("--limit can be at most " + Twine(kMaxCandidates));
  if (limit == size)
    return enumerate();

  // The standard fixes this engine's numbers, but not those of a distribution.
  std::mt19937_64 random(seed);
  // A draw that is taken moves on to the next free candidate, so that sampling
  // ends however lopsided the space is. Each entry remembers where that ended.
  std::map<Path, Path> taken;
  while (taken.size() != limit) {
    Path path;
    complete(path, [&](unsigned values) { return random() % values; });
    SmallVector<Path *> passed;
    for (auto entry = taken.find(path); entry != taken.end();
         entry = taken.find(path)) {
      passed.push_back(&entry->second);
      path = entry->second;
      advance(path);
    }
    for (Path *end : passed)
      *end = path;
    taken.emplace(path, path);
  }

  std::vector<Assignment> candidates;
  for (const Path &path : llvm::make_first_range(taken))
    candidates.push_back(getAssignment(path));
  return candidates;
}

void Space::print(raw_ostream &os) const {
  // What the entry point reaches without selecting a region is in every
  // candidate.
  llvm::BitVector isCertain(dimensions.size());
  llvm::SmallSetVector<unsigned, 8> certainBodies;
  certainBodies.insert(0);
  for (size_t i = 0; i != certainBodies.size(); ++i) {
    for (const Step &step : bodies[certainBodies[i]]) {
      if (step.dimension)
        isCertain.set(*step.dimension);
      if (step.body &&
          (!step.dimension || dimensions[*step.dimension].values.size() == 1))
        certainBodies.insert(*step.body);
    }
  }
  for (auto [index, dimension] : llvm::enumerate(dimensions))
    os << dimension.name << ": " << llvm::join(dimension.values, ", ")
       << (isCertain[index] ? "\n" : " (in some alternatives)\n");
}

//===- Choices.cpp - The knobs of a script --------------------------------===//

#include "TransformExt/Tune/Choices.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::transform_ext::tune;
using llvm::createStringError;
using transform::tune::AlternativesOp;
using transform::tune::KnobOp;

llvm::Expected<Assignment>
transform_ext::tune::parseAssignment(ArrayRef<std::string> settings) {
  Assignment assignment;
  for (StringRef setting : settings) {
    if (!setting.contains('='))
      return createStringError("--set takes NAME=VALUE, not '" + setting + "'");
    auto [name, value] = setting.split('=');
    StringRef earlier = assignment.emplace(name, value).first->second;
    if (earlier != value)
      return createStringError("'" + name + "' is set to both '" + earlier +
                               "' and '" + value + "'");
  }
  return assignment;
}

std::string
transform_ext::tune::formatAssignment(const Assignment &assignment) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::ListSeparator space(" ");
  for (const auto &[name, value] : assignment)
    stream << space << name << '=' << value;
  return text;
}

/// Returns true if `text` can stand without quotes on a line of a report.
static bool isPlain(StringRef text) {
  return !text.empty() && llvm::json::isUTF8(text) &&
         llvm::all_of(text, [](char c) {
           return llvm::isPrint(c) || !llvm::isASCII(c);
         });
}

/// Returns the shortest way to write `value` on a command line.
static std::string spell(Attribute value) {
  auto string = dyn_cast<StringAttr>(value);
  if (string && isPlain(string.getValue()))
    return string.str();
  std::string text;
  llvm::raw_string_ostream stream(text);
  value.print(stream, /*elideType=*/isa<IntegerAttr>(value));
  return text;
}

/// A setting's name ends at its first `=`, so one in the name is escaped.
static std::string spellName(StringAttr name) {
  return llvm::join(llvm::split(spell(name), '='), "\\3D");
}

/// Returns the name of the choice that `op` declares, if it declares one.
static std::optional<std::string> getChoiceName(Operation *op) {
  if (auto knob = dyn_cast<KnobOp>(op))
    return spellName(knob.getNameAttr());
  // A region that a param selects is decided where the param is.
  auto alternatives = dyn_cast<AlternativesOp>(op);
  if (alternatives && !alternatives.getSelectedRegionParam())
    return spellName(alternatives.getNameAttr());
  return std::nullopt;
}

static Attribute getOptionsAttr(Operation *site) {
  if (auto knob = dyn_cast<KnobOp>(site))
    return knob.getOptions();
  return Builder(site).getI64ArrayAttr(
      llvm::to_vector(llvm::seq<int64_t>(site->getNumRegions())));
}

/// Parses an attribute, or a bare word as a string. Returns null for other
/// text.
static Attribute parseValue(StringRef text, MLIRContext *context,
                            Type type = {}) {
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  if (Attribute value = parseAttribute(text, context, type))
    return value;
  if (!text.empty() && llvm::all_of(text, llvm::isAlnum))
    return StringAttr::get(context, text);
  return nullptr;
}

Choice::Choice(Operation *site) : name(*getChoiceName(site)) {
  auto array = dyn_cast<ArrayAttr>(getOptionsAttr(site));
  if (!array)
    return;
  llvm::StringSet<> spellings;
  for (Attribute value : SetVector<Attribute>(array.begin(), array.end())) {
    options.push_back({value, spell(value)});
    spellings.insert(options.back().spelling);
  }
  // Only their full forms tell 1 from "1".
  if (spellings.size() != options.size())
    for (Option &option : options)
      option.spelling = llvm::to_string(option.value);
}

llvm::Error Choice::verify() const {
  Attribute first = getOptionsAttr(sites.front());
  for (Operation *site : sites)
    if (Attribute other = getOptionsAttr(site); other != first)
      return createStringError(
          "'" + name + "' has the options " + llvm::to_string(first) +
          " in one place and " + llvm::to_string(other) +
          " in another; ops that share a name take the same value, so rename "
          "one");
  if (auto array = dyn_cast<ArrayAttr>(first); array && array.empty())
    return createStringError("'" + name + "' has no options");
  return llvm::Error::success();
}

llvm::Expected<SmallVector<Choice::Option>> Choice::enumerate() const {
  if (llvm::Error error = verify())
    return error;
  if (!options.empty())
    return options;
  if (Attribute value = cast<KnobOp>(sites.front()).getSelectedAttr())
    return SmallVector<Option>{{value, llvm::to_string(value)}};
  return createStringError("'" + name +
                           "' has neither an array of options nor a default; "
                           "give it a value with --set");
}

llvm::Expected<Choice::Option> Choice::lookup(StringRef text) const {
  if (llvm::Error error = verify())
    return error;
  for (const Option &option : options)
    if (option.spelling == text)
      return option;

  MLIRContext *context = sites.front()->getContext();
  Attribute value = parseValue(text, context);
  if (options.empty()) {
    if (value)
      return Option{value, llvm::to_string(value)};
    return createStringError("'" + name + "' takes an attribute, and '" + text +
                             "' is not one");
  }
  if (!value)
    value = StringAttr::get(context, text);
  SmallVector<StringRef> spellings;
  for (const Option &option : options) {
    // `0.5` names `0.5 : f32`.
    auto number = dyn_cast<FloatAttr>(option.value);
    if (option.value == value ||
        (number && number == parseValue(text, context, number.getType())))
      return option;
    spellings.push_back(option.spelling);
  }
  return createStringError("'" + text + "' is not an option of '" + name +
                           "'; its options are " + llvm::join(spellings, ", "));
}

llvm::Error Choice::select(StringRef text) const {
  llvm::Expected<Option> option = lookup(text);
  if (!option)
    return option.takeError();
  // A script that is right already is not written to, so that interpreters on
  // other threads can be reading it.
  for (Operation *site : sites) {
    if (auto knob = dyn_cast<KnobOp>(site)) {
      if (knob.getSelectedAttr() != option->value)
        knob.setSelectedAttr(option->value);
      continue;
    }
    auto alternatives = cast<AlternativesOp>(site);
    if (alternatives.getSelectedRegionAttrAttr() != option->value)
      alternatives.setSelectedRegionAttrAttr(cast<IntegerAttr>(option->value));
  }
  return llvm::Error::success();
}

Choices::Choices(ArrayRef<Operation *> scripts) {
  for (Operation *script : scripts) {
    script->walk<WalkOrder::PreOrder>([&](Operation *op) {
      std::optional<std::string> name = getChoiceName(op);
      if (!name)
        return;
      auto [entry, isNew] = indexByName.try_emplace(*name, choices.size());
      if (isNew)
        choices.push_back(Choice(op));
      choices[entry->second].sites.push_back(op);
    });
  }
}

const Choice *Choices::find(StringRef name) const {
  auto entry = indexByName.find(name);
  return entry == indexByName.end() ? nullptr : &choices[entry->second];
}

const Choice *Choices::find(Operation *op) const {
  std::optional<std::string> name = getChoiceName(op);
  return name ? find(*name) : nullptr;
}

llvm::Expected<const Choice &> Choices::lookup(StringRef name) const {
  if (const Choice *choice = find(name))
    return *choice;
  std::string names = llvm::join(
      llvm::map_range(choices, [](const Choice &c) { return c.getName(); }),
      ", ");
  return createStringError("the script has no knob named '" + name +
                           "'; it has " + (choices.empty() ? "none" : names));
}

llvm::Error Choices::select(const Assignment &assignment) const {
  for (const auto &[name, value] : assignment) {
    llvm::Expected<const Choice &> choice = lookup(name);
    if (!choice)
      return choice.takeError();
    if (llvm::Error error = choice->select(value))
      return error;
  }
  return llvm::Error::success();
}

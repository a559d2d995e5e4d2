//===- Record.cpp - What became of a candidate ----------------------------===//

#include "TransformExt/Tune/Record.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;
using llvm::createStringError;
namespace json = llvm::json;

static constexpr std::pair<StringLiteral, std::string Origin::*>
    originFields[] = {
        {"tool", &Origin::tool},     {"payload", &Origin::payload},
        {"script", &Origin::script}, {"entry_point", &Origin::entryPoint},
        {"chip", &Origin::chip},     {"pipeline", &Origin::pipeline}};

/// In the order of `Status`.
static constexpr StringLiteral statusNames[] = {
    "compiled", "rejected", "failed", "crashed", "timed_out"};
static constexpr StringLiteral kDuplicate = "duplicate";

std::optional<StringRef> Origin::findDifference(const Origin &other) const {
  for (auto [name, field] : originFields)
    if (this->*field != other.*field)
      return name;
  return std::nullopt;
}

StringRef Record::getStatusName() const {
  if (status == Status::Compiled && duplicateOf)
    return kDuplicate;
  return statusNames[llvm::to_underlying(status)];
}

int64_t Record::countSpills() const {
  int64_t spills = 0;
  for (const Kernel &kernel : kernels)
    spills += kernel.statistics.vgprSpills + kernel.statistics.sgprSpills;
  return spills;
}

//===----------------------------------------------------------------------===//
// Writing
//===----------------------------------------------------------------------===//

/// Diagnostics and programs may give any bytes, but JSON holds only UTF-8.
static json::Value writeText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

static json::Value writeKnobs(const Assignment &knobs) {
  json::Object object;
  for (const auto &[name, text] : knobs) {
    int64_t number = 0;
    if (!StringRef(text).getAsInteger(10, number) &&
        std::to_string(number) == text)
      object[name] = number;
    else if (text == "true" || text == "false")
      object[name] = text == "true";
    else
      object[name] = text;
  }
  return object;
}

static json::Value writeKernel(const Kernel &kernel) {
  auto writeSizes = [](const std::optional<KernelLaunch::Sizes> &sizes) {
    return sizes ? json::Value(json::Array(*sizes)) : json::Value(nullptr);
  };
  json::Value value = kernel.statistics;
  value.getAsObject()->try_emplace("grid", writeSizes(kernel.grid));
  value.getAsObject()->try_emplace("block", writeSizes(kernel.block));
  return value;
}

static json::Value writeMeasurement(const Measurement &measurement) {
  json::Object object{{"benchmark", measurement.benchmark}};
  if (measurement.time)
    object["time"] = *measurement.time;
  else
    object["error"] = writeText(measurement.error);
  return object;
}

std::string tune::formatRecord(const Origin &origin, const Record &record) {
  std::string line;
  llvm::raw_string_ostream stream(line);
  json::OStream out(stream);
  out.object([&] {
    out.attribute("version", kFormatVersion);
    out.attribute("knobs", writeKnobs(record.knobs));
    out.attribute("status", record.getStatusName());
    if (record.rank)
      out.attribute("rank", *record.rank);
    if (record.duplicateOf)
      out.attribute("duplicate_of", writeKnobs(*record.duplicateOf));
    if (record.status != Status::Compiled)
      out.attribute("reason", writeText(record.reason));
    if (record.line)
      out.attribute("line", *record.line);
    if (!record.ir.empty())
      out.attribute("ir", record.ir);
    if (record.measurement)
      out.attribute("measurement", writeMeasurement(*record.measurement));
    if (record.status == Status::Compiled) {
      out.attribute("estimated_cycles", record.estimatedCycles);
      out.attribute("kernels",
                    json::Array(llvm::map_range(record.kernels, writeKernel)));
    }
    out.attributeObject("origin", [&] {
      for (auto [name, field] : originFields)
        out.attribute(name, writeText(origin.*field));
    });
  });
  stream << '\n';
  return line;
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

static bool readKnobs(const json::Value *value, Assignment &knobs,
                      json::Path path) {
  if (!value || !value->getAsObject()) {
    path.report("expected object");
    return false;
  }
  for (const auto &[name, option] : *value->getAsObject()) {
    std::string &text = knobs[name.str()];
    if (std::optional<StringRef> string = option.getAsString())
      text = *string;
    else
      llvm::raw_string_ostream(text) << option;
  }
  return true;
}

static bool readSizes(json::ObjectMapper &fields, StringLiteral name,
                      std::optional<KernelLaunch::Sizes> &sizes) {
  std::optional<std::vector<int64_t>> list;
  if (!fields.map(name, list) || (list && list->size() != 3))
    return false;
  if (list)
    llvm::copy(*list, sizes.emplace().begin());
  return true;
}

// The JSON library finds these by the namespace of their types.
namespace mlir::transform_ext::tune {
static bool fromJSON(const json::Value &value, Origin &origin,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && llvm::all_of(originFields, [&](auto field) {
           return fields.map(field.first, origin.*field.second);
         });
}

static bool fromJSON(const json::Value &value, Status &status,
                     json::Path path) {
  StringRef name = value.getAsString().value_or("");
  const auto *found =
      name == kDuplicate ? statusNames : llvm::find(statusNames, name);
  if (found == std::end(statusNames)) {
    path.report("unknown status");
    return false;
  }
  status = static_cast<Status>(found - statusNames);
  return true;
}

static bool fromJSON(const json::Value &value, Kernel &kernel,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fromJSON(value, kernel.statistics, path) &&
         readSizes(fields, "grid", kernel.grid) &&
         readSizes(fields, "block", kernel.block);
}

static bool fromJSON(const json::Value &value, Measurement &measurement,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("benchmark", measurement.benchmark) &&
         fields.map("time", measurement.time) &&
         (measurement.time || fields.map("error", measurement.error));
}
} // namespace mlir::transform_ext::tune

static bool readRecord(const json::Value &value, Origin &origin, Record &record,
                       json::Path path) {
  json::ObjectMapper fields(value, path);
  const json::Value *original = value.getAsObject()->get("duplicate_of");
  if (!fields.map("origin", origin) || !fields.map("status", record.status) ||
      !readKnobs(value.getAsObject()->get("knobs"), record.knobs,
                 path.field("knobs")) ||
      (original && !readKnobs(original, record.duplicateOf.emplace(),
                              path.field("duplicate_of"))) ||
      !fields.mapOptional("ir", record.ir))
    return false;
  // It names the candidate's files.
  if (!llvm::all_of(record.ir, llvm::isHexDigit)) {
    path.field("ir").report("expected digest");
    return false;
  }
  if (record.status != Status::Compiled)
    return fields.map("reason", record.reason) &&
           fields.map("line", record.line);
  return fields.map("ir", record.ir) && fields.map("kernels", record.kernels) &&
         fields.map("estimated_cycles", record.estimatedCycles) &&
         fields.map("measurement", record.measurement) &&
         fields.map("rank", record.rank);
}

static llvm::Error parseRecord(const json::Value &value, Origin &origin,
                               Record &record) {
  const json::Object *object = value.getAsObject();
  int64_t version = object ? object->getInteger("version").value_or(0) : 0;
  if (version < 1)
    return createStringError("not a result of transform-tune");
  if (version > kFormatVersion)
    return createStringError("format version " + Twine(version) +
                             " is from a later release; this one reads up to "
                             "version " +
                             Twine(kFormatVersion));
  json::Path::Root root("result");
  return readRecord(value, origin, record, root) ? llvm::Error::success()
                                                 : root.getError();
}

llvm::Expected<Results> tune::parseResults(StringRef text) {
  Results results;
  std::map<Assignment, size_t> positions;
  text.consume_front("\xEF\xBB\xBF");
  for (size_t number = 1; !text.empty(); ++number) {
    auto refuse = [&](const Twine &reason) {
      return createStringError("line " + Twine(number) + ": " + reason);
    };
    bool isUnfinished = !text.contains('\n');
    StringRef line;
    std::tie(line, text) = text.split('\n');
    if (line.trim().empty())
      continue;
    std::optional<json::Value> value =
        llvm::expectedToOptional(json::parse(line));
    StringRef opening = "{\"version\":";
    if (!value && isUnfinished &&
        opening.starts_with(line.take_front(opening.size())))
      break;

    Origin origin;
    Record record;
    if (llvm::Error error =
            parseRecord(std::move(value).value_or(nullptr), origin, record))
      return refuse(toString(std::move(error)));
    if (results.records.empty())
      results.origin = origin;
    if (std::optional<StringRef> field = origin.findDifference(results.origin))
      return refuse("its " + *field + " differs from that of the first line");

    auto [position, isNew] =
        positions.try_emplace(record.knobs, results.records.size());
    if (isNew)
      results.records.emplace_back();
    results.records[position->second] = std::move(record);
  }
  return results;
}

std::string tune::getResultsPath(StringRef folder) {
  SmallString<128> path(folder);
  llvm::sys::path::append(path, "results.jsonl");
  return std::string(path);
}

llvm::Expected<Results> tune::readResults(StringRef folder) {
  std::string path = getResultsPath(folder);
  auto buffer = llvm::MemoryBuffer::getFile(path);
  llvm::Expected<Results> results =
      buffer ? parseResults((*buffer)->getBuffer())
             : llvm::errorCodeToError(buffer.getError());
  if (!results)
    return createStringError("cannot read '" + path +
                             "': " + toString(results.takeError()));
  return results;
}

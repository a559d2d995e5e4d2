//===- Ranking.cpp - Which candidates are best ----------------------------===//

#include "TransformExt/Tune/Ranking.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

#include <map>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::tune;

static constexpr size_t kReasonsShown = 5;

static std::optional<double> getTime(const Record &record) {
  return record.measurement ? record.measurement->time : std::nullopt;
}

static bool survives(const Record &record) {
  return record.status == Status::Compiled &&
         (!record.measurement || record.measurement->time);
}

std::vector<size_t> tune::rankRecords(ArrayRef<Record> records) {
  std::vector<size_t> ranking;
  llvm::StringSet<> seen;
  for (auto [index, record] : llvm::enumerate(records))
    if (survives(record) && seen.insert(record.ir).second)
      ranking.push_back(index);
  auto getKey = [&](size_t index) {
    const Record &record = records[index];
    std::optional<double> time = getTime(record);
    return std::tuple(!time, time, record.countSpills() != 0,
                      record.estimatedCycles, index);
  };
  llvm::sort(ranking,
             [&](size_t a, size_t b) { return getKey(a) < getKey(b); });
  return ranking;
}

/// Keeps users' text from breaking a line or steering the terminal.
static std::string flatten(std::string text) {
  for (char &c : text)
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f')
      c = ' ';
  return text;
}

static std::string formatTime(double time) {
  return llvm::to_string(llvm::format("%g", time));
}

static std::string describeFate(const Record &record) {
  if (std::optional<double> time = getTime(record))
    return "time " + formatTime(*time);
  if (record.measurement)
    return "benchmark failed: " + record.measurement->error;
  std::string text = record.getStatusName().str();
  if (record.status == Status::Compiled)
    return text;
  if (record.line)
    text += " at line " + std::to_string(*record.line);
  else
    text += record.ir.empty() ? " in the script" : " in the backend";
  return text + ": " + record.reason;
}

std::string tune::describeRecord(const Record &record) {
  std::string knobs = formatAssignment(record.knobs);
  return flatten((knobs.empty() ? "" : knobs + ": ") + describeFate(record));
}

static void printCounts(raw_ostream &os, ArrayRef<Record> records) {
  std::map<std::pair<Status, StringRef>, size_t> counts;
  for (const Record &record : records)
    ++counts[{record.status, record.getStatusName()}];
  os << records.size() << (records.size() == 1 ? " candidate" : " candidates");
  llvm::ListSeparator comma(", ", /*Prefix=*/": ");
  for (auto [status, count] : counts)
    os << comma << count << ' ' << status.second;
  os << '\n';
}

/// Returns the cells of a record's row. Resources are those of its most
/// demanding kernel.
static SmallVector<std::string> getCells(const Record &record, size_t rank,
                                         bool showTime) {
  int64_t vgprs = 0, ldsBytes = 0, occupancy = INT64_MAX;
  for (const Kernel &kernel : record.kernels) {
    vgprs = std::max(vgprs, kernel.statistics.vgprs);
    ldsBytes = std::max(ldsBytes, kernel.statistics.ldsBytes);
    occupancy = std::min(occupancy, kernel.statistics.occupancy);
  }
  SmallVector<std::string> cells = {std::to_string(rank)};
  if (std::optional<double> time = getTime(record); showTime)
    cells.push_back(time ? formatTime(*time) : "-");
  for (int64_t number : {record.estimatedCycles, vgprs, record.countSpills(),
                         ldsBytes, occupancy})
    cells.push_back(std::to_string(number));
  cells.push_back(flatten(formatAssignment(record.knobs)));
  return cells;
}

static void printTable(raw_ostream &os, ArrayRef<Record> records,
                       ArrayRef<size_t> ranking, size_t top) {
  size_t measured = llvm::count_if(
      ranking, [&](size_t index) { return getTime(records[index]); });
  if (measured == 0)
    os << "Ranked by a static estimate; nothing was measured.\n";
  else if (measured == ranking.size())
    os << "Ranked by measured time.\n";
  else
    os << "Ranked by measured time. " << ranking.size() - measured
       << " that were not measured follow, by a static estimate.\n";

  SmallVector<SmallVector<std::string>, 0> rows = {
      {"rank", "estimate", "VGPRs", "spills", "LDS", "occupancy", "knobs"}};
  if (measured != 0)
    rows.front().insert(rows.front().begin() + 1, "time");
  for (size_t index : ranking.take_front(top))
    rows.push_back(getCells(records[index], rows.size(), measured != 0));

  SmallVector<size_t> widths(rows.front().size() - 1);
  for (ArrayRef<std::string> row : rows)
    for (auto [width, cell] : llvm::zip_first(widths, row))
      width = std::max(width, cell.size());
  for (ArrayRef<std::string> row : rows) {
    for (auto [width, cell] : llvm::zip_first(widths, row))
      os << llvm::right_justify(cell, width) << "  ";
    os << row.back() << '\n';
  }
}

static void printReasons(raw_ostream &os, ArrayRef<Record> records) {
  // Reasons that differ only in their numbers count as one.
  using Key = std::pair<std::optional<int64_t>, std::string>;
  using Group = std::pair<const Record *, size_t>;
  std::map<Key, Group> groups;
  for (const Record &record : records) {
    if (survives(record))
      continue;
    std::string pattern = describeFate(record);
    llvm::erase_if(pattern, llvm::isDigit);
    ++groups.try_emplace({record.line, pattern}, &record, 0)
          .first->second.second;
  }
  if (groups.empty())
    return;
  auto commonest = llvm::to_vector(llvm::make_second_range(groups));
  llvm::sort(commonest, [](Group a, Group b) {
    return std::pair(b.second, a.first) < std::pair(a.second, b.first);
  });
  os << "\nCommonest reasons for rejection, each with an example:\n";
  for (auto [example, count] : ArrayRef(commonest).take_front(kReasonsShown))
    os << llvm::format_decimal(count, 6) << "  " << describeRecord(*example)
       << '\n';
}

void tune::printReport(raw_ostream &os, ArrayRef<Record> records, size_t top) {
  printCounts(os, records);
  std::vector<size_t> ranking = rankRecords(records);
  if (ranking.empty())
    os << "No candidate survived.\n";
  else
    printTable(os, records, ranking, top);
  printReasons(os, records);
}

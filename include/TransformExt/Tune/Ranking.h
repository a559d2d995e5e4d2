//===- Ranking.h - Which candidates are best --------------------*- C++ -*-===//

#ifndef TRANSFORMEXT_TUNE_RANKING_H
#define TRANSFORMEXT_TUNE_RANKING_H

#include "TransformExt/Tune/Record.h"
#include "mlir/Support/LLVM.h"

#include <string>
#include <vector>

namespace mlir::transform_ext::tune {

/// Returns the positions of the survivors among `records`, best first, with one
/// for each IR. Measured candidates come first, by time. The others follow by
/// their estimates, with those that spill last. Ties keep their order, and a
/// candidate whose benchmark failed is no survivor.
std::vector<size_t> rankRecords(ArrayRef<Record> records);

/// Returns a record's knobs and its fate, on one line.
std::string describeRecord(const Record &record);

/// Prints how many `records` met each fate, a table of the `top` best, and the
/// commonest reasons why others did not survive.
void printReport(raw_ostream &os, ArrayRef<Record> records, size_t top);

} // namespace mlir::transform_ext::tune

#endif // TRANSFORMEXT_TUNE_RANKING_H

//===- ResultFolder.h - The output folder of a sweep ------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_RESULTFOLDER_H
#define LIB_TRANSFORMEXT_TUNE_RESULTFOLDER_H

#include "TransformExt/Tune/Record.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace mlir::transform_ext::tune {

/// The winning candidate's files.
struct Winner {
  std::string script, ir, codeObject;
};

/// Holds the results of one origin, for one process at a time. A result is on
/// disk once `add` returns, so a kill loses only candidates under way.
class ResultFolder {
public:
  ResultFolder(StringRef path, Origin origin);

  /// Creates or locks the folder and reads its results. Fails, and changes
  /// none, if they have another origin, or have times that are not those of
  /// `benchmark`, which may be empty. Forgets the crashes, timeouts and failed
  /// measurements of the candidates in `retried`, and of their duplicates.
  llvm::Error open(StringRef benchmark, ArrayRef<const Assignment *> retried);

  /// Adds the results and objects of another folder that this one lacks.
  llvm::Error import(StringRef other);

  const Record *find(const Assignment &knobs) const;

  /// Returns the first record that has `ir`, and that compiled if any did. It
  /// carries the measurement.
  const Record *findIR(StringRef ir) const;

  /// Stores a record, and its `object` unless that is empty.
  llvm::Error add(Record record, StringRef object = "");

  llvm::Error addMeasurement(StringRef ir, Measurement measurement);

  /// Returns the path of a candidate's files, without their extensions.
  std::string getStem(StringRef ir) const;

  /// Returns the stored object of `ir`, which is empty if there is none.
  std::string readObject(StringRef ir) const;

  /// Ranks the records of `candidates` and returns them in that vector's order.
  /// Rewrites the file so that it does not depend on the order of their
  /// arrival. Nothing can be added afterwards.
  llvm::Expected<std::vector<Record>> finish(ArrayRef<Assignment> candidates);

  llvm::Error writeWinner(const Winner &winner) const;

private:
  llvm::Error lock();
  llvm::Expected<std::vector<Record>> read(StringRef folder);
  void remember(Record record);
  llvm::Error append(const Record &record);

  std::string path;
  Origin origin;
  /// The digest of the program from which all times come, if there are any.
  std::string benchmark;
  std::set<Assignment> retried;
  std::unique_ptr<llvm::raw_fd_ostream> lockFile, journal;
  std::deque<Record> records;
  std::map<Assignment, Record *> byKnobs;
  llvm::StringMap<Record *> byIR;
};

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_RESULTFOLDER_H

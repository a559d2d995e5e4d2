//===- WorkerPool.h - Processes that may crash or hang ----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_WORKERPOOL_H
#define LIB_TRANSFORMEXT_TUNE_WORKERPOOL_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlir::transform_ext::tune {

/// Forked copies of this process, each of which answers one request at a time
/// and keeps its state between them. A worker, and every process that it has
/// started, ends with the pool or with this process, however that ends.
class WorkerPool {
public:
  using Seconds = std::chrono::duration<double>;
  using Handler = std::function<std::string(StringRef request)>;

  struct Reply {
    enum Kind { Answered, Crashed, TimedOut };
    unsigned worker;
    Kind kind;
    /// The handler's answer, or a description of how the worker ended.
    std::string text;
  };

  /// Each answer may take `timeout`.
  WorkerPool(unsigned size, Seconds timeout, Handler handler);
  ~WorkerPool();

  /// Gives `request` to an idle worker, which is forked if it is not running.
  llvm::Error send(unsigned worker, StringRef request);

  /// Returns true if a request awaits its reply.
  bool isBusy() const;

  /// Waits for the next reply. Unless it is an answer, its worker has ended.
  Reply receive();

  /// Ends a worker, so that its next request starts afresh.
  void retire(unsigned worker);

private:
  struct Worker;

  llvm::Expected<std::unique_ptr<Worker>> start();
  std::optional<Reply> collect(unsigned worker);

  Seconds timeout;
  Handler handler;
  std::vector<std::unique_ptr<Worker>> workers;
};

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_WORKERPOOL_H

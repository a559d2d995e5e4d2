//===- Turns.h - Threads that run one at a time -----------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_TURNS_H
#define LIB_TRANSFORMEXT_SIMULATOR_TURNS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/thread.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace mlir::transform_ext::sim {

/// Threads that take turns in a fixed order. That makes a run repeatable, and
/// spares what they share any locking.
class Turns {
public:
  /// Starts `count` threads. In its turn, a thread resumes from `pause`, or
  /// else calls `body` anew.
  Turns(unsigned count, std::function<void()> body);
  /// No thread may be paused.
  ~Turns();

  /// Gives each thread one turn.
  void runRound();
  /// Ends the turn of the calling thread, and returns in its next.
  void pause();
  /// Returns the number of the thread whose turn it is.
  unsigned getCurrent() const { return current; }

private:
  void await(unsigned self);
  void handOver();

  std::function<void()> body;
  std::mutex mutex;
  /// One for each thread, and a last one for the caller of `runRound`.
  std::vector<std::condition_variable> wakeUps;
  std::vector<llvm::thread> threads;
  unsigned current;
  bool isEnding = false;
};

/// Calls `body`, which `abandon` may end early. Compiled code has no other way
/// to be stopped.
void runAbandonable(llvm::function_ref<void()> body);

/// Returns from this thread's `runAbandonable`. Runs no destructors on the way.
[[noreturn]] void abandon();

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_TURNS_H

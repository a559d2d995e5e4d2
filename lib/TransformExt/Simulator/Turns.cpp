//===- Turns.cpp - Threads that run one at a time -------------------------===//

#include "Turns.h"

#include <csetjmp>

using namespace mlir::transform_ext;
using namespace mlir::transform_ext::sim;

/// Well below the default, as a workgroup has up to 1,024 threads.
static constexpr std::optional<unsigned> stackBytes = 1 << 20;

Turns::Turns(unsigned count, std::function<void()> threadBody)
    : body(std::move(threadBody)), wakeUps(count + 1), current(count) {
  for (unsigned self = 0; self < count; ++self)
    threads.emplace_back(stackBytes, [this, self] {
      for (await(self); !isEnding; pause())
        body();
      handOver();
    });
}

Turns::~Turns() {
  isEnding = true;
  runRound();
  for (llvm::thread &thread : threads)
    thread.join();
}

void Turns::runRound() { pause(); }

void Turns::pause() {
  unsigned self = current;
  handOver();
  await(self);
}

void Turns::await(unsigned self) {
  std::unique_lock lock(mutex);
  wakeUps[self].wait(lock, [&] { return current == self; });
}

void Turns::handOver() {
  unsigned next = (current + 1) % wakeUps.size();
  {
    std::lock_guard lock(mutex);
    current = next;
  }
  wakeUps[next].notify_one();
}

static thread_local std::jmp_buf escape;

void sim::runAbandonable(llvm::function_ref<void()> body) {
  if (setjmp(escape) == 0)
    body();
}

void sim::abandon() { std::longjmp(escape, 1); }

//===- WorkerPool.cpp - Processes that may crash or hang ------------------===//
//
// A thread cannot be stopped in a hang or survive a crash, and a new program
// for each candidate would spend much of its time in starting. A fork inherits
// the loaded context and the parsed inputs. Messages are a size and then bytes.
//
//===----------------------------------------------------------------------===//

#include "WorkerPool.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::transform_ext::tune;
using llvm::sys::RetryAfterSignal;

/// How much of a worker's standard error is kept.
static constexpr size_t kErrorTailBytes = 1024;

namespace {
/// One end of a connection between two processes.
class Channel {
public:
  Channel() = default;
  Channel(const Channel &) = delete;
  Channel &operator=(const Channel &) = delete;
  ~Channel() {
    if (descriptor >= 0)
      close(descriptor);
  }

  /// Returns false, with `errno` set, on failure.
  bool connect(Channel &other) {
    std::array<int, 2> ends;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      return false;
    descriptor = ends[0];
    other.descriptor = ends[1];
    return true;
  }

  /// Sends nothing to a peer that has ended, which `read` then reports.
  void send(StringRef message) {
    std::string bytes(sizeof(uint64_t), 0);
    llvm::support::endian::write64le(bytes.data(), message.size());
    bytes += message;
    for (StringRef rest = bytes; !rest.empty();) {
      ssize_t sent = RetryAfterSignal(-1, ::send, descriptor, rest.data(),
                                      rest.size(), MSG_NOSIGNAL);
      if (sent < 0)
        return;
      rest = rest.drop_front(sent);
    }
  }

  /// Adds to `received`. Returns false if the peer has ended.
  bool read(bool wait) {
    std::array<char, 1 << 16> chunk;
    ssize_t size = RetryAfterSignal(-1, recv, descriptor, chunk.data(),
                                    chunk.size(), wait ? 0 : MSG_DONTWAIT);
    if (size <= 0)
      return size < 0 && errno == EAGAIN;
    received.append(chunk.data(), size);
    return true;
  }

  std::optional<std::string> takeMessage() {
    if (received.size() < sizeof(uint64_t) ||
        received.size() - sizeof(uint64_t) <
            llvm::support::endian::read64le(received.data()))
      return std::nullopt;
    return std::exchange(received, {}).substr(sizeof(uint64_t));
  }

  int descriptor = -1;
  std::string received;
};
} // namespace

struct WorkerPool::Worker {
  ~Worker() {
    if (process > 0)
      end();
  }

  /// Kills its process group, and returns its wait status.
  int end() {
    kill(-process, SIGKILL);
    int status = 0;
    RetryAfterSignal(-1, waitpid, std::exchange(process, 0), &status, 0);
    return status;
  }

  pid_t process = 0;
  Channel messages, errors;
  /// Present while it has a request.
  std::optional<Seconds> timeLeft;
};

/// Cuts a new worker off from the terminal, and ties its life to `parent`'s.
static void detach(pid_t parent, int errors) {
  // In a group of its own, Ctrl-C does not look like a crash of its candidate.
  setpgid(0, 0);
  // LLVM installs no handler for this signal.
  signal(SIGRTMIN, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGRTMIN);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);

  // A crash is expected, and a stack trace or a core file takes seconds.
  for (int crash : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    signal(crash, SIG_DFL);
  rlimit noCore = {0, 0};
  setrlimit(RLIMIT_CORE, &noCore);

  int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  dup2(nothing, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
}

[[noreturn]] static void serve(Channel &channel,
                               const WorkerPool::Handler &handler) {
  while (channel.read(/*wait=*/true))
    if (std::optional<std::string> request = channel.takeMessage())
      channel.send(handler(*request));
  _exit(EXIT_SUCCESS);
}

static std::string describeEnd(int status, StringRef errors) {
  std::string text = WIFSIGNALED(status)
                         ? strsignal(WTERMSIG(status))
                         : "exit status " + std::to_string(WEXITSTATUS(status));
  errors = errors.rtrim();
  if (!errors.empty())
    text += ": " + errors.substr(errors.rfind('\n') + 1).str();
  return text;
}

WorkerPool::WorkerPool(unsigned size, Seconds timeout, Handler handler)
    : timeout(timeout), handler(std::move(handler)), workers(size) {}

WorkerPool::~WorkerPool() = default;

llvm::Expected<std::unique_ptr<WorkerPool::Worker>> WorkerPool::start() {
  auto worker = std::make_unique<Worker>();
  Channel messages, errors;
  pid_t parent = getpid();
  bool isConnected =
      worker->messages.connect(messages) && worker->errors.connect(errors);
  worker->process = isConnected ? fork() : -1;
  if (worker->process < 0)
    return llvm::createStringError("cannot start a worker: " +
                                   llvm::sys::StrError());
  if (worker->process == 0) {
    detach(parent, errors.descriptor);
    serve(messages, handler);
  }
  // The group must exist before either process goes on.
  setpgid(worker->process, worker->process);
  return worker;
}

llvm::Error WorkerPool::send(unsigned worker, StringRef request) {
  if (!workers[worker])
    if (llvm::Error error = start().moveInto(workers[worker]))
      return error;
  workers[worker]->timeLeft = timeout;
  workers[worker]->errors.received.clear();
  workers[worker]->messages.send(request);
  return llvm::Error::success();
}

bool WorkerPool::isBusy() const {
  return llvm::any_of(
      workers, [](const auto &worker) { return worker && worker->timeLeft; });
}

void WorkerPool::retire(unsigned worker) { workers[worker].reset(); }

std::optional<WorkerPool::Reply> WorkerPool::collect(unsigned index) {
  Worker &worker = *workers[index];
  bool isAlive = worker.messages.read(/*wait=*/false);
  worker.errors.read(/*wait=*/false);
  std::string &errors = worker.errors.received;
  errors = StringRef(errors).take_back(kErrorTailBytes).str();

  if (std::optional<std::string> answer = worker.messages.takeMessage()) {
    worker.timeLeft.reset();
    return Reply{index, Reply::Answered, std::move(*answer)};
  }
  if (isAlive && worker.timeLeft->count() > 0)
    return std::nullopt;
  int status = worker.end();
  Reply reply =
      isAlive ? Reply{index, Reply::TimedOut,
                      llvm::to_string(llvm::format("no result within %g s",
                                                   timeout.count()))}
              : Reply{index, Reply::Crashed, describeEnd(status, errors)};
  retire(index);
  return reply;
}

WorkerPool::Reply WorkerPool::receive() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds tick(100);
  assert(isBusy() && "no reply is due");
  Clock::time_point last = Clock::now();
  while (true) {
    SmallVector<unsigned> busy;
    SmallVector<pollfd> watched;
    for (auto [index, worker] : llvm::enumerate(workers)) {
      if (!worker || !worker->timeLeft)
        continue;
      busy.push_back(index);
      watched.push_back({worker->messages.descriptor, POLLIN, 0});
      watched.push_back({worker->errors.descriptor, POLLIN, 0});
    }
    poll(watched.data(), watched.size(), tick.count());
    // A longer wait means that the sweep was suspended, which is no hang.
    Clock::time_point now = Clock::now();
    Seconds elapsed =
        std::min<Seconds>(now - std::exchange(last, now), 2 * tick);
    for (unsigned index : busy)
      *workers[index]->timeLeft -= elapsed;
    for (unsigned index : busy)
      if (std::optional<Reply> reply = collect(index))
        return std::move(*reply);
  }
}

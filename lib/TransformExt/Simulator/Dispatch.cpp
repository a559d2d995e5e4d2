//===- Dispatch.cpp - One launch of a kernel ------------------------------===//

#include "Dispatch.h"

#include "Events.h"
#include "Races.h"
#include "Turns.h"

#include "TransformExt/Support/Chip.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::sim;

using Sizes = Launch::Sizes;

/// The most private memory that LLVM gives a work-item.
static constexpr uint64_t maxPrivateBytes = 128 * 1024;

static int64_t getVolume(const Sizes &sizes) {
  return sizes[0] * sizes[1] * sizes[2];
}

static Sizes getPosition(int64_t linear, const Sizes &sizes) {
  return {linear % sizes[0], linear / sizes[0] % sizes[1],
          linear / sizes[0] / sizes[1]};
}

static StringRef getVerb(AccessKind kind) {
  if (kind == AccessKind::Atomic)
    return "atomically accesses";
  return kind == AccessKind::Read ? "reads" : "writes";
}

namespace {
/// One execution of an op: its site and its iteration.
using Instance = std::pair<Site, uint64_t>;

struct Gather {
  Site site;
  uint64_t destination;
  int64_t bytes;
};

struct WorkItem {
  /// Where it waits. Absent once it has returned.
  std::optional<Instance> barrier;
  /// Oldest first.
  std::vector<Gather> gathersInFlight;
};

class Dispatch {
public:
  Dispatch(const Launch &launch, const Chip &chip, ArrayRef<Location> sites)
      : launch(launch), chip(chip), sites(sites), memory(launch.buffers),
        workItems(getVolume(launch.block)),
        turns(workItems.size(), [this] { runWorkItem(); }) {}

  void runWorkgroup();
  uint64_t handle(Event event, Site site, uint64_t a, uint64_t b, uint64_t c,
                  uint64_t d);

  bool hasFailed = false;

private:
  void runWorkItem();
  void runRound();
  void startTurn();
  void checkConvergence();
  char *access(const Access &what, uint64_t address, int64_t bytes,
               int64_t alignment = 1, const char *value = nullptr);
  void write(Site site, uint64_t address, int64_t bytes, int64_t alignment,
             const char *value);
  void gather(Site site, uint64_t source, uint64_t base, int64_t bytes);
  void waitAtBarrier(Instance barrier);

  WorkItem &getSelf() { return workItems[turns.getCurrent()]; }
  int64_t getLane() const { return turns.getCurrent() % chip.waveSize; }
  std::string describe(Turn turn) const;
  InFlightDiagnostic fail(Site site, StringRef kind, Turn turn);

  const Launch &launch;
  const Chip &chip;
  ArrayRef<Location> sites;
  Memory memory;
  Clock clock;
  /// The first turn of each workgroup so far.
  std::vector<Turn> workgroupStarts;
  /// What the first active lane of the running wave had.
  DenseMap<Instance, uint64_t> firstLaneValues;
  std::vector<WorkItem> workItems;
  Turns turns;
};
} // namespace

static thread_local Dispatch *running;

std::string Dispatch::describe(Turn turn) const {
  Sizes item = getPosition((turn - 1) % workItems.size(), launch.block);
  Sizes group = getPosition(llvm::upper_bound(workgroupStarts, turn) -
                                workgroupStarts.begin() - 1,
                            launch.grid);
  return llvm::formatv("work-item ({0}) of workgroup ({1})",
                       llvm::iterator_range(item), llvm::iterator_range(group));
}

InFlightDiagnostic Dispatch::fail(Site site, StringRef kind, Turn turn) {
  hasFailed = true;
  return emitError(sites[site]) << kind << ": " << describe(turn) << " ";
}

char *Dispatch::access(const Access &what, uint64_t address, int64_t bytes,
                       int64_t alignment, const char *value) {
  std::optional<Fault> fault;
  if (char *data =
          memory.resolve(what, clock, address, bytes, alignment, value, fault);
      !fault)
    return data;
  InFlightDiagnostic error = fail(what.site, fault->kind, clock.now);
  error << getVerb(what.kind) << " " << fault->description;
  if (std::optional<Access> other = fault->race)
    error.attachNote(sites[other->site])
        << describe(other->turn) << " " << getVerb(other->kind)
        << " there too, and no barrier orders the two";
  return nullptr;
}

void Dispatch::write(Site site, uint64_t address, int64_t bytes,
                     int64_t alignment, const char *value) {
  if (char *data = access({AccessKind::Write, site, clock.now}, address, bytes,
                          alignment, value))
    std::memcpy(data, value, bytes);
}

void Dispatch::gather(Site site, uint64_t source, uint64_t base,
                      int64_t bytes) {
  const char *data = access({AccessKind::Read, site, clock.now}, source, bytes);
  if (!data)
    return;
  // Each lane fills 4 or 16 bytes, padded with zeros.
  SmallVector<char, 16> padded(data, data + bytes);
  padded.resize(bytes <= 4 ? 4 : 16);
  bytes = padded.size();
  uint64_t destination = base + getLane() * bytes;
  write(site, destination, bytes, /*alignment=*/4, padded.data());
  getSelf().gathersInFlight.push_back({site, destination, bytes});
}

void Dispatch::waitAtBarrier(Instance barrier) {
  // A gather that nothing waited for may land after the barrier.
  Turn nextTurn = clock.now + workItems.size();
  for (auto [site, destination, bytes] : getSelf().gathersInFlight)
    if (!access({AccessKind::Write, site, nextTurn}, destination, bytes))
      return;
  getSelf().barrier = barrier;
  turns.pause();
  startTurn();
}

uint64_t Dispatch::handle(Event event, Site site, uint64_t a, uint64_t b,
                          uint64_t c, uint64_t d) {
  switch (event) {
  case Event::WorkItemId:
    return getPosition(turns.getCurrent(), launch.block)[a];
  case Event::WorkgroupId:
    return getPosition(workgroupStarts.size() - 1, launch.grid)[a];
  case Event::WorkgroupSize:
    return launch.block[a];
  case Event::GridSize:
    return launch.grid[a];
  case Event::LaneId:
    return getLane();
  case Event::Read:
  case Event::Atomic: {
    auto kind = event == Event::Read ? AccessKind::Read : AccessKind::Atomic;
    return reinterpret_cast<uintptr_t>(
        access({kind, site, clock.now}, a, b, c));
  }
  case Event::Write:
    write(site, a, b, c, llvm::bit_cast<const char *>(d));
    break;
  case Event::Gather:
    gather(site, a, b, c);
    break;
  case Event::Wait:
    if (auto &gathers = getSelf().gathersInFlight; gathers.size() > a)
      gathers.erase(gathers.begin(), gathers.end() - a);
    break;
  case Event::Barrier:
    waitAtBarrier({site, a});
    break;
  case Event::FirstLane:
    // Lanes run in order, so the first to ask is the first active one.
    return firstLaneValues.try_emplace({site, a}, b).first->second;
  case Event::Allocate:
    if (a <= maxPrivateBytes)
      return memory.allocate(turns.getCurrent(), site, a);
    fail(site, "stack overflow", clock.now) << "allocates " << a << " bytes";
    break;
  case Event::MakeFatBuffer:
    return memory.makeFatBuffer(a, b);
  case Event::Divide:
    if (a)
      fail(site, "trap", clock.now) << "divides by zero";
    break;
  case Event::Trap:
    fail(site, "trap", clock.now) << "stops the kernel";
    break;
  }
  return 0;
}

uint64_t sim::handleEvent(Event event, uint64_t site, uint64_t a, uint64_t b,
                          uint64_t c, uint64_t d) {
  uint64_t result = running->handle(event, site, a, b, c, d);
  if (running->hasFailed)
    abandon();
  return result;
}

void Dispatch::startTurn() {
  ++clock.now;
  if (getLane() == 0)
    firstLaneValues.clear();
}

void Dispatch::runWorkItem() {
  running = this;
  startTurn();
  if (!hasFailed)
    runAbandonable(launch.kernel);
  getSelf() = {};
}

void Dispatch::runRound() {
  clock.lastBarrier = clock.now + 1;
  turns.runRound();
}

/// Fails unless all work-items have returned, or all wait at the same barrier.
void Dispatch::checkConvergence() {
  auto first = llvm::find_if(workItems, [](auto &w) { return w.barrier; });
  if (first == workItems.end())
    return;
  auto other = llvm::find_if(
      workItems, [&](auto &w) { return w.barrier != first->barrier; });
  if (other == workItems.end())
    return;
  auto getTurn = [&](auto w) {
    return clock.lastBarrier + (w - workItems.begin());
  };
  InFlightDiagnostic error =
      fail(first->barrier->first, "divergent barrier", getTurn(first));
  error << "waits here, but " << describe(getTurn(other));
  if (!other->barrier)
    error << " has returned";
  else if (other->barrier->first == first->barrier->first)
    error << " is in another iteration";
  else
    error.append(" waits elsewhere").attachNote(sites[other->barrier->first])
        << "the other barrier";
}

void Dispatch::runWorkgroup() {
  memory.startWorkgroup();
  clock.workgroupStart = workgroupStarts.emplace_back(clock.now + 1);
  // After a fault, one more round lets those that wait leave the kernel.
  do {
    runRound();
    if (!hasFailed)
      checkConvergence();
  } while (llvm::any_of(workItems, [](auto &w) { return w.barrier; }));
}

LogicalResult sim::dispatch(const Launch &launch, const Chip &chip,
                            ArrayRef<Location> sites) {
  auto fits = [](const Sizes &sizes, int64_t limit) {
    int64_t volume = 1;
    return llvm::all_of(sizes, [&](int64_t size) {
      return size >= 0 && size <= limit && (volume *= size) <= limit;
    });
  };
  if (!fits(launch.block, chip.maxWorkgroupSize) || !getVolume(launch.block))
    return emitError(launch.loc) << "a workgroup must have 1 to "
                                 << chip.maxWorkgroupSize << " work-items";
  if (!fits(launch.grid, INT32_MAX / getVolume(launch.block)))
    return emitError(launch.loc)
           << "a grid must have 0 to " << INT32_MAX << " work-items";

  Dispatch state(launch, chip, sites);
  for (int64_t left = getVolume(launch.grid); left && !state.hasFailed; --left)
    state.runWorkgroup();
  return failure(state.hasFailed);
}

//===- Events.h - What a kernel asks of the simulator -----------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_SIMULATOR_EVENTS_H
#define LIB_TRANSFORMEXT_SIMULATOR_EVENTS_H

#include <cstdint>

namespace mlir::transform_ext::sim {

/// The position of an op in the table of the kernels' locations.
using Site = uint32_t;

/// The operands of each event are in brackets. An `iteration` tells apart the
/// executions of an op, and is the same for lanes that execute it together.
enum class Event : uint64_t {
  /// [dimension]
  WorkItemId,
  WorkgroupId,
  WorkgroupSize,
  GridSize,
  LaneId,
  /// [address, bytes, alignment] Returns the host's address.
  Read,
  Atomic,
  /// [address, bytes, alignment, the host's address of the value]
  Write,
  /// [source, the wave's destination, bytes]
  Gather,
  /// [count] Waits until at most `count` gathers are in flight.
  Wait,
  /// [iteration]
  Barrier,
  /// [iteration, value] Returns the value of the first active lane.
  FirstLane,
  /// [bytes] Returns the address of private memory.
  Allocate,
  /// [address, bytes] Returns the address of a fat raw buffer.
  MakeFatBuffer,
  /// [whether the divisor is zero]
  Divide,
  Trap,
};

/// Serves an event of the work-item on this thread. After a fault it abandons
/// the kernel.
uint64_t handleEvent(Event event, uint64_t site, uint64_t a, uint64_t b,
                     uint64_t c, uint64_t d);

/// A kernel's address holds the number of a buffer above an offset, so that no
/// index, however wrong, reaches another buffer.
struct Address {
  static constexpr unsigned offsetBits = 44;
  static constexpr int64_t origin = int64_t(1) << (offsetBits - 1);

  static Address decode(uint64_t bits) {
    return {(bits >> offsetBits) - 1,
            static_cast<int64_t>(bits % (2 * origin)) - origin};
  }
  uint64_t encode() const {
    return ((buffer + 1) << offsetBits) + origin + offset;
  }

  uint64_t buffer;
  int64_t offset = 0;
};

} // namespace mlir::transform_ext::sim

#endif // LIB_TRANSFORMEXT_SIMULATOR_EVENTS_H

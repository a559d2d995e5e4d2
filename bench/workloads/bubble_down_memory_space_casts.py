"""A buffer in workgroup memory, used in the default space."""

from . import Workload, _casts

WORKLOAD = Workload(
    stock_pipeline="bubble-down-memory-space-casts",
    stock_patterns='"transform.stock.bubble_down"() : () -> ()',
    candidates=_casts.ACCESSES,
    inputs=_casts.inputs(
        cast="memref.memory_space_cast",
        source="memref<64x64xf32, 3>",
        general="memref<64x64xf32>",
        tile="memref<8x8xf32, strided<[64, 1], offset: ?>>",
    ),
)

"""A buffer of static shape, used as a dynamic one."""

from . import Workload, _casts

WORKLOAD = Workload(
    # Stock MLIR folds these casts only as part of canonicalization.
    stock_pipeline="canonicalize",
    stock_patterns="transform.apply_patterns.canonicalization",
    candidates=_casts.ACCESSES,
    inputs=_casts.inputs(
        cast="memref.cast",
        source="memref<64x64xf32>",
        general="memref<?x?xf32>",
        tile="memref<8x8xf32, strided<[?, 1], offset: ?>>",
    ),
)

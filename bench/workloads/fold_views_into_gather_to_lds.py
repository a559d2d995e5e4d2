"""Gathers whose source and destination are each one view.

Stock MLIR folds one view a run, so both sides finish the job on these.
"""

from collections.abc import Iterable

from . import Workload

GLOBAL = "memref<1024x1024xf16>"
TILE = "memref<64x32xf16, strided<[1024, 1], offset: ?>>"
PANELS = "memref<1024x32x32xf16>"
LINE = "memref<1048576xf16>"
LDS = "memref<128x64xf16, 3>"
LDS_TILE = "memref<64x32xf16, strided<[64, 1], offset: ?>, 3>"
LDS_ROWS = "memref<2x64x64xf16, 3>"
LDS_LINE = "memref<8192xf16, 3>"

GATHERS_A_FUNCTION = 10


def gather(n: int) -> str:
    """Returns a gather with views and indices that no other has."""
    if n % 4 == 2:
        source, source_type, source_index = (
            f"expand_shape %a [[0], [1, 2]] output_shape [1024, 32, 32] : {GLOBAL} into",
            PANELS,
            f"%row, %p{n}, %lane",
        )
        lds, lds_type, lds_index = (
            f"expand_shape %lds [[0, 1], [2]] output_shape [2, 64, 64] : {LDS} into",
            LDS_ROWS,
            f"%k, %p{n}, %row",
        )
    elif n % 4 == 3:
        source, source_type, source_index = (
            f"collapse_shape %a [[0, 1]] : {GLOBAL} into",
            LINE,
            f"%p{n}",
        )
        lds, lds_type, lds_index = (
            f"collapse_shape %lds [[0, 1]] : {LDS} into",
            LDS_LINE,
            f"%p{n}",
        )
    else:
        source, source_type, source_index = (
            f"subview %a[%row, %k] [64, 32] [1, 1] : {GLOBAL} to",
            TILE,
            f"%p{n}, %lane",
        )
        lds, lds_type, lds_index = (
            f"subview %lds[%k, {n % 32}] [64, 32] [1, 1] : {LDS} to",
            LDS_TILE,
            f"%p{n}, %row",
        )
    return f"""    %p{n} = memref.load %table[%lane] : memref<64xindex>
    %s{n} = memref.{source} {source_type}
    %d{n} = memref.{lds} {lds_type}
    amdgpu.gather_to_lds %s{n}[{source_index}], %d{n}[{lds_index}]
        : vector<2xf16>, {source_type}, {lds_type}
"""


def function(name: str, numbers: Iterable[int]) -> str:
    return f"""func.func @{name}(%a: {GLOBAL}, %lds: {LDS}, %table: memref<64xindex>,
    %row: index, %lane: index, %size: index) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %size step %c1 {{
{"".join(map(gather, numbers))}  }}
  return
}}
"""


def many_functions(accesses: int) -> str:
    return "".join(
        function(f"f{first}", range(first, first + GATHERS_A_FUNCTION))
        for first in range(0, accesses, GATHERS_A_FUNCTION)
    )


def one_function(accesses: int) -> str:
    return function("f", range(accesses))


WORKLOAD = Workload(
    stock_pipeline="func.func(amdgpu-fold-memrefs-ops)",
    stock_patterns=None,
    candidates=["amdgpu.gather_to_lds"],
    inputs={"many functions": many_functions, "one function": one_function},
)

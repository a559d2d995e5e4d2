"""Gathers whose source and destination are each one view.

Stock MLIR folds one view a run, so both sides finish the job on these. For a
reshape it does much less: it simplifies and shares nothing, and leaves the view.
"""

from collections.abc import Callable, Iterable, Sequence

from . import Workload

GLOBAL = "memref<1024x1024xf16>"
LDS = "memref<128x64xf16, 3>"
GATHERS_A_FUNCTION = 10

# A view's op, its type, and the indices into it.
Access = tuple[str, str, str]
Views = Callable[[int], tuple[Access, Access]]


def subviews(n: int) -> tuple[Access, Access]:
    return (
        f"subview %a[%row, %k] [64, 32] [1, 1] : {GLOBAL} to",
        "memref<64x32xf16, strided<[1024, 1], offset: ?>>",
        f"%p{n}, %lane",
    ), (
        f"subview %lds[%k, {n % 32}] [64, 32] [1, 1] : {LDS} to",
        "memref<64x32xf16, strided<[64, 1], offset: ?>, 3>",
        f"%p{n}, %row",
    )


def expansions(n: int) -> tuple[Access, Access]:
    return (
        f"expand_shape %a [[0], [1, 2]] output_shape [1024, 32, 32] : {GLOBAL} into",
        "memref<1024x32x32xf16>",
        f"%row, %p{n}, %lane",
    ), (
        f"expand_shape %lds [[0, 1], [2]] output_shape [2, 64, 64] : {LDS} into",
        "memref<2x64x64xf16, 3>",
        f"%k, %p{n}, %row",
    )


def collapses(n: int) -> tuple[Access, Access]:
    return (
        (
            f"collapse_shape %a [[0, 1]] : {GLOBAL} into",
            "memref<1048576xf16>",
            f"%p{n}",
        ),
        (f"collapse_shape %lds [[0, 1]] : {LDS} into", "memref<8192xf16, 3>", f"%p{n}"),
    )


MIXED: Sequence[Views] = [subviews, subviews, expansions, collapses]


def gather(n: int, kinds: Sequence[Views]) -> str:
    """Returns a gather with views and an index that no other has."""
    (source, source_type, read), (lds, lds_type, write) = kinds[n % len(kinds)](n)
    return f"""    %p{n} = memref.load %table[%lane] : memref<64xindex>
    %s{n} = memref.{source} {source_type}
    %d{n} = memref.{lds} {lds_type}
    amdgpu.gather_to_lds %s{n}[{read}], %d{n}[{write}]
        : vector<2xf16>, {source_type}, {lds_type}
"""


def function(name: str, numbers: Iterable[int], kinds: Sequence[Views]) -> str:
    return f"""func.func @{name}(%a: {GLOBAL}, %lds: {LDS}, %table: memref<64xindex>,
    %row: index, %lane: index, %size: index) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %size step %c1 {{
{"".join(gather(n, kinds) for n in numbers)}  }}
  return
}}
"""


def many_functions(accesses: int) -> str:
    return "".join(
        function(f"f{first}", range(first, first + GATHERS_A_FUNCTION), MIXED)
        for first in range(0, accesses, GATHERS_A_FUNCTION)
    )


def one_function(kinds: Sequence[Views]) -> Callable[[int], str]:
    return lambda accesses: function("f", range(accesses), kinds)


WORKLOAD = Workload(
    stock_pipeline="func.func(amdgpu-fold-memrefs-ops)",
    stock_patterns='"transform.stock.fold_views"() : () -> ()',
    candidates=["amdgpu.gather_to_lds"],
    inputs={
        "many functions": many_functions,
        "one function": one_function(MIXED),
        "subviews alone": one_function([subviews]),
        "reshapes alone": one_function([expansions, collapses]),
    },
)

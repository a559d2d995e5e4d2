"""Chains far longer than the stack is deep fold to the right address."""

# RUN: env PYTHONPATH=%S/Inputs:%root/test/transform/support %python %s

import harness
from evaluate import evaluate
from views import Memref, Number

LENGTH = 2000
LINE = "memref<?xi32, strided<[1], offset: ?>>"
MATRIX = "memref<?x?xi32, strided<[?, 1], offset: ?>>"
LOOSE = "memref<?xi32, strided<[?], offset: ?>>"


def fold(body, inputs):
    """Returns the folded function, and the memrefs and indices of its gathers."""
    arguments = "".join(f', %{name}: index loc("{name}")' for name in inputs)
    folded = harness.opt(
        f"""func.func @f(%v0: {LINE} loc("G"), %L: memref<i32, 3> loc("L"){arguments}) {{
{body}
  return
}}""",
        "--ext-fold-views-into-gather-to-lds=require-all",
        "--mlir-print-local-scope",
        "--mlir-print-debuginfo",
    )
    assert "memref." not in folded
    root = Memref([Number(12)], [Number(1)], Number(0), "0")
    lds = Memref([], [], Number(0), "3")
    return folded, evaluate(folded, {"G": root, "L": lds, **inputs})


def address(body, inputs):
    """Folds a gather from the last view of `body`; returns its address."""
    gather = f"amdgpu.gather_to_lds %v{LENGTH}[%i], %L[] : i32, {LINE}, memref<i32, 3>"
    _, ((_, index), _) = fold(f"{body}\n{gather}", inputs)
    return index


# Every view has an offset of its own, so the index has thousands of terms.
offsets = {f"o{n}": n for n in range(LENGTH)}
subviews = "\n".join(
    f"%v{n + 1} = memref.subview %v{n}[%o{n}] [%i] [1] : {LINE} to {LINE}"
    for n in range(LENGTH)
)
assert address(subviews, {"i": 5, **offsets}) == 5 + sum(offsets.values())

# Every link divides the index by %d and multiplies it by %c, so none cancels.
reshapes = "\n".join(
    f"""%e{n} = memref.expand_shape %v{n} [[0, 1]] output_shape [%r, %c]
        : {LINE} into {MATRIX}
    %s{n} = memref.subview %e{n}[0, %o] [%r, %d] [1, 1] : {MATRIX} to {MATRIX}
    %f{n} = memref.collapse_shape %s{n} [[0, 1]] : {MATRIX} into {LOOSE}
    %v{n + 1} = memref.cast %f{n} : {LOOSE} to {LINE}"""
    for n in range(LENGTH)
)
assert address(reshapes, {"i": 5, "r": 3, "c": 4, "d": 4, "o": 1}) == 5 + LENGTH

# With a gather on every link, each link costs a few ops, not a few for each
# link under it.
strided = "\n".join(
    f"""%v{n + 1} = memref.subview %v{n}[%o] [%i] [%s] : {LOOSE if n else LINE} to {LOOSE}
    amdgpu.gather_to_lds %v{n + 1}[%i], %L[] : i32, {LOOSE}, memref<i32, 3>"""
    for n in range(LENGTH)
)
folded, accesses = fold(strided, {"i": 5, "o": 3, "s": -1})
assert [index for _, index in accesses[::2]] == [-2, 5] * (LENGTH // 2)
assert folded.count(" = ") < 8 * LENGTH

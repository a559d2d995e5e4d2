"""Chains far longer than the stack is deep fold to the right address."""

# RUN: env PYTHONPATH=%S/Inputs:%root/test/transform/support %python %s

import harness
from evaluate import evaluate
from views import Memref, Number

LENGTH = 2000
LINE = "memref<?xi32, strided<[1], offset: ?>>"
MATRIX = "memref<?x?xi32, strided<[?, 1], offset: ?>>"
LOOSE = "memref<?xi32, strided<[?], offset: ?>>"


def address(body, inputs):
    """Folds a gather from the last view of `body`; returns its address."""
    arguments = "".join(f', %{name}: index loc("{name}")' for name in inputs)
    folded = harness.opt(
        f"""func.func @f(%v0: {LINE} loc("G"), %L: memref<i32, 3> loc("L"){arguments}) {{
{body}
  amdgpu.gather_to_lds %v{LENGTH}[%i], %L[] : i32, {LINE}, memref<i32, 3>
  return
}}""",
        "--ext-fold-views-into-gather-to-lds=require-all",
        "--mlir-print-local-scope",
        "--mlir-print-debuginfo",
    )
    assert "memref." not in folded
    root = Memref([Number(12)], [Number(1)], Number(0), "0")
    lds = Memref([], [], Number(0), "3")
    (_, index), _ = evaluate(folded, {"G": root, "L": lds, **inputs})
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

# RUN: %python %s %examples/amdgpu
"""Follows each load into LDS through the matmul's machine code.

On every path it must be waited for before a barrier, which the simulator cannot
see. With double buffering it must not be waited for before the reads of LDS.
"""

import pathlib
import re
import sys

import harness

examples = pathlib.Path(sys.argv[1])


def compile_matmul(shape, chip, double_buffer):
    m, n, k = shape
    a, b, c = f"tensor<{m}x{k}xf16>", f"tensor<{k}x{n}xf16>", f"tensor<{m}x{n}xf32>"
    listing = harness.opt(
        f"""func.func @matmul(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
          %sum = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
          return %sum : {c}
        }}""",
        "--transform-preload-library=transform-library-paths="
        f"{examples}/matmul.schedule.mlir",
        "--transform-interpreter",
        f"--set=chip={chip}",
        f"--set=double_buffer={double_buffer}",
        f"--ext-lower-to-amdgpu=chip={chip} format=isa",
        "-o=/dev/null",
    )
    return [line.split(";")[0].strip() for line in listing.splitlines()]


def run_until_wait(code, start):
    """Returns the instructions that may run from `start` until a vmcnt(0)."""
    reached, pending = set(), [start]
    while pending:
        i = pending.pop()
        if i in reached or "vmcnt(0)" in code[i] or code[i] == "s_endpgm":
            continue
        reached.add(i)
        if re.match("s_c?branch", code[i]):
            pending.append(code.index(code[i].split()[-1] + ":"))
        if not code[i].startswith("s_branch"):
            pending.append(i + 1)
    return [code[i] for i in reached]


EVEN, ODD, RAGGED = (1024, 1024, 1024), (1024, 1024, 992), (1000, 1000, 1000)
for shape, chip, double_buffer in [
    (EVEN, "gfx950", 0),
    (EVEN, "gfx950", 1),
    (ODD, "gfx950", 1),
    (RAGGED, "gfx950", 1),
    (EVEN, "gfx942", 1),
    (ODD, "gfx90a", 1),
]:
    print(shape, chip, double_buffer)
    code = compile_matmul(shape, chip, double_buffer)
    loads = [i for i, line in enumerate(code) if re.match("global_load.*lds", line)]
    shadows = [run_until_wait(code, load) for load in loads]
    assert loads and not any("s_barrier" in shadow for shadow in shadows)

    # A third of a double-buffered kernel's loads are those before the loop.
    overlapped = sum(any("ds_read" in line for line in shadow) for shadow in shadows)
    assert overlapped == double_buffer * len(loads) * 2 // 3, (overlapped, len(loads))

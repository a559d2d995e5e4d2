# RUN: %python %s
"""The simulator catches each removed barrier and each wrong LDS index."""

import re

import harness
import schedules

# Five steps along K reuse each buffer, even with double buffering.
PAYLOAD = schedules.matmul(32, 32, 160)
# The first index of the last memref of an op on LDS.
LDS_INDEX = re.compile(r"(.*\[)(%[\w#]+)(.*address_space<workgroup>.*)")


def removed_barriers(lines):
    for at, line in enumerate(lines):
        if line.strip() in ("gpu.barrier", "amdgpu.lds_barrier"):
            yield at, ""


def wrong_indices(lines):
    """Flips the low bit of a row, so that most accesses stay in range."""
    for at, line in enumerate(lines):
        if found := LDS_INDEX.fullmatch(line):
            before, index, after = found.groups()
            flip = "%bit = arith.constant 1 : index\n"
            flip += f"%wrong = arith.xori {index}, %bit : index\n"
            yield at, f"{flip}{before}%wrong{after}"


def expect_caught(settings, mutate, errors):
    settings = {"chip": "gfx950", "BM": 32, "BN": 32} | settings
    lines = schedules.apply("matmul", PAYLOAD, settings).split("\n")
    assert schedules.simulate("\n".join(lines), PAYLOAD, "gfx950") is None
    mutations = list(mutate(lines))
    assert len(mutations) >= 2
    for at, line in mutations:
        mutant = "\n".join([*lines[:at], line, *lines[at + 1 :]])
        error = schedules.simulate(mutant, PAYLOAD, "gfx950")
        if not re.search(f"error: ({errors})", error or ""):
            harness.fail(f"{settings}: changing line {at + 1} gave: {error}", mutant)


for copy in ["gather", "registers"]:
    for double in [0, 1]:
        settings = {"copy": copy, "double_buffer": double}
        expect_caught(settings, removed_barriers, "data race|unwritten LDS")
    expect_caught(
        {"copy": copy}, wrong_indices, "wrong result|unwritten LDS|out-of-range"
    )

"""Folding must not lengthen the loop of a kernel that loads into LDS."""

# RUN: %python %s

import pathlib
import re

import harness


def count_loop_instructions(payload):
    listing = harness.opt(payload, "--ext-lower-to-amdgpu=chip=gfx942 format=isa")
    loop = re.search(r"Inner Loop Header.*?s_cbranch\w+", listing, re.DOTALL)[0]
    assert "global_load_lds_dword" in loop, loop
    return len(re.findall(r"^\s+(?:s|v|ds|global)_", loop, re.MULTILINE))


def check(name):
    """Returns the length of the loop of the folded kernel."""
    original = (pathlib.Path(__file__).parent / "Inputs" / name).read_text()
    folded = harness.opt(original, "--ext-fold-views-into-gather-to-lds=require-all")
    assert "subview" not in folded and "collapse_shape" not in folded, folded
    before, after = map(count_loop_instructions, (original, folded))
    print(f"{name}: the loop went from {before} instructions to {after}")
    assert after <= before
    return after


assert check("matmul.mlir") <= 86
check("flat-rows.mlir")

"""Folding must not lengthen the K loop of a matmul that loads into LDS."""

# RUN: %python %s %S/Inputs/matmul.mlir

import pathlib
import re
import sys

import harness


def count_loop_instructions(payload):
    lowered = harness.opt(payload, "--ext-lower-to-amdgpu=chip=gfx942 format=isa")
    loop = re.search(r"Inner Loop Header.*?s_cbranch\w+", lowered, re.DOTALL)[0]
    assert loop.count("global_load_lds_dword") == 8 and "v_mfma" in loop, loop
    return len(re.findall(r"^\s+(?:s|v|ds|global)_", loop, re.MULTILINE))


original = pathlib.Path(sys.argv[1]).read_text()
folded = harness.opt(original, "--ext-fold-views-into-gather-to-lds=require-all")
assert "subview" not in folded and "collapse_shape" not in folded, folded

before, after = map(count_loop_instructions, (original, folded))
assert after <= min(before, 86), f"the K loop went from {before} to {after}"

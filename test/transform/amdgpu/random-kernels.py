# RUN: %python %s
"""Simulates random kernels after the three LDS steps, against their twins.

The simulator also fails on a race, an access out of range, a divergent barrier
and a gather that the hardware would get wrong.
"""

import collections
import random
import tempfile

import harness
from tile_programs import Program

PROGRAMS = 10
PLACE = 'transform.ext.place_lds %root chip = "{chip}" {{require_all}}'
PLACE += " : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>)\n"
TYPES = " : (!transform.any_op) -> !transform.any_op\n"
DOUBLE = 'transform.ext.double_buffer_lds %root chip = "{chip}"' + TYPES
LOWER = 'transform.ext.lower_lds_copies %root chip = "{chip}" via = "{via}"' + TYPES
ORDERS = [PLACE + DOUBLE + LOWER, DOUBLE + PLACE + LOWER, PLACE + LOWER]
SETTINGS = [("gfx950", "gather"), ("gfx950", "registers"), ("gfx942", "gather")]

seeds = harness.seeds(quick=3, long=300)
seen = collections.Counter()
for seed in seeds:
    rng = random.Random(seed)
    programs = [Program(rng, f"f{i}") for i in range(PROGRAMS)]
    chip, via = SETTINGS[(seed + seed // 3) % 3]
    script = ORDERS[seed % 3].format(chip=chip, via=via)
    payload = "".join(program.kernel() for program in programs)
    payload = f"module attributes {{gpu.container_module}} {{ {payload} }}"

    result = harness.apply(payload, script)
    divergent = sum(program.count_divergent_copies() for program in programs)
    if result.count(".copy ") != divergent:
        harness.fail(f"seed {seed}: {divergent} copies should have stayed", result)
    if harness.apply(result, script) != result:
        harness.fail(f"seed {seed}: a second run changed the payload", result)
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as reference:
        reference.write("".join(program.reference() for program in programs))
        reference.flush()
        command = ["transform-sim", f"--chip={chip}", f"--compare={reference.name}"]
        matches = harness.run([*command, f"--seed={seed}"], result).count("match")
    assert matches == PROGRAMS

    # Only a double-buffered loop asks whether another iteration follows.
    for mark in ["gather_to_lds", "vector.store", "cmpi ugt"]:
        seen[mark] += result.count(mark)

print(dict(seen))
assert len(seeds) == 1 or all(seen.values())

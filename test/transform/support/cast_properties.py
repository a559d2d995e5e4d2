"""What both ops that remove casts must do to random programs."""

import itertools
import re

import harness
from cast_programs import MIXED, Program, possible_sources

BATCH = 30


def check(op, of_spaces, is_spelling_of, quick):
    """`is_spelling_of(fact, type)` says whether an access has the type of `fact`."""
    script = f"%r = transform.ext.{op} %root : (!transform.any_op) -> !transform.any_op"
    seeds, checked = iter(harness.seeds(quick, 1500)), 0
    while programs := [Program(seed) for seed in itertools.islice(seeds, BATCH)]:
        calls = "".join(f"call @{p.entry.name}() : () -> ()\n" for p in programs)
        before = "\n".join(program.text() for program in programs)
        before += f"\nfunc.func @main() {{\n{calls}return\n}}\n"
        after = harness.apply(before, script)
        if harness.apply(after, script) != after:
            harness.fail("a second run changed the program", before)
        if harness.execute(after) != harness.execute(before):
            harness.fail("the output changed", before)

        types = {}
        for tag, spelling in re.findall(r"\{tag = (\d+) : i64\} : (.*)", after):
            types.setdefault(int(tag), []).append(spelling)
        for program in programs:
            for tag, facts in possible_sources(program, of_spaces).items():
                for fact in facts - {MIXED}:
                    checked += 1
                    if not any(is_spelling_of(fact, t) for t in types[tag]):
                        harness.fail(f"access {tag} lacks {fact}: {types[tag]}", before)
    assert checked > 0
    print(f"{checked} accesses have the type of their one source")

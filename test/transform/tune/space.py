# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""The space of a random script is what trying every value would reach."""

import itertools
import pathlib
import random

from harness import script, seeds
from sweeps import refuses, run

SIZES = {"a": 2, "b": 3, "c": 2, "d": 1, "e": 3, "f": 2}


def knob(name, size):
    return (
        f'transform.tune.knob<"{name}"> options = {list(range(size))}'
        " -> !transform.any_param\n"
    )


def alternatives(name, regions):
    regions = ", ".join(f"{{\n{region}transform.yield\n}}" for region in regions)
    return f'transform.tune.alternatives<"{name}"> {regions}\n'


def generate(rng, depth):
    """Returns pairs of a name and its regions, of which a knob has none."""
    return [
        (name, [generate(rng, depth - 1) for _ in range(SIZES[name] * nests)])
        for name in rng.choices(list(SIZES), k=rng.randint(0, 3))
        for nests in [depth > 0 and rng.random() < 0.6]
    ]


def render(body):
    return "".join(
        alternatives(name, map(render, regions)) if regions else knob(name, SIZES[name])
        for name, regions in body
    )


def reached(body, values):
    for name, regions in body:
        yield f"{name}={values[name]}"
        if regions:
            yield from reached(regions[values[name]], values)


def listing(text, *flags):
    """Returns the stated size of the space, and the listed candidates."""
    pathlib.Path("script.mlir").write_text(script(text))
    command = ["transform-tune", "--script=script.mlir", "--list", *flags]
    lines = run(command, timeout=120).stdout.splitlines()
    size = next(line for line in lines if " candidate" in line)
    return size.rpartition(" ")[0], [line[2:] for line in lines if line[:2] == "  "]


for seed in seeds(quick=8, long=300):
    body = generate(random.Random(seed), 3)
    expected = {
        " ".join(sorted(set(reached(body, dict(zip(SIZES, values, strict=True))))))
        for values in itertools.product(*map(range, SIZES.values()))
    }
    size, everything = listing(render(body))
    assert sorted(everything) == sorted(expected) and size == str(len(expected)), seed
    limit = max(1, len(expected) - 1)
    _, sample = listing(render(body), f"--limit={limit}", f"--seed={seed}")
    assert len(sample) == limit, seed
    assert sample == [c for c in everything if c in sample], seed

# A seed fixes a sample, which a larger limit extends.
million = "".join(knob(f"k{i}", 10) for i in range(6))
size, sample = listing(million, "--limit=20", "--seed=5")
assert size == "1000000" and len(set(sample)) == 20
assert sample == listing(million, "--limit=20", "--seed=5")[1]
assert sample != listing(million, "--limit=20", "--seed=6")[1]
assert set(sample) < set(listing(million, "--limit=30", "--seed=5")[1])
assert len(listing(knob("k", 3), "--limit=1000000")[1]) == 3

# A large space is refused before anything is written.
assert listing(million) == ("1000000", [])
message = "1000000 candidates, and a sweep takes at most 100000; sample it with --limit"
refuses(message, "out", script="script.mlir")
refuses("--limit can be at most 100000", "out", "--limit=100001", script="script.mlir")
assert not pathlib.Path("out").exists()

# Spaces past 64 bits, and spaces that hide behind many selections, can be sampled.
huge = "".join(knob(f"k{i}", 10) for i in range(30))
size, sample = listing(huge, "--limit=5")
assert size == "more than 100000" and len(set(sample)) == 5
lopsided = knob("k", 1000)
for level in range(60):
    lopsided = alternatives(f"a{level}", ["", lopsided])
size, sample = listing(lopsided, "--limit=500")
assert size == "1060" and len(set(sample)) == 500

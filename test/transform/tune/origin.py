# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""A folder's results are reused for the same sweep, and safe from any other."""

import pathlib

from sweeps import INPUTS, outputs, progress, ranking, records, refuses, tune


def edit(name, old, new):
    pathlib.Path(name).write_text((INPUTS / name).read_text().replace(old, new))
    return name


# Other pins reuse what is there, keep it all, and rank only what they select.
assert len(progress(tune("out", "--set=tile=8"))) == 2
assert len(progress(tune("out"))) == 6
before = outputs("out")
assert progress(tune("out", "--set=tile=4", "--set=idle=true")) == []
assert len(records("out")) == 8
(best,) = ranking("out")
assert best["knobs"] == {"chip": "gfx942", "idle": True, "tile": 4}
assert b'knob<"tile"> = 4 ' in outputs("out")["best.schedule.mlir"]
tune("out")
assert outputs("out") == before

refuses("another payload", "out", payload=edit("add.mlir", "linalg.add", "linalg.sub"))
refuses("another script", "out", script=edit("tiles.mlir", "constant 64", "constant 5"))
refuses("another chip", "out", chip="gfx950")
refuses("another pipeline", "out", "--pipeline=ext-lower-to-rocdl{chip=gfx942}")
assert outputs("out") == before

results = pathlib.Path("out/results.jsonl")
original = results.read_text()
for text, message in (
    (original.replace("TransformExt ", "TransformExt 0."), "another tool version"),
    (original.replace('"version":1', '"version":2'), "from a later release"),
    (original.replace("\n", "\nnotes\n", 1), "line 2: not a result of transform-tune"),
    ("my notes", "line 1: not a result of transform-tune"),
):
    results.write_text(text)
    refuses(message, "out")
    assert outputs("out") == {**before, "results.jsonl": text.encode()}

results.unlink()
refuses("has no results.jsonl to say where it came from", "out")

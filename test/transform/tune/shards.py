# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Shards split a sweep, and merge into what the whole sweep gives."""

import shutil

from sweeps import outputs, progress, ranking, records, refuses, tune, write_program

tune("whole")

# Job arrays count from 0 or from 1.
for index in range(4):
    tune(f"s{index}", f"--shard={index}/3")
assert outputs("s0") == outputs("s3")
parts = [str(r["knobs"]) for out in ("s1", "s2", "s3") for r in records(out)]
assert sorted(parts) == sorted(str(r["knobs"]) for r in records("whole"))

assert progress(tune("merged", "--merge", "s2", "s0", "s1")) == []
assert outputs("merged") == outputs("whole")

# What no shard has is evaluated, and objects that were not copied are made again.
for out in ("s0", "s1"):
    shutil.rmtree(f"{out}/objects")
done = tune("partial", "--merge=s0", "--merge=s1")
assert len(progress(done)) == len(records("s2"))
assert outputs("partial") == outputs("whole")

# Times merge too.
MEASURE = ("--measure", write_program("grid", "import sys\nprint(sys.argv[3])"))
for index in range(2):
    tune(f"m{index}", f"--shard={index}/2", *MEASURE)
assert progress(tune("times", "--merge", "m0", "m1")) == []
assert [r["measurement"]["time"] for r in ranking("times")] == [8, 16, 32]

# A sample is drawn first and split afterwards.
SAMPLE = ("--limit=5", "--seed=3")
tune("sample", *SAMPLE)
for index in range(2):
    tune("in turn", *SAMPLE, f"--shard={index}/2")
assert len(records("sample")) == 5 and outputs("in turn") == outputs("sample")

tune("foreign", "--shard=2/3", chip="gfx950")
refuses("'foreign' holds results of another chip", "mixed", "--merge=foreign")
refuses("cannot read 'absent/results.jsonl'", "mixed", "--merge=absent")
for shard in ("4/3", "1/0", "2", "-1/2"):
    refuses("--shard takes I/N with I from 0 to N", "new", f"--shard={shard}")

# RUN: rm -rf %t && mkdir %t && cd %t && %python %s | FileCheck %s
"""Every release opens version 1 of results.jsonl whole, and refuses a later one.

Inputs/version-1 stands for files that users have stored. It must never change.
"""

import json
import pathlib

from sweeps import INPUTS, records, run, tune

# CHECK:      9 candidates: 4 compiled, 1 duplicate, 1 rejected, 1 failed, 1 crashed,
# CHECK-NEXT: Ranked by measured time. 2 that were not measured follow
# CHECK-NEXT: rank time estimate VGPRs spills LDS occupancy knobs
# CHECK-NEXT: 1 1.5 375 3 0 0 8 chip=gfx942 idle=false tile=2
# CHECK-NEXT: 2 - {{.*}} fault=7
# CHECK-NEXT: 3 - {{.*}} fault=6
# CHECK:      1 {{.*}} tile=8: benchmark failed: exit status 1: no device
# CHECK-NEXT: 1 {{.*}} tile=128: rejected at line 10: expected parameter to be less
# CHECK-NEXT: 1 fault=0: crashed in the script: Segmentation fault
# CHECK-NEXT: 1 fault=1: timed_out in the script: no result within 0.3 s
# CHECK-NEXT: 1 fault=5: failed in the backend: a kernel uses 'malloc'
print(run(["transform-tune", "--report", INPUTS / "version-1"]).stdout)


def write(folder, lines):
    pathlib.Path(folder).mkdir()
    text = "".join(json.dumps(line) + "\n" for line in lines)
    pathlib.Path(folder, "results.jsonl").write_text(text)


# Given this release's origin, each field survives being read and written.
PINS = ("--set=tile=128", "--set=idle=true")
tune("out", *PINS, status=2)
(own,) = records("out")
stored = [{**line, "origin": own["origin"]} for line in records(INPUTS / "version-1")]
write("stored", stored)
tune("out", *PINS, "--merge=stored", status=2)
for line in stored:
    (copy,) = (r for r in records("out") if r["knobs"] == line["knobs"])
    for field in line.keys() - {"version", "rank"}:
        assert copy[field] == line[field], (field, line, copy)

for folder, change, message in (
    ("later", {"version": 2}, "line 2: format version 2 is from a later release"),
    ("damaged", {"kernels": [{}]}, "line 2: missing value at result.kernels[0].name"),
):
    write(folder, [stored[0], {**stored[1], **change}])
    errors = run(["transform-tune", "--report", folder], status=1).stderr
    assert message in errors, errors

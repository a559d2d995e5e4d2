# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""A crash, a hang or an error costs one candidate, which is recorded."""

from sweeps import INPUTS, progress, ranking, records, tune

FILES = {"payload": INPUTS / "kernels.mlir", "script": INPUTS / "faults.mlir"}

# The hang goes first, so that its short limit cannot catch another candidate.
done = tune("out", "--set=fault=1", "--timeout=0.3", status=2, **FILES)
assert "timed_out in the script: no result within 0.3 s" in done.stdout, done.stdout
done = tune("out", "-j1", **FILES)
assert len(progress(done)) == 7

expected = [
    ("crashed", "Segmentation fault"),
    ("timed_out", "no result within 0.3 s"),
    ("failed", "unknown pass or pass pipeline: no-such-pass"),
    ("failed", "the scheduled IR is invalid: expected 'gpu.container_module'"),
    ("crashed", "LLVM ERROR: Cannot select"),
    ("failed", "a kernel uses 'malloc'"),
    ("compiled", ""),
    ("compiled", ""),
]
for record, (status, reason) in zip(records("out"), expected, strict=True):
    assert record["status"] == status and reason in record.get("reason", ""), record
assert "fault=4: crashed in the backend" in done.stdout, done.stdout

# A candidate that spills comes last, whatever its estimate.
plain, spills = ranking("out")
assert spills["kernels"][0]["vgpr_spills"] > 0 == plain["kernels"][0]["vgpr_spills"]
assert spills["estimated_cycles"] < plain["estimated_cycles"]
# The estimate counts each trip, in which there is a load, a store and a barrier.
assert 1 <= plain["estimated_cycles"] / (50000 * (64 + 64)) < 4, plain

# Crashes and hangs are repeated only on request.
assert progress(tune("out", **FILES)) == []
done = tune("out", "--retry", "--set=fault=0", status=2, **FILES)
assert [line[:16] for line in progress(done)] == ["fault=0: crashed"]
assert len(records("out")) == len(expected)

# The backend can hang too.
library = f"transform-preload-library{{transform-library-paths={FILES['script']}}}"
pipeline = f"--pipeline={library},transform-interpreter{{entry-point=hang}}"
done = tune("stuck", pipeline, "--set=tile=8", "--timeout=2", status=2)
assert "2 candidates: 2 timed_out" in done.stdout, done.stdout
assert "timed_out in the backend" in done.stdout, done.stdout

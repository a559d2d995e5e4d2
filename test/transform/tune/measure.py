# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""--measure ranks by what a real program prints."""

import json
import pathlib

from harness import script
from sweeps import (
    is_running,
    outputs,
    progress,
    ranking,
    records,
    refuses,
    tune,
    wait_until,
    write_program,
)

# It is fastest on the smallest grid, which the estimate likes least.
benchmark = write_program(
    "bench; touch injected",
    """import json, os, sys, time
os.mkdir("running")  # Fails if another run overlaps this one.
*_, code_object, name, x, _, _, _, _, _ = sys.argv
assert open(code_object, "rb").read(18)[16] == 3, "not a shared object"
with open("calls", "a") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
time.sleep(0.02)
os.rmdir("running")
print("warming up 1 2 3")
print(int(x) / 4)
""",
)
OUT = "out $(touch injected)"
ARGUMENT = "a 'b' ; * $HOME"
MEASURE = ("--measure", benchmark, "--measure-arg", ARGUMENT, "-j4")

# A finished sweep can be measured later, with nothing compiled again.
tune(OUT)
assert [r["knobs"]["tile"] for r in ranking(OUT)] == [2, 4, 8]
done = tune(OUT, *MEASURE)
assert [line.split(": ")[1] for line in progress(done)] == [
    "time 2",
    "time 8",
    "time 4",
]
assert "Ranked by measured time." in done.stdout, done.stdout
assert [r["knobs"]["tile"] for r in ranking(OUT)] == [8, 4, 2]
assert [r["measurement"]["time"] for r in records(OUT)[:6]] == [2, 2, 8, 8, 4, 4]

calls = [json.loads(line) for line in pathlib.Path("calls").read_text().splitlines()]
assert len(calls) == 3 and not pathlib.Path("injected").exists()
argument, code_object, *launch = calls[0]
assert argument == ARGUMENT
assert launch == ["add_kernel", "8", "1", "1", "1", "1", "1"]
assert pathlib.Path(code_object).read_bytes() == outputs(OUT)["best.hsaco"]

# Times are kept, and never mixed with those of another program.
before = outputs(OUT)
assert progress(tune(OUT, *MEASURE)) == progress(tune(OUT)) == []
refuses("times of another --measure program", OUT, "--measure", benchmark)
benchmark.write_text(benchmark.read_text() + "# Edited.\n")
refuses("times of another --measure program", OUT, *MEASURE)
assert outputs(OUT) == before

# A benchmark that fails costs its candidate.
faulty = write_program(
    "faulty",
    """import os, sys
if sys.argv[3] == "8":
    sys.exit("no device")
print("nan" if sys.argv[3] == "32" and not os.path.exists("repaired") else 1.5)
""",
)
done = tune("faulty.out", "--measure", faulty)
assert [r["knobs"]["tile"] for r in ranking("faulty.out")] == [4]
assert "benchmark failed: exit status 1: no device" in done.stdout, done.stdout
assert "its last line is 'nan', not a time" in done.stdout, done.stdout
pathlib.Path("repaired").touch()
assert progress(tune("faulty.out", "--measure", faulty)) == []
assert len(progress(tune("faulty.out", "--measure", faulty, "--retry"))) == 2
assert [r["knobs"]["tile"] for r in ranking("faulty.out")] == [2, 4]

# One that hangs is stopped, with all that it started.
stuck = pathlib.Path("stuck").absolute()
stuck.write_text("#!/bin/sh\nsleep 600 &\necho $! > sleeper\nwait\n")
stuck.chmod(0o755)
tune("stuck.out", "--set=tile=8")
done = tune("stuck.out", "--set=tile=8", "--measure", stuck, "--timeout=1", status=2)
assert "benchmark failed: no result within 1 s" in done.stdout, done.stdout
wait_until(lambda: not is_running(int(pathlib.Path("sleeper").read_text())))
# It gave no time, so another program may take its place.
tune("stuck.out", "--set=tile=8", "--measure", benchmark)

# Each kernel is named, and a size that only the launch knows is 0.
LAUNCH = """gpu.launch blocks(%x, %y, %z) in (%gx = {}, %gy = %one, %gz = %one)
    threads(%i, %j, %k) in (%bx = %one, %by = %two, %bz = %one) {{ gpu.terminator }}
"""
pathlib.Path("two.mlir").write_text(f"""func.func @f(%n: index) {{
%one = arith.constant 1 : index
%two = arith.constant 2 : index
{LAUNCH.format("%two")}{LAUNCH.format("%n")}return }}""")
pathlib.Path("nothing.mlir").write_text(script(""))
echo = write_program("echo", "import sys\nprint(*sys.argv[2:])\nprint(1)")
tune("two", "--measure", echo, payload="two.mlir", script="nothing.mlir")
(printed,) = pathlib.Path("two/objects").glob("*.stdout")
assert printed.read_text() == "f_kernel 2 1 1 1 2 1 f_kernel_1 0 0 0 1 2 1\n1\n"

refuses("cannot run './missing': No such file", "new", "--measure=./missing")
refuses("cannot run './calls': it is not executable", "new", "--measure=./calls")
refuses("cannot run 'faulty': it is not on PATH", "new", "--measure=faulty")
assert not pathlib.Path("new").exists()

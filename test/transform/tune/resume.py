# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""After a kill, the same command goes on with nothing lost or repeated."""

import contextlib
import fcntl
import os
import pathlib
import signal
import subprocess

from sweeps import (
    INPUTS,
    command,
    is_running,
    outputs,
    progress,
    refuses,
    tune,
    wait_until,
    write_program,
)


def start(out, *flags, ignore=None, **inputs):
    """Starts a sweep as a shell would. It stalls once 4 KB of progress are unread."""

    def prepare():
        fcntl.fcntl(2, fcntl.F_SETPIPE_SZ, 4096)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if ignore:
            signal.signal(ignore, signal.SIG_IGN)

    return subprocess.Popen(
        command(out, *flags, **inputs),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
        preexec_fn=prepare,
    )


def read_lines(path):
    path = pathlib.Path(path)
    return path.read_text().splitlines() if path.exists() else []


def find_workers(sweep):
    workers = []
    for status in pathlib.Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            if f"PPid:\t{sweep.pid}\n" in status.read_text():
                workers.append(int(status.parent.name))
    return workers


# Long lines of progress keep a sweep from finishing before its kill.
text = (INPUTS / "tiles.mlir").read_text().replace('<"idle">', f'<"{"idle" * 400}">')
pathlib.Path("wordy.mlir").write_text(text)
tune("whole", script="wordy.mlir")

for number in (signal.SIGKILL, signal.SIGINT, signal.SIGTERM):
    out = number.name
    sweep = start(out, "-j2", script="wordy.mlir")
    sweep.stderr.readline()
    refuses("another sweep is writing to", out, script="wordy.mlir")
    os.killpg(sweep.pid, number)
    assert sweep.wait() == -number
    kept = len(read_lines(f"{out}/results.jsonl"))
    assert 0 < kept < 8, kept
    # The kill might have come in the middle of a line.
    with open(f"{out}/results.jsonl", "a") as file:
        file.write('{"version":1,"knobs":{"ti')
    assert len(progress(tune(out, script="wordy.mlir"))) == 8 - kept
    assert outputs(out) == outputs("whole")

# nohup protects a sweep.
sweep = start("nohup", ignore=signal.SIGHUP, script="wordy.mlir")
sweep.stderr.readline()
sweep.send_signal(signal.SIGHUP)
sweep.communicate()
assert sweep.returncode == 0 and outputs("nohup") == outputs("whole")

# A worker that is killed from outside is replaced, and its candidate is not blamed.
sweep = start("worker", "-j1", script="wordy.mlir")
sweep.stderr.readline()
wait_until(lambda: find_workers(sweep))
os.kill(find_workers(sweep)[0], signal.SIGKILL)
sweep.communicate()
assert outputs("worker") == outputs("whole")

# Even a worker that hangs does not outlive the sweep.
faults = {"payload": INPUTS / "kernels.mlir", "script": INPUTS / "faults.mlir"}
sweep = start("hang", "--set=fault=1", **faults)
wait_until(lambda: find_workers(sweep))
(worker,) = find_workers(sweep)
sweep.kill()
wait_until(lambda: not is_running(worker))

# Nor does a benchmark, and only its own measurement is repeated.
benchmark = write_program(
    "benchmark",
    """import os, sys, time
with open("calls", "a") as calls:
    print(sys.argv[3], os.getpid(), file=calls)
if len(open("calls").readlines()) == 2:
    time.sleep(600)
print(sys.argv[3])
""",
)
sweep = start("measured", "--measure", benchmark)
wait_until(lambda: len(read_lines("calls")) == 2)
sweep.kill()
sweep.wait()
wait_until(lambda: not is_running(int(read_lines("calls")[1].split()[1])))
tune("measured", "--measure", benchmark)
assert [line.split()[0] for line in read_lines("calls")] == ["8", "32", "32", "16"]
assert len(read_lines("measured/results.jsonl")) == 8

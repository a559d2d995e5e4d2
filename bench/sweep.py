#!/usr/bin/env python3
"""Times transform-tune beside the same sweep as an `xargs -P` loop over mlir-opt."""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import (
    BUILD,
    LLVM,
    PLUGIN_OPT,
    ROOT,
    TRANSFORM_OPT,
    print_header,
    print_row,
)

EXAMPLES = ROOT / "examples/amdgpu"
STAGES = ("script", "digest", "lower", "translate", "optimize", "generate", "analyze")
KINDS = {"compiled": "compiled", "duplicate": "duplicate", "rejected": "pruned"}

# Runs candidate $1 with the rest of the line, where CANDIDATE stands for its number, and prints
# the number, the exit status and the clock before and after.
LOOP_BODY = """n=$1; shift; start=$EPOCHREALTIME
"${@//CANDIDATE/$n}" 2>/dev/null; echo "$n $? $start $EPOCHREALTIME" """


@dataclass(frozen=True)
class Sweep:
    payload: Path
    script: Path
    chip: str
    settings: Sequence[str] = ()


@dataclass(frozen=True)
class Candidate:
    status: str
    seconds: dict[str, float]


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    candidates: dict[str, Candidate]


def run_timed(command: Sequence[str], folder: Path, text: str = "") -> tuple[Run, str]:
    """Returns the times of a command and all that it starts, and its output."""

    def cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    environment = {**os.environ, "LC_ALL": "C"}
    wall, cpu = time.perf_counter(), cpu_seconds()
    done = subprocess.run(
        command, input=text, text=True, cwd=folder, env=environment, capture_output=True
    )
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr[-2000:]}")
    return Run(time.perf_counter() - wall, cpu_seconds() - cpu, {}), done.stdout


def run_tuner(sweep: Sweep, jobs: int) -> Run:
    with tempfile.TemporaryDirectory() as out:
        timings = Path(out, "timings.jsonl")
        command = [
            str(BUILD.resolve() / "bin/transform-tune"),
            str(sweep.payload),
            f"--script={sweep.script}",
            f"--chip={sweep.chip}",
            *(f"--set={setting}" for setting in sweep.settings),
            f"--out={out}",
            f"--timings={timings}",
            f"-j{jobs}",
        ]
        run, _ = run_timed(command, Path(out))
        for line in map(json.loads, timings.read_text().splitlines()):
            knobs, status = line.pop("knobs"), line.pop("status")
            run.candidates[knobs] = Candidate(status, line)
        return run


def prepare_loop(sweep: Sweep, names: Sequence[str], folder: Path) -> None:
    """Writes each candidate's script. The loop is not charged for this."""
    for number, knobs in enumerate(names):
        settings = [f"--set={setting}" for setting in knobs.split()]
        output = f"-o={folder}/{number}.mlir"
        subprocess.run([*TRANSFORM_OPT, sweep.script, *settings, output], check=True)
    # The stock serializer looks for its linker in a ROCm installation.
    (folder / "llvm").symlink_to(LLVM)


def run_loop(
    sweep: Sweep, names: Sequence[str], folder: Path, backend: str, jobs: int
) -> Run:
    preload = "transform-preload-library{transform-library-paths=CANDIDATE.mlir}"
    command = [
        *("xargs", f"-P{jobs}", "-INUMBER", "bash", "-c", LOOP_BODY, "-", "NUMBER"),
        *PLUGIN_OPT,
        str(sweep.payload),
        "--mlir-disable-threading",
        f"--pass-pipeline=builtin.module({preload},transform-interpreter,{backend})",
        "-o=CANDIDATE.out",
    ]
    numbers = "".join(f"{number}\n" for number in range(len(names)))
    run, report = run_timed(command, folder, numbers)
    for number, status, before, after in map(str.split, report.splitlines()):
        seconds = {"total": float(after) - float(before)}
        fate = "compiled" if status == "0" else "failed"
        run.candidates[names[int(number)]] = Candidate(fate, seconds)
    return run


def mean_ms(run: Run, names: Iterable[str], stage: str = "total") -> float:
    return 1000 * statistics.mean(run.candidates[name].seconds[stage] for name in names)


def print_ratios(title: str, count: int, unit: str, times: Sequence[float]) -> None:
    own, *others = times
    cells = [f"{other:.1f} {unit} ({other / own:.2f}x)" for other in others]
    print_row(title, count, f"{own:.1f} {unit}", *cells)


def print_comparison(ours: Run, loops: dict[str, Run]) -> None:
    runs = [ours, *loops.values()]
    count = len(ours.candidates)
    groups: dict[str, list[str]] = {}
    for name, candidate in ours.candidates.items():
        groups.setdefault(KINDS.get(candidate.status, "failed"), []).append(name)

    print_header("", "count", "transform-tune", *loops)
    print_ratios("whole sweep", count, "s", [run.seconds for run in runs])
    print_ratios("its CPU time", count, "s", [run.cpu_seconds for run in runs])
    for kind, names in sorted(groups.items()):
        times = [mean_ms(run, names) for run in runs]
        print_ratios(f"{kind} candidate", len(names), "ms", times)

    print()
    print_header("ms", *STAGES, "rest", "outside LLVM")
    for kind, names in sorted(groups.items()):
        stages = {stage: mean_ms(ours, names, stage) for stage in STAGES}
        total = mean_ms(ours, names)
        outside = 1 - (stages["optimize"] + stages["generate"]) / total
        times = [*stages.values(), total - sum(stages.values())]
        print_row(kind, *(f"{ms:.1f}" for ms in times), f"{outside:.0%}")
    print()


def compare(title: str, sweep: Sweep, jobs: int, repeats: int) -> None:
    print(f"### {title}, {sweep.chip}, {jobs} jobs\n")
    backends = {
        "loop, stock serializer": f"ext-lower-to-rocdl{{chip={sweep.chip}}},"
        f"rocdl-attach-target{{chip={sweep.chip} O=3}},gpu-module-to-binary{{toolkit=.}}",
        "loop, `ext-lower-to-amdgpu`": f"ext-lower-to-amdgpu{{chip={sweep.chip}}}",
    }
    ours = [run_tuner(sweep, jobs)]
    names = sorted(ours[0].candidates)
    loops: dict[str, list[Run]] = {name: [] for name in backends}
    with tempfile.TemporaryDirectory() as scratch:
        prepare_loop(sweep, names, Path(scratch))
        for repeat in range(repeats):
            if repeat > 0:
                ours.append(run_tuner(sweep, jobs))
            for name, backend in backends.items():
                loops[name].append(run_loop(sweep, names, Path(scratch), backend, jobs))
                check_same_survivors(ours[0], loops[name][-1])
    print_comparison(fastest(ours), {name: fastest(r) for name, r in loops.items()})


def fastest(runs: Sequence[Run]) -> Run:
    return min(runs, key=lambda run: run.seconds)


def check_same_survivors(ours: Run, loop: Run) -> None:
    for name, candidate in ours.candidates.items():
        survived = candidate.status in ("compiled", "duplicate")
        if survived != (loop.candidates[name].status == "compiled"):
            sys.exit(f"the loop and transform-tune disagree on {name}")


def widen(example: str) -> str:
    """Adds a tile that LDS cannot hold, and a knob that changes nothing."""
    idle = (
        '%idle = transform.tune.knob<"idle"> options = [0, 1] -> !transform.any_param'
    )
    text, count = re.subn(r'(<"BK">.*\[)(.*\n)', rf"\g<1>2048, \2{idle}\n", example)
    assert count == 1, "the example has no knob BK"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--payload", type=Path, default=EXAMPLES / "matmul.mlir")
    parser.add_argument("--script", type=Path, help="time this script alone")
    parser.add_argument("--chip", default="gfx950")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    def time_script(title: str, script: Path, *settings: str) -> None:
        paths = args.payload.resolve(), script.resolve()
        sweep = Sweep(*paths, args.chip, [*args.set, *settings])
        compare(title, sweep, args.jobs, args.repeats)

    if args.script:
        time_script(args.script.name, args.script)
        return
    example = EXAMPLES / "matmul.schedule.mlir"
    time_script("The example", example)
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as wider:
        wider.write(widen(example.read_text()))
        wider.flush()
        time_script("With waste added", Path(wider.name), "copy=gather")


if __name__ == "__main__":
    main()

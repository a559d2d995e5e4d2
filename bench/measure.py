"""Runs the tools and reports their time and memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("TRANSFORM_EXT_BUILD", ROOT / "build"))
LLVM = Path(subprocess.check_output(["llvm-config-22", "--prefix"], text=True).strip())

TRANSFORM_OPT = [str(BUILD / "bin/transform-opt")]
STOCK_OPT = [str(LLVM / "bin/mlir-opt")]
PLUGIN_OPT = [*STOCK_OPT, f"--load-dialect-plugin={BUILD}/lib/TransformExtPlugin.so"]

# MLIR reports no shorter time.
TIMER_STEP_MS = 0.1


@dataclass(frozen=True)
class Sample:
    milliseconds: float
    peak_megabytes: float


def run(command: Sequence[str]) -> tuple[Sample, str]:
    """Returns a command's wall time and peak memory, and its standard error."""
    with tempfile.NamedTemporaryFile("r") as memory:
        # A child of this process would inherit its peak memory.
        measured = ["/usr/bin/time", "-f", "%M", "-o", memory.name, *command]
        start = time.perf_counter()
        done = subprocess.run(
            measured, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        elapsed = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr[:2000]}")
        return Sample(elapsed * 1000, int(memory.read()) / 1024), done.stderr


def time_passes(
    tool: Sequence[str], payload: Path, pipeline: str, threads: bool = False
) -> Sample:
    """Returns the wall time of the passes alone: no parsing, verifying or printing."""
    sample, report = run(
        [
            *tool,
            str(payload),
            f"--pass-pipeline=builtin.module({pipeline})",
            f"--mlir-disable-threading={not threads}",
            "--verify-each=false",
            "--mlir-timing",
            "--mlir-output-format=json",
            "--emit-bytecode",
        ]
    )
    others = {"Parser", "Output", "Rest", "Total", "PreloadLibraryPass"}
    timers = json.loads(report)
    seconds = sum(t["wall"]["duration"] for t in timers if t["name"] not in others)
    return Sample(max(seconds * 1000, TIMER_STEP_MS), sample.peak_megabytes)


def script_module(body: str) -> str:
    """Wraps transform ops on `%root` in a script."""
    return f"""module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(
      %root: !transform.any_op {{transform.readonly}}) {{
{body}
    transform.yield
  }}
}}
"""


def script_pipeline(path: Path, body: str) -> str:
    """Writes transform ops on `%root` to `path`; returns a pipeline that runs them."""
    path.write_text(script_module(body))
    preload = f"transform-preload-library{{transform-library-paths={path}}}"
    return f"{preload},transform-interpreter"


def best_of(repeats: int, *contenders: Callable[[], Sample]) -> list[Sample]:
    """Runs the contenders in turn, `repeats` times; returns the fastest run of each."""
    runs: list[list[Sample]] = [[] for _ in contenders]
    for _ in range(repeats):
        for samples, contender in zip(runs, contenders, strict=True):
            samples.append(contender())
    return [min(samples, key=lambda s: s.milliseconds) for samples in runs]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))

#!/usr/bin/env python3
"""Times each memref rewrite through each interface, beside stock MLIR."""

import argparse
import importlib
import json
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import (
    BUILD,
    PLUGIN_OPT,
    STOCK_OPT,
    TRANSFORM_OPT,
    Sample,
    best_of,
    print_header,
    print_row,
    script_pipeline,
    time_passes,
)
from workloads import Workload

OPS = sorted(path.stem for path in Path(__file__).parent.glob("workloads/[!_]*.py"))
# In accesses. The last two give the growth for ten times the input.
SIZES = (500, 5_000, 50_000)
STOCK_PATTERNS = f"--load-dialect-plugin={BUILD}/lib/StockPatterns.so"
HANDLE_TO_HANDLE = ": (!transform.any_op) -> !transform.any_op"


@dataclass(frozen=True)
class Run:
    tool: tuple[str, ...]
    pipeline: str
    threads: bool = False


@dataclass(frozen=True)
class Comparison:
    interface: str
    stock: Run
    ours: Run


def list_comparisons(op: str, workload: Workload, folder: Path) -> Iterator[Comparison]:
    def script(name: str, *lines: str) -> str:
        return script_pipeline(folder / f"{name}.mlir", "\n".join(lines))

    def match(handle: str, names: list[str]) -> str:
        ops = f"ops{{{json.dumps(names)}}}"
        return (
            f"{handle} = transform.structured.match {ops} in %root {HANDLE_TO_HANDLE}"
        )

    def read(handle: str) -> str:
        types = "(!transform.any_op) -> !transform.param<i64>"
        return f"transform.num_associations {handle} : {types}"

    def rewrite(target: str) -> str:
        return f"%rewritten = transform.ext.{op} {target} {HANDLE_TO_HANDLE}"

    def patterns(ops: str) -> str:
        return f"transform.apply_patterns to %root {{ {ops} }} : !transform.any_op"

    ours, stock_tool = tuple(TRANSFORM_OPT), tuple(STOCK_OPT)
    stock = Run(stock_tool, workload.stock_pipeline)
    whole = script("whole", rewrite("%root"))
    yield Comparison("op", stock, Run(ours, whole))
    yield Comparison("op, plugin", stock, Run(tuple(PLUGIN_OPT), whole))

    used = script("used", rewrite("%root"), read("%rewritten"))
    yield Comparison("op, result read", stock, Run(ours, used))

    singles = [match("%ops", workload.candidates), rewrite("%ops")]
    yield Comparison("op, single ops", stock, Run(ours, script("singles", *singles)))
    again = script("again", *singles, read("%ops"))
    yield Comparison("op, single ops read again", stock, Run(ours, again))

    alive = script(
        "alive",
        match("%others", ["func.func", "func.return", "arith.addf", "arith.mulf"]),
        rewrite("%root"),
        read("%others"),
    )
    yield Comparison("op, other handle alive", stock, Run(ours, alive))

    stock_patterns = stock
    if workload.stock_patterns:
        pipeline = script("stock", patterns(workload.stock_patterns))
        stock_patterns = Run((*stock_tool, STOCK_PATTERNS), pipeline)
    pipeline = script("patterns", patterns(f"transform.apply_patterns.ext.{op}"))
    yield Comparison("apply_patterns", stock_patterns, Run(ours, pipeline))

    our_pass = "ext-" + op.replace("_", "-")
    yield Comparison("pass", stock, Run(ours, our_pass))

    nested = workload.stock_pipeline
    if not nested.startswith("func.func("):
        nested = f"func.func({nested})"
    parallel = Run(stock_tool, nested, threads=True)
    yield Comparison("op, all cores", parallel, Run(ours, whole, threads=True))
    yield Comparison(
        "function pass, all cores",
        parallel,
        Run(ours, f"func.func({our_pass})", threads=True),
    )


def measure(runs: list[Run], payload: Path, repeats: int) -> dict[Run, Sample]:
    timed = [partial(time_passes, r.tool, payload, r.pipeline, r.threads) for r in runs]
    return dict(zip(runs, best_of(repeats, *timed), strict=True))


def report(op: str, repeats: int) -> None:
    workload: Workload = importlib.import_module(f"workloads.{op}").WORKLOAD
    print(f"\n### {op}\n\nStock: `{workload.stock_pipeline}`.\n")
    print_header(
        "input",
        "interface",
        *(f"speed-up at {size:,}" for size in SIZES),
        "ms, ours / stock",
        "peak MB, ours / stock",
        "growth in time / memory",
    )
    with tempfile.TemporaryDirectory() as folder:
        comparisons = list(list_comparisons(op, workload, Path(folder)))
        runs = list(dict.fromkeys(r for c in comparisons for r in (c.stock, c.ours)))
        payload = Path(folder, "payload.mlir")
        for name, generate in workload.inputs.items():
            by_size = []
            for size in SIZES:
                payload.write_text(generate(size))
                by_size.append(measure(runs, payload, repeats))
            for c in comparisons:
                tenth, ours = by_size[-2][c.ours], by_size[-1][c.ours]
                stock = by_size[-1][c.stock]
                print_row(
                    name,
                    c.interface,
                    *(
                        f"{s[c.stock].milliseconds / s[c.ours].milliseconds:.1f}"
                        for s in by_size
                    ),
                    f"{ours.milliseconds:.0f} / {stock.milliseconds:.0f}",
                    f"{ours.peak_megabytes:.0f} / {stock.peak_megabytes:.0f}",
                    f"{ours.milliseconds / tenth.milliseconds:.1f} / "
                    f"{ours.peak_megabytes / tenth.peak_megabytes:.1f}",
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--op", choices=OPS, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    for op in args.op or OPS:
        report(op, args.repeats)


if __name__ == "__main__":
    main()

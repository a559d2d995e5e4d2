#!/usr/bin/env python3
"""Times each memref rewrite through each interface, beside stock MLIR."""

import argparse
import importlib
import json
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
    script_module,
    script_pipeline,
    time_passes,
)
from workloads import Workload

OPS = sorted(path.stem for path in Path(__file__).parent.glob("workloads/[!_]*.py"))
STOCK_PATTERNS = f"--load-dialect-plugin={BUILD}/lib/StockPatterns.so"
UNRELATED_PATTERNS = "transform.apply_patterns.tensor.fold_tensor_empty"
HANDLE_TO_HANDLE = ": (!transform.any_op) -> !transform.any_op"


@dataclass(frozen=True)
class Run:
    tool: tuple[str, ...]
    pipeline: str
    threads: bool = False
    # A script that precedes the payload in its file.
    embedded: str = ""


@dataclass(frozen=True)
class Comparison:
    interface: str
    stock: Run
    ours: Run


def list_comparisons(op: str, workload: Workload, folder: Path) -> Iterator[Comparison]:
    def script(name: str, *lines: str) -> str:
        return script_pipeline(folder / f"{name}.mlir", "\n".join(lines))

    def embed(*lines: str) -> Run:
        return Run(
            tuple(TRANSFORM_OPT),
            "transform-interpreter",
            embedded=script_module("\n".join(lines)),
        )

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
    whole = embed(rewrite("%root"))
    yield Comparison("op", stock, whole)
    yield Comparison("op, plugin", stock, replace(whole, tool=tuple(PLUGIN_OPT)))

    preloaded = Run(ours, script("preloaded", rewrite("%root")))
    yield Comparison("op, preloaded", stock, preloaded)
    yield Comparison(
        "floor: empty script, preloaded", stock, Run(ours, script("empty"))
    )

    used = embed(rewrite("%root"), read("%rewritten"))
    yield Comparison("op, result read", stock, used)

    singles = [match("%ops", workload.candidates), rewrite("%ops")]
    yield Comparison("op, single ops", stock, embed(*singles))
    yield Comparison("op, single ops read again", stock, embed(*singles, read("%ops")))
    yield Comparison("floor: matching single ops", stock, embed(singles[0]))

    alive = embed(
        match("%others", ["func.func", "func.return", "arith.addf", "arith.mulf"]),
        rewrite("%root"),
        read("%others"),
    )
    yield Comparison("op, other handle alive", stock, alive)

    # `apply_patterns` refuses a target that holds its script.
    stock_patterns = stock
    if workload.stock_patterns:
        pipeline = script("stock", patterns(workload.stock_patterns))
        stock_patterns = Run((*stock_tool, STOCK_PATTERNS), pipeline)
    pipeline = script("patterns", patterns(f"transform.apply_patterns.ext.{op}"))
    yield Comparison("apply_patterns", stock_patterns, Run(ours, pipeline))
    pipeline = script("driver", patterns(UNRELATED_PATTERNS))
    yield Comparison("floor: the patterns' driver", stock_patterns, Run(ours, pipeline))

    our_pass = "ext-" + op.replace("_", "-")
    yield Comparison("pass", stock, Run(ours, our_pass))

    nested = workload.stock_pipeline
    if not nested.startswith("func.func("):
        nested = f"func.func({nested})"
    parallel = Run(stock_tool, nested, threads=True)
    yield Comparison("op, all cores", parallel, replace(whole, threads=True))
    yield Comparison(
        "function pass, all cores",
        parallel,
        Run(ours, f"func.func({our_pass})", threads=True),
    )


def measure(
    runs: list[Run], payload: str, folder: Path, repeats: int
) -> dict[Run, Sample]:
    timed = []
    for number, run in enumerate(runs):
        path = folder / f"payload{number}.mlir"
        path.write_text(run.embedded + payload)
        timed.append(partial(time_passes, run.tool, path, run.pipeline, run.threads))
    return dict(zip(runs, best_of(repeats, *timed), strict=True))


def report(op: str, interfaces: list[str], sizes: list[int], repeats: int) -> None:
    workload: Workload = importlib.import_module(f"workloads.{op}").WORKLOAD
    print(f"\n### {op}\n\nStock: `{workload.stock_pipeline}`.\n")
    print_header(
        "input",
        "interface",
        *(f"speed-up at {size:,}" for size in sizes),
        "ms, ours / stock",
        "peak MB, ours / stock",
        "growth in time, ours / stock",
        "growth in our memory",
    )
    with tempfile.TemporaryDirectory() as folder:
        comparisons = [
            c
            for c in list_comparisons(op, workload, Path(folder))
            if not interfaces or c.interface in interfaces
        ]
        runs = list(dict.fromkeys(r for c in comparisons for r in (c.stock, c.ours)))
        for name, generate in workload.inputs.items():
            by_size = [
                measure(runs, generate(size), Path(folder), repeats) for size in sizes
            ]
            for c in comparisons:
                tenth, ours = by_size[-2][c.ours], by_size[-1][c.ours]
                stock_tenth, stock = by_size[-2][c.stock], by_size[-1][c.stock]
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
                    f"{stock.milliseconds / stock_tenth.milliseconds:.1f}",
                    f"{ours.peak_megabytes / tenth.peak_megabytes:.1f}",
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--op", choices=OPS, action="append")
    parser.add_argument("--interface", action="append", help="time only these rows")
    parser.add_argument(
        "--largest", type=int, default=50_000, help="number of accesses"
    )
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    for op in args.op or OPS:
        sizes = [args.largest // divisor for divisor in (100, 10, 1)]
        report(op, args.interface, sizes, args.repeats)


if __name__ == "__main__":
    main()

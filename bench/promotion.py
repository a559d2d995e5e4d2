#!/usr/bin/env python3
"""Times `promote_tensor` beside the stock op, and counts the copies each leaves."""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import measure

TILE = "tensor<16x16xf32>"
RAGGED = "tensor<?x16xf32>"
# The operand to promote, by the attribute that marks its op.
OPERANDS = {"input": 0, "dest": 1, "init": 2}


def add(result: str, a: str, b: str, out: str, mark: str, type: str = TILE) -> str:
    operands = f"ins({a}, {b} : {type}, {type}) outs({out} : {type})"
    return f"  {result} = linalg.add {mark} {operands} -> {type}\n"


# Each step defines one value, and marks an op that uses it.


def tile(i: int, shape: str = "16", type: str = TILE) -> str:
    window = f"[{i % 48}, 0] [{shape}, 16] [1, 1] : tensor<64x64xf32> to {type}"
    return f"  %v{i} = tensor.extract_slice %matrix{window}\n"


def read_tile(i: int) -> str:
    return tile(i) + add(f"%r{i}", f"%v{i}", "%x", "%out", "{input}")


def read_ragged_tile(i: int) -> str:
    return tile(i, "%n", RAGGED) + add(
        f"%r{i}", f"%v{i}", "%y", "%y", "{input}", RAGGED
    )


def overwrite_tile(i: int) -> str:
    return tile(i) + add(f"%r{i}", "%x", "%x", f"%v{i}", "{init}")


def accumulate_in_fill(i: int) -> str:
    return (
        f"  %e{i} = tensor.empty() : {TILE}\n"
        f"  %v{i} = linalg.fill ins(%zero : f32) outs(%e{i} : {TILE}) -> {TILE}\n"
    ) + add(f"%r{i}", f"%v{i}", "%x", f"%v{i}", "{init}")


def insert_in_empty(i: int) -> str:
    return (
        f"  %v{i} = tensor.empty() : {TILE}\n"
        f"  %r{i} = tensor.insert %zero into %v{i}[%n, %n] {{dest}} : {TILE}\n"
    )


def mixed(i: int) -> str:
    steps = [read_tile, read_ragged_tile, overwrite_tile]
    return [*steps, accumulate_in_fill, insert_in_empty][i % 5](i)


def chain(i: int) -> str:
    previous = f"%r{i - 1}" if i else "%out"
    return add(f"%r{i}", previous, "%x", previous, "{init}")


def payload(step: Callable[[int], str], values: int, per_function: int) -> str:
    arguments = (
        f"%matrix: tensor<64x64xf32>, %x: {TILE}, %y: {RAGGED}, %out: {TILE},"
        " %n: index, %zero: f32"
    )
    return "".join(
        f"func.func @f{first}({arguments}) {{\n"
        + "".join(map(step, range(first, min(first + per_function, values))))
        + "  return\n}\n"
        for first in range(0, values, per_function)
    )


INPUTS: dict[str, Callable[[int], str]] = {
    "tiles that are read": lambda n: payload(read_tile, n, n),
    "tiles that are overwritten": lambda n: payload(overwrite_tile, n, n),
    "mixed, one function": lambda n: payload(mixed, n, n),
    "mixed, many functions": lambda n: payload(mixed, n, 5),
    "one chain of updates": lambda n: payload(chain, n, n),
}


def script(text: str, dialect: str | None, use_result: bool) -> str:
    """Finds the values marked in `text`, and promotes them with `dialect`'s op."""
    op, value = "!transform.any_op", "!transform.any_value"
    marks = {mark: n for mark, n in OPERANDS.items() if f"{{{mark}}}" in text}
    lines = [
        f"%{mark}s = transform.structured.match attributes {{{mark}}} in %root"
        f" : ({op}) -> {op}\n"
        f"%{mark} = transform.get_operand %{mark}s[{n}] : ({op}) -> {value}"
        for mark, n in marks.items()
    ]
    lines.append(f"%all = transform.merge_handles %{', %'.join(marks)} : {value}")
    if dialect:
        lines.append(f"%new = transform.{dialect}.promote_tensor to 3 %all : {value}")
    if dialect and use_result:
        count = "!transform.param<i64>"
        lines.append(f"transform.num_associations %new : ({value}) -> {count}")
    return "\n".join(lines)


def count_copies(tool: Sequence[str], path: Path, pipeline: str) -> int:
    command = [*tool, str(path), f"--pass-pipeline=builtin.module({pipeline})"]
    output = subprocess.check_output(command, text=True)
    return len(re.findall(r"materialize_in_destination|linalg\.copy", output))


def compare(folder: Path, name: str, values: int, args: argparse.Namespace) -> None:
    text, path = INPUTS[name](values), folder / "payload.mlir"
    path.write_text(text)
    pipelines = [
        measure.script_pipeline(
            folder / f"{dialect}.mlir", script(text, dialect, not args.drop_result)
        )
        for dialect in [None, "structured", "ext"]
    ]
    hosts = {"transform-opt": measure.TRANSFORM_OPT, "plugin": measure.PLUGIN_OPT}
    for host, tool in hosts.items():
        runs = [partial(measure.time_passes, tool, path, p) for p in pipelines]
        finding, stock, ours = measure.best_of(args.repeats, *runs)
        stock_time, our_time = (
            sample.milliseconds - finding.milliseconds for sample in [stock, ours]
        )
        measure.print_row(
            name,
            f"{values:,}",
            host,
            *(f"{time:.1f}" for time in [finding.milliseconds, stock_time, our_time]),
            f"{stock_time / our_time:.2f}x" if min(stock_time, our_time) > 0 else "-",
            *(f"{sample.peak_megabytes:.0f}" for sample in [stock, ours]),
            *(f"{count_copies(tool, path, p):,}" for p in pipelines[1:]),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--values", type=int, default=16_000)
    parser.add_argument("--repeats", type=int, default=15)
    parser.add_argument("--input", choices=INPUTS, action="append")
    parser.add_argument(
        "--drop-result", action="store_true", help="do not use the op's result"
    )
    args = parser.parse_args()

    print("An op's time is the script's, less that of finding the values.\n")
    measure.print_header(
        *["input", "values", "host", "finding ms", "stock ms", "our ms", "speed-up"],
        *["stock MB", "our MB", "stock copies", "our copies"],
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in args.input or INPUTS:
            for values in [args.values // 10, args.values]:
                compare(Path(folder), name, values, args)


if __name__ == "__main__":
    main()

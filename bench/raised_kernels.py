#!/usr/bin/env python3
"""Times the kernels in examples/raising on the CPU, with and without raising.

Both versions go through the same stock passes and LLVM's -O3.
"""

import argparse
import subprocess
import sys

from measure import LLVM, ROOT, TRANSFORM_OPT, print_header, print_row

EXAMPLES = ROOT / "examples/raising"
STOCK_PASSES = {
    "matmul": ["--affine-loop-tile=tile-size=16"],
    "stencil": ["--affine-loop-fusion", "--affine-scalrep"],
    "triangular-solve": ["--affine-parallelize=max-nested=1"],
}
RAISE = [
    f"--transform-preload-library=transform-library-paths={EXAMPLES}/raise.mlir",
    "--transform-interpreter",
]
# Parallel loops run on MLIR's thread pool.
LOWER = [
    "--lower-affine",
    "--async-parallel-for=min-task-size=1 num-workers=-1",
    "--async-to-async-runtime",
    "--async-runtime-ref-counting",
    "--arith-expand",
    "--convert-async-to-llvm",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
RUN = [
    str(LLVM / "bin/mlir-runner"),
    "-O3",
    "--entry-point-result=void",
    f"--shared-libs={LLVM}/lib/libmlir_c_runner_utils.so",
    f"--shared-libs={LLVM}/lib/libmlir_async_runtime.so",
]


def time_kernel(name: str, flags: list[str], repeats: int) -> tuple[set[str], float]:
    """Returns the checksums of the runs, and the least time in milliseconds."""
    source = str(EXAMPLES / f"{name}.mlir")
    program = subprocess.check_output([*TRANSFORM_OPT, source, *flags, *LOWER])
    runs = [subprocess.check_output(RUN, input=program).split() for _ in range(repeats)]
    checksums = {checksum.decode() for checksum, _ in runs}
    return checksums, 1000 * min(float(seconds) for _, seconds in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each version")
    repeats = parser.parse_args().repeats

    print_header("kernel", "stock passes", "not raised, ms", "raised, ms", "speed-up")
    for name, passes in STOCK_PASSES.items():
        expected, plain = time_kernel(name, passes, repeats)
        checksums, raised = time_kernel(name, RAISE + passes, repeats)
        if checksums != expected:
            sys.exit(f"{name}: the checksum changed from {expected} to {checksums}")
        cells = f"{plain:.1f}", f"{raised:.1f}", f"{plain / raised:.2f}"
        print_row(name, f"`{' '.join(passes)}`", *cells)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times whole runs of the tools on a tiny input."""

import tempfile
from pathlib import Path

import measure

REPEATS = 30


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        payload = Path(folder, "payload.mlir")
        payload.write_text("func.func @f() {\n  return\n}\n")
        pipeline = measure.script_pipeline(Path(folder, "script.mlir"), "")
        flags = [str(payload), f"--pass-pipeline=builtin.module({pipeline})"]
        samples = measure.best_of(
            REPEATS,
            lambda: measure.run([*measure.STOCK_OPT, *flags])[0],
            lambda: measure.run([*measure.PLUGIN_OPT, *flags])[0],
            lambda: measure.run([*measure.TRANSFORM_OPT, *flags])[0],
        )

    measure.print_header("tool", "ms", "speed-up", "peak MB")
    names = ["mlir-opt", "mlir-opt with the plugin", "transform-opt"]
    for name, sample in zip(names, samples, strict=True):
        measure.print_row(
            name,
            f"{sample.milliseconds:.1f}",
            f"{samples[0].milliseconds / sample.milliseconds:.2f}",
            f"{sample.peak_megabytes:.0f}",
        )


if __name__ == "__main__":
    main()

"""What the tests of transform-tune share."""

import json
import pathlib
import subprocess
import sys
import time

INPUTS = pathlib.Path(__file__).parent.parent / "tune" / "Inputs"
OUTPUTS = ("results.jsonl", "best.schedule.mlir", "best.mlir", "best.hsaco")


def command(
    out,
    *flags,
    payload=INPUTS / "add.mlir",
    script=INPUTS / "tiles.mlir",
    chip="gfx942",
):
    inputs = [payload, "--script", script, "--chip", chip]
    return ["transform-tune", *inputs, "--out", out, *flags]


def run(arguments, status=0, **options):
    """Runs a command, which must exit with `status`."""
    done = subprocess.run(
        arguments, capture_output=True, text=True, errors="replace", **options
    )
    assert done.returncode == status, (arguments, done.returncode, done.stderr[-3000:])
    return done


def tune(out, *flags, status=0, **inputs):
    return run(command(out, *flags, **inputs), status)


def refuses(message, out, *flags, **inputs):
    errors = tune(out, *flags, status=1, **inputs).stderr
    assert message in errors, (message, errors[-3000:])


def records(out):
    lines = pathlib.Path(out, "results.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def ranking(out):
    return sorted((r for r in records(out) if "rank" in r), key=lambda r: r["rank"])


def outputs(out):
    return {name: pathlib.Path(out, name).read_bytes() for name in OUTPUTS}


def progress(done):
    """Returns the lines for the candidates that a run evaluated or measured."""
    lines = done.stderr.splitlines()
    return [line.partition("] ")[2] for line in lines if line.startswith("[")]


def write_program(name, source):
    """Writes a Python program that can be run, and returns its path."""
    path = pathlib.Path(name).absolute()
    path.write_text(f"#!{sys.executable} -S\n{source}")
    path.chmod(0o755)
    return path


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def is_running(process):
    try:
        status = pathlib.Path(f"/proc/{process}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
    return "zombie" not in status

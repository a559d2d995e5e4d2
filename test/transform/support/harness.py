"""What the property tests share: seeds, and runs of the tools."""

import argparse
import os
import pathlib
import subprocess
import sys
import tempfile


def seeds(quick, long):
    """Returns the seeds that the command line asks for."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--long", action="store_true", help="try many seeds")
    parser.add_argument("--seed", type=int, help="try this seed alone")
    args = parser.parse_args()
    if args.seed is not None:
        return [args.seed]
    is_long = args.long or "TRANSFORM_EXT_LONG_TESTS" in os.environ
    return range(long if is_long else quick)


def run(command, text):
    """Returns what `command` prints for `text`; ends the test if it fails."""
    done = subprocess.run(
        command, input=text, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        fail(f"{command} exited with {done.returncode}:\n{done.stderr[:4000]}", text)
    return done.stdout


def fail(message, payload):
    """Ends the test, keeping the payload for a person to look at."""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir", delete=False) as file:
        file.write(payload)
    sys.exit(f"{message}\nThe payload is in {file.name}")


def opt(text, *flags):
    return run(["transform-opt", *flags], text)


def script(body):
    """Wraps transform ops on `%root` as a library, unless they are one."""
    if "transform.with_named_sequence" in body:
        return body
    return f"""module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(
      %root: !transform.any_op {{transform.readonly}}) {{
{body}
    transform.yield
  }}
}}
"""


def apply(text, body, *flags):
    """Applies the transform ops in `body` to the payload `text`."""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(script(body))
        file.flush()
        preload = f"--transform-preload-library=transform-library-paths={file.name}"
        return opt(text, preload, "--transform-interpreter", *flags)


def execute(text):
    """Runs the @main of a memref-level program and returns its output."""
    return run([pathlib.Path(__file__).with_name("execute")], text)

"""Applies the schedules in examples/amdgpu, and simulates the results."""

import pathlib
import re
import subprocess
import tempfile

import harness

EXAMPLES = pathlib.Path(__file__).parents[3] / "examples" / "amdgpu"
LDS_BYTES = {"gfx90a": 65536, "gfx942": 65536, "gfx950": 163840}


def knobs(example):
    """Returns the options of each knob of an example's schedule."""
    text = (EXAMPLES / f"{example}.schedule.mlir").read_text()
    found = re.findall(r'knob<"(\w+)">[^\[]*\[([^\]]*)\]', text)
    return {name: re.findall(r"\w+", options) for name, options in found}


def sample(example, rng, seed):
    """Chooses each knob. Successive seeds go through the chips."""
    space = knobs(example)
    settings = {name: rng.choice(options) for name, options in space.items()}
    return settings | {"chip": space["chip"][seed % len(space["chip"])]}


def apply(example, payload, settings):
    script = EXAMPLES / f"{example}.schedule.mlir"
    return harness.opt(
        payload,
        f"--transform-preload-library=transform-library-paths={script}",
        "--transform-interpreter",
        *(f"--set={name}={value}" for name, value in settings.items()),
    )


def simulate(scheduled, payload, chip):
    """Returns the simulator's error, or None if the two compute the same."""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(payload)
        file.flush()
        done = subprocess.run(
            ["transform-sim", "--chip", chip, "--compare", file.name],
            input=scheduled,
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode == 0 and "elements match" in done.stdout:
        return None
    return done.stderr or f"exit status {done.returncode}"


def check(example, payload, settings):
    """Ends the test unless the scheduled payload goes through LDS and is right."""
    scheduled = apply(example, payload, settings)
    if "address_space<workgroup>" not in scheduled:
        harness.fail(f"{settings}: the kernel does not use LDS", payload)
    if error := simulate(scheduled, payload, settings["chip"]):
        harness.fail(f"{settings}: {error}", payload)


def matmul(m, n, k):
    a, b, c = f"tensor<{m}x{k}xf16>", f"tensor<{k}x{n}xf16>", f"tensor<{m}x{n}xf32>"
    return f"""func.func @matmul(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
  %r = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
  return %r : {c}
}}
"""


def extent(rng, tile, most_tiles):
    """Returns a size that `tile` divides, or leaves some kind of rest of."""
    whole = tile * rng.randint(1, most_tiles)
    rests = [0, 1, tile - 1, 8 * rng.randrange(tile // 8), rng.randrange(tile)]
    return whole - rng.choice(rests)

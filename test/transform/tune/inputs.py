# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %if checked %{ --no-memory-cap %}
"""Files as people save them give one result, and bad ones a quick error."""

import pathlib
import resource
import subprocess
import sys

from harness import script
from sweeps import INPUTS, command, outputs, run, tune

FILES = {"payload": INPUTS / "add.mlir", "script": INPUTS / "tiles.mlir"}
PINS = ("--set=tile=8", "--set=idle=false")


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    # ASan reserves terabytes of address space.
    if "--no-memory-cap" not in sys.argv:
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


def save(name, contents):
    path = pathlib.Path(name)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


def refuses(message, *flags, out="refused", **files):
    errors = run(command(out, *flags, **files), status=1, preexec_fn=cap).stderr
    assert message in errors, (message, errors[:2000])


def bytecode(text):
    return subprocess.check_output(
        ["transform-opt", "--emit-bytecode"], input=text.encode()
    )


tune("plain", *PINS)
for name, change in {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "no newline": lambda text: text.rstrip(),
    "größe, 大小": lambda text: "// Größe, 大小\n" + text,
    "bytecode": bytecode,
}.items():
    files = {
        role: save(f"{name} {role}.mlir", change(path.read_text()))
        for role, path in FILES.items()
    }
    tune(name, *PINS, **files)
    assert outputs(name) == outputs("plain"), name

for role, path in FILES.items():
    good = path.read_text()
    refuses("No such file", **{role: "missing.mlir"})
    refuses("Is a directory", **{role: "plain"})
    for contents, message in (
        ("", "it is empty"),
        ("// Nothing yet.\n", "it holds no ops"),
        (good.rstrip()[:-1], "bad.mlir:"),
        (bytecode(good)[:-9], "cannot read 'bad.mlir'"),
        (good.encode("utf-16"), "save it as plain UTF-8"),
        ("module {\n" * 100_000, "more than 1000 levels deep"),
    ):
        refuses(message, **{role: save("bad.mlir", contents)})

constant = save("bad.mlir", script("%c = arith.constant 0 : index"))
refuses("'arith.constant' is not a transform op", script=constant)
refuses("has no named sequence '__transform_main'", script=FILES["payload"])
refuses("the payload has a named sequence", payload=FILES["script"])
refuses("is a second payload", FILES["payload"])
refuses("--limit must be at least 1", "--limit=0")
refuses("--timeout must be above 0", "--timeout=0")
refuses("--measure-arg needs --measure", "--measure-arg=1")
refuses("--chip is needed", chip="")
refuses("--out is needed", out="")
refuses("Unknown command line argument", "--amdgpu-promote-alloca-to-vector-limit=1")
assert not pathlib.Path("refused").exists()

refuses("cannot write 'bad.mlir': Not a directory", out="bad.mlir")
before = outputs("plain")
pathlib.Path("plain/best.hsaco").unlink()
pathlib.Path("plain/best.hsaco").mkdir()
refuses("cannot write 'plain/best.hsaco': Is a directory", *PINS, out="plain")
assert pathlib.Path("plain/results.jsonl").read_bytes() == before["results.jsonl"]
with open("/dev/full", "w") as full:
    done = subprocess.run(command("crlf", *PINS), stdout=full, stderr=subprocess.PIPE)
assert done.returncode == 1 and b"No space left on device" in done.stderr

# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %if checked %{ --no-memory-cap %}
"""Bad input gets an error, not a crash, under caps on time and memory."""

import pathlib
import re
import resource
import subprocess
import sys

from harness import script

PAYLOAD = "func.func @f() {\n  return\n}\n"
SCRIPT = script("")
LIMIT = 1000


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    # ASan reserves terabytes of address space.
    if "--no-memory-cap" not in sys.argv:
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


def transform(payload, library):
    """Runs on files with these contents, where None is a missing file."""
    for name, contents in (("payload.mlir", payload), ("script.mlir", library)):
        path = pathlib.Path(name)
        path.unlink(missing_ok=True)
        if contents is not None:
            path.write_bytes(
                contents.encode() if isinstance(contents, str) else contents
            )
    pathlib.Path("out.mlir").write_text("precious")
    return subprocess.run(
        [
            "transform-opt",
            "payload.mlir",
            "--transform-preload-library=transform-library-paths=script.mlir",
            "--transform-interpreter",
            "-o=out.mlir",
        ],
        preexec_fn=cap,
        capture_output=True,
        text=True,
        errors="replace",
    )


def refuses(payload, library, message):
    done = transform(payload, library)
    assert done.returncode == 1, (message, done.returncode, done.stderr[:2000])
    assert re.search(message, done.stderr), (message, done.stderr[:2000])
    assert pathlib.Path("out.mlir").read_text() == "precious", message


def nest(depth):
    return "scf.execute_region {\n" * depth + "scf.yield }\n" * depth


def bytecode(text):
    """Stock mlir-opt reads deep text if its stack is large."""
    command = (
        "ulimit -s $(ulimit -Hs); mlir-opt --mlir-disable-threading --emit-bytecode"
    )
    return subprocess.check_output(["sh", "-c", command], input=text.encode())


def bad_files(good):
    yield None, "No such file|neither a file nor a directory"
    yield "", "it is empty"
    yield " \r\n", "it is empty"
    yield good.rstrip()[:-1], "error: "
    yield bytecode(good)[:-9], "error: "
    yield b"\xef\xbb\xbf" + good.encode(), "byte order mark"
    yield good.encode("utf-16"), "byte order mark"
    too_deep = f"more than {LIMIT} levels deep"
    yield nest(100_000), too_deep
    yield bytecode(f"func.func @f() {{ {nest(LIMIT)} return }}"), too_deep
    yield "#a = " + "[" * 100_000, too_deep
    yield "!t = " + "tuple<" * 100_000, too_deep
    yield "#m = affine_map<(i) -> " + "(" * 100_000, too_deep


for bad, message in bad_files(PAYLOAD):
    refuses(bad, SCRIPT, message)
for bad, message in bad_files(SCRIPT):
    refuses(PAYLOAD, bad, message)
refuses(PAYLOAD, "// Nothing yet.\n", "__transform_main")

constant = "%c = arith.constant 0 : index"
for body in (
    constant,
    "transform.alternatives {\n"
    f"^bb0(%scope: !transform.any_op):\n{constant}\ntransform.yield }}",
    f'transform.tune.alternatives<"a"> selected_region = 0 {{\n{constant}\n}}',
):
    message = "'arith.constant' is not a transform op"
    refuses(PAYLOAD, script(body), message)
    refuses(
        script(body), "module attributes {transform.with_named_sequence} {}", message
    )

# Input at the limit is fine, and brackets in comments and strings do not count.
text = "{" * 2 * LIMIT
accepted = f'// {text}\nmodule attributes {{a.b = "{text}"}} {{\n{nest(LIMIT - 1)}}}'
done = transform(accepted, SCRIPT)
assert done.returncode == 0, done.stderr[:2000]

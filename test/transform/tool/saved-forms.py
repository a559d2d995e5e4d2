# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %examples/four_rewrites
"""Files give the same result however an editor or a tool saved them."""

import pathlib
import subprocess
import sys

from harness import opt


def bytecode(text):
    return subprocess.check_output(["transform-opt", "--emit-bytecode"], input=text)


FORMS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "no final newline": lambda text: text.rstrip(),
    "ends in a comment": lambda text: text + b"// end",
    "tabs": lambda text: text.replace(b"  ", b"\t"),
    "größe 行列": lambda text: "// Größe 行列 ✓\n".encode() + text,
    "latin-1": lambda text: "// Größe\n".encode("latin-1") + text,
    "bytecode": bytecode,
}

results = {}
for name, save in FORMS.items():
    folder = pathlib.Path(f"saved as {name}")
    folder.mkdir()
    for source in pathlib.Path(sys.argv[1]).glob("*.mlir"):
        (folder / source.name).write_bytes(save(source.read_bytes()))
    results[name] = opt(
        "",
        folder / "payload.mlir",
        f'--transform-preload-library=transform-library-paths="{folder}/script.mlir"',
        "--transform-interpreter",
    )
    assert results[name] == results["clean"], name
assert "affine.for" in results["clean"]

# RUN: rm -rf %t && %python %s %root %build %t
"""Runs the examples in the README and in docs/.

An `mlir` block that starts with `// Script` is applied to the `// Payload` block before
it, and must give the `// Result` block after it. Any other must parse. The `sh` blocks of
a page run in order, in a folder that looks like a built checkout.
"""

import difflib
import pathlib
import re
import subprocess
import sys
import textwrap

from harness import apply, opt

root, build, scratch = map(pathlib.Path, sys.argv[1:])


def check_mlir(page, blocks):
    payload = actual = None
    for block in blocks:
        if block.startswith("// Payload"):
            payload = block
        elif block.startswith("// Script"):
            actual = apply(payload, block)
        elif block.startswith("// Result"):
            lines = opt(block).splitlines(), opt(actual).splitlines()
            difference = "\n".join(difflib.unified_diff(*lines, "stated", "actual"))
            assert not difference, f"{page}:\n{difference}"
        else:
            opt(block)


def check_shell(page, blocks):
    folder = scratch / page.stem
    folder.mkdir(parents=True)
    (folder / "build").symlink_to(build)
    for name in ("bench", "examples", "scripts", "test"):
        (folder / name).symlink_to(root / name)
    commands = "".join(blocks)
    subprocess.run(["bash", "-exo", "pipefail", "-c", commands], cwd=folder, check=True)


def check_links(page, text):
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", text):
        assert (page.parent / target).exists(), f"{page} links to {target}"


scripts = 0
for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
    print(page)
    text = page.read_text()
    blocks = {"mlir": [], "sh": []}
    for language, body in re.findall(r"```(\w*)\n(.*?) *```", text, re.S):
        blocks.setdefault(language, []).append(textwrap.dedent(body))
    check_mlir(page, blocks["mlir"])
    check_shell(page, blocks["sh"])
    check_links(page, text)
    scripts += text.count("// Script")
assert scripts > 0

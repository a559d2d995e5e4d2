# RUN: %python %s %root
"""The includes follow the layers of docs/architecture.md."""

import pathlib
import re
import sys

root = pathlib.Path(sys.argv[1])
table = (root / "docs/architecture.md").read_text().split("\n## ")[1]
rows = [re.findall(r"`(\w+)`", row) for row in re.findall(r"(?m)^\| (`.*?) \|", table)]
levels = {layer: level for level, row in enumerate(rows) for layer in row}

paths = [path for path in root.glob("[il]*/TransformExt/*/**/*") if path.is_file()]
assert len(paths) > 100
for path in paths:
    layer = path.relative_to(root).parts[2]
    includes = re.findall(r'(?m)^#include "(.*)"', path.read_text())
    for include in includes:
        message = f"{path} includes {include}"
        if used := re.match(r"TransformExt/(\w+)/", include):
            assert used[1] == layer or levels[used[1]] < levels[layer], message
        if levels[layer] <= levels["Rewrites"]:
            assert not re.match(r"mlir/(Dialect/Transform|Pass)/", include), message
            assert ".." not in include, message
    rewrites = {name for name in includes if name.startswith("TransformExt/Rewrites/")}
    assert layer != "Rewrites" or len(rewrites) <= 1, f"{path} includes {rewrites}"

# RUN: %python %s
"""transform-opt has the dialects, passes and flags of mlir-opt, tests aside."""

import re

from harness import run


def dialects(tool):
    return set(run([tool, "--show-dialects"], "").split(":")[1].strip().split(","))


def passes(tool):
    return set(re.findall(r"^  --([\w-]+)", run([tool, "--list-passes"], ""), re.M))


def flags(tool):
    # LLVM's own flags depend on which of its libraries a tool links.
    text = run([tool, "--help"], "")
    wanted = r"mlir|remark|verify|split|emit-bytecode|pass-pipeline|allow-unreg|irdl"
    return set(re.findall(rf"^  --((?:{wanted})[\w-]*)", text, re.M))


for find in (dialects, passes, flags):
    stock = {name for name in find("mlir-opt") if "test" not in name}
    assert len(stock) > 10, (find.__name__, stock)
    missing = stock - find("transform-opt")
    assert not missing, (find.__name__, missing)

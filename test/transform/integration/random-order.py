# RUN: %python %s
"""Applies the rewrites in random order to random targets of mixed programs."""

import collections
import json
import random
import re

from harness import apply, execute, fail, opt, seeds
from mixed_programs import generate_program, model_gathers

OP = "!transform.any_op"
VALUE = "!transform.any_value"
FUNCTIONS = [f"f{i}" for i in range(8)]
REWRITES = [
    ("bubble_down_memory_space_casts", []),
    ("fold_memref_casts", []),
    ("fold_views_into_gather_to_lds", []),
    ("raise_memref_to_affine", []),
    ("raise_memref_to_affine", ["raise_loops"]),
    ("promote_tensor", []),
    ("promote_tensor", ["linalg_copy"]),
]
# The generic form shows the attributes of implicit terminators too.
FLAGS = ["-o=/dev/null", "--mlir-print-op-generic"]
TARGETS = [
    "func.func",
    "scf.for",
    "scf.if",
    "affine.for",
    "memref.load",
    "memref.store",
    "memref.subview",
    "memref.memory_space_cast",
    "memref.cast",
    "amdgpu.gather_to_lds",
    "func.call",
]


def match(handle, names):
    ops = f"ops{{{json.dumps(names)}}}" if names else ""
    return f"{handle} = transform.structured.match {ops} in %f : ({OP}) -> {OP}\n"


def write_rewrite(rng, op, attributes):
    attributes = f"{{{', '.join(attributes)}}}"
    if op == "promote_tensor":
        return f"""{match("%users", rng.sample(["linalg.add", "linalg.matmul"], rng.randint(1, 2)))}
        %tensors = transform.get_operand %users[{rng.randrange(3)}] : ({OP}) -> {VALUE}
        transform.ext.{op} to 3 %tensors {attributes} : {VALUE}\n"""
    target = rng.choices(["%root", "%f", "%some"], [1, 10, 14])[0]
    return f"""{match("%some", rng.sample(TARGETS, rng.randint(1, 4)))}
    %rewritten = transform.ext.{op} {target} {attributes} : ({OP}) -> {OP}
    transform.verify %rewritten : {OP}\n"""


def write_step(rng):
    """Prints the function before and after a rewrite, which may fail."""
    op, attributes = rng.choice(REWRITES)
    attributes = attributes + ["require_all"] * (rng.random() < 0.3)
    return f"""transform.print %f {{name = "before {op}"}} : {OP}
    transform.sequence %f : {OP} failures(suppress) {{
    ^bb0(%outer: {OP}):
      transform.sequence %f : {OP} failures(propagate) {{
      ^bb0(%inner: {OP}):
        {write_rewrite(rng, op, attributes)}
        transform.print %f {{name = "applied", skip_regions}} : {OP}
      }}
    }}
    transform.verify %root : {OP}
    transform.print %f {{name = "after"}} : {OP}\n"""


def write_steps(rng, function):
    """Marks ops through one handle before and after the steps, and counts its ops."""
    return f"""transform.sequence %root : {OP} failures(propagate) {{
    ^bb0(%module: {OP}):
      %f = transform.structured.match attributes {{sym_name = "{function}"}} in %root
          : ({OP}) -> {OP}
      {match("%all", None)}
      {match("%loads", ["memref.load", "memref.subview", "memref.cast", "arith.addi"])}
      %values = transform.get_result %loads[0] : ({OP}) -> {VALUE}
      transform.annotate %all "mark.before" : {OP}
      {"".join(write_step(rng) for _ in range(7))}
      transform.annotate %all "mark.held" : {OP}
      %count = transform.num_associations %all : ({OP}) -> !transform.param<i64>
      transform.annotate %f "mark.count" = %count : {OP}, !transform.param<i64>
      transform.debug.emit_remark_at %values, "alive" : {VALUE}
      transform.print %f {{name = "end"}} : {OP}
    }}\n"""


def check_prints(output, seen):
    """Returns what is wrong with the states that the script printed, if anything."""
    parts = re.split(r"\[\[\[ IR printer: (\w+) ?(\w*) \]\]\]\n", output)
    for stage, detail, state in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if stage == "before":
            op, before, applied = detail, state, False
        elif stage == "applied":
            applied = True
        elif stage == "after":
            if not applied and state != before:
                return f"{op} failed, but changed the payload"
            seen[op] += state != before
            seen["failures"] += not applied
        elif stage == "end":
            count = int(re.search(r"mark.count = (\d+)", state)[1])
            if count != state.count("mark.held"):
                return "a handle holds an erased op"
            # A cast that moves down may become several, which copy its attributes.
            if re.search(r"(?m)^(?!.*(cast\"|mark.held)).*mark.before", state):
                return "a handle lost an op that was only replaced"
    return None


def run_program(text):
    bufferize = "--one-shot-bufferize=allow-return-allocs-from-loops"
    return execute(opt(model_gathers(opt(text)), bufferize))


seen = collections.Counter()
for seed in seeds(quick=4, long=300):
    rng = random.Random(seed)
    payload = generate_program(rng, FUNCTIONS)
    steps = "".join(write_steps(rng, function) for function in FUNCTIONS)
    steps += 'transform.print {name = "result"}'
    output = apply(payload, steps, *FLAGS)
    prints, result = output.split("[[[ IR printer: result top-level ]]]\n")
    problem = check_prints(prints, seen)
    if apply(payload, steps, *FLAGS, "--mlir-disable-threading") != output:
        problem = "a second run gave another result"
    if run_program(result) != run_program(payload):
        problem = "the program prints something else"
    if problem:
        fail(f"seed {seed}: {problem}", payload)

print(seen)
assert all(seen[key] for key in ["failures", *dict(REWRITES)]), seen

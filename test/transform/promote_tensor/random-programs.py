# RUN: %python %s
"""Promotes random values of random programs, which must print the same after.

Each allocation is filled with a poison value first, so a copy that is wrongly
omitted shows in the output.
"""

import random
import re
import subprocess

import harness
import tensor_programs as programs

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
FUNCTIONS = 36
POISON = -559038737

# The functions take these in turn. Each is a list of ops.
VARIANTS = [
    ["to 1 %values : !value"],
    ["to 1 %values for %users : !value, !op"],
    ["to 1 %values {linalg_copy, static_bound} : !value"],
    ["%values : !value"],
    ["to 1 %values for %users {linalg_copy} : !value, !op", "to 2 %values : !value"],
    ["to 1 %values : !value"],
]


def script(variants):
    lines = []
    for index, ops in enumerate(variants):
        lines.append(f"""
    %functions{index} = transform.structured.match attributes {{variant = {index}}}
        in %root : (!op) -> !op
    transform.foreach %functions{index} : !op {{
    ^bb0(%function: !op):""")
        for op in ops:
            # Some random sizes have no bound.
            mode = "suppress" if "static_bound" in op else "propagate"
            lines.append(f"transform.sequence %function : !op failures({mode}) {{")
            lines.append("^bb0(%f: !op):")
            for n in range(4):
                lines.append(f"""
      %op{n} = transform.structured.match attributes {{promote = {n}}} in %f
          : (!op) -> !op
      %value{n} = transform.get_operand %op{n}[{n}] : (!op) -> !value""")
            lines.append(f"""
      %values = transform.merge_handles %value3, %value0, %value2, %value1 : !value
      %users = transform.structured.match attributes {{user}} in %f : (!op) -> !op
      transform.ext.promote_tensor {op}
    }}""")
        lines.append("}")
    text = "\n".join(lines).replace("!op", "!transform.any_op")
    return text.replace("!value", "!transform.any_value")


def execute(payload):
    """Returns what each function prints, with fresh memory poisoned."""
    text = harness.opt(payload, BUFFERIZE)
    text = re.sub(
        r"%(\w+) = memref\.alloc\(.* : (memref<.*>)",
        rf"""\g<0>
        %poison_\1 = arith.constant {POISON} : i32
        linalg.fill ins(%poison_\1 : i32) outs(%\1 : \2)""",
        text,
    )
    return harness.execute(text).split("@")[1:]


def generate(seed):
    """Returns functions by name, but not the few that do not bufferize as it is."""
    functions = {}
    for index in range(FUNCTIONS):
        function = programs.Function(random.Random(f"{seed} {index}"), f"f{index}")
        variant = f"variant = {index % len(VARIANTS)}"
        functions[function.name] = function.generate(variant)
    bufferized = subprocess.run(
        ["transform-opt", "--split-input-file", BUFFERIZE],
        input="// -----\n".join(programs.PRELUDE + f for f in functions.values()),
        capture_output=True,
        text=True,
        check=False,
    ).stdout
    functions = {n: text for n, text in functions.items() if f"@{n}(" in bufferized}
    assert len(functions) > FUNCTIONS * 0.8
    return functions


def check(seed):
    functions = generate(seed)
    payload = programs.program(functions)
    promoted = harness.apply(payload, script(VARIANTS))
    if promoted.count("memory_space") < FUNCTIONS:
        harness.fail(f"seed {seed}: too little was promoted", payload)

    before, after = execute(payload), execute(promoted)
    for name, expected, actual in zip(functions, before, after, strict=True):
        if expected != actual or str(POISON) in expected:
            message = f"seed {seed}, before: {expected}after: {actual}"
            harness.fail(message, programs.program({name: functions[name]}))

    repeated = script([ops[-1:] for ops in VARIANTS])
    if harness.apply(promoted, repeated) != promoted:
        harness.fail(f"seed {seed}: a second run changed the payload", promoted)


for seed in harness.seeds(quick=1, long=100):
    check(seed)

# RUN: %python %s
"""Promoted tiles keep their space and their values through canonicalization.

It removes the loop and the slices of a tile that is as large as its tensor.
"""

import itertools

import harness

TYPE = "tensor<3x3xi32>"
TILINGS = {
    "exact": [("for", 3, 3)],
    "large": [("for", 4, 4)],
    "ragged": [("for", 2, 4)],
    "exact_parallel": [("forall", 3, 3)],
    "large_parallel": [("forall", 4, 4)],
    "nested": [("forall", 8, 8), ("for", 4, 4)],
    "nested_parallel": [("for", 8, 8), ("forall", 4, 4)],
}
OPTIONS = ["", "{static_bound}", "{linalg_copy}", "{linalg_copy, static_bound}"]
# The matrix plus its square.
EXPECTED = "( ( 31, 38, 45 ), ( 70, 86, 102 ), ( 109, 134, 159 ) )"


def function(name):
    return f"""
func.func @{name}(%a: {TYPE}, %c: {TYPE}, %n: index) -> {TYPE} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c) -> {TYPE} {{
    %p = linalg.matmul {{{name}}} ins(%a, %a : {TYPE}, {TYPE}) outs(%acc : {TYPE}) -> {TYPE}
    scf.yield %p : {TYPE}
  }}
  return %r : {TYPE}
}}"""


def call(name):
    return f"""
  %{name} = call @{name}(%a, %a, %c1) : ({TYPE}, {TYPE}, index) -> {TYPE}
  %v{name} = vector.transfer_read %{name}[%c0, %c0], %pad : {TYPE}, vector<3x3xi32>
  vector.print %v{name} : vector<3x3xi32>"""


def schedule(name, tiling, options):
    op = f"%{name}"
    text = f"{op} = transform.structured.match attributes {{{name}}} in %root : (!op) -> !op\n"
    for kind, *sizes in tiling:
        loops = 2 if kind == "for" else 1
        text += f"""{op}_, {op}_loops:{loops} = transform.structured.tile_using_{kind} {op}
            tile_sizes {sizes} : (!op) -> (!op{", !op" * loops})\n"""
        op += "_"
    text += f"""{op}_all = transform.get_operand {op}[all] : (!op) -> !value
        transform.ext.promote_tensor to 1 {op}_all {options} : !value\n"""
    text = text.replace("!op", "!transform.any_op")
    return text.replace("!value", "!transform.any_value")


cases = {
    f"{name}{index}": (tiling, options)
    for (name, tiling), (index, options) in itertools.product(
        TILINGS.items(), enumerate(OPTIONS)
    )
}
payload = f"""{"".join(map(function, cases))}
func.func @main() {{
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : {TYPE}
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  {"".join(map(call, cases))}
  return
}}"""
script = "".join(schedule(name, *case) for name, case in cases.items())
promoted = harness.apply(payload, script)

for cleanup in [[], ["--canonicalize", "--cse"]]:
    harness.opt(promoted, *cleanup, "--one-shot-bufferize")
    text = harness.opt(
        promoted, *cleanup, "--one-shot-bufferize=bufferize-function-boundaries"
    )
    allocations = [line for line in text.splitlines() if "memref.alloc" in line]
    if sum(line.endswith(", 1>") for line in allocations) != 3 * len(cases):
        harness.fail(f"{cleanup}: a tile lost its memory space", text)
    if harness.execute(text).splitlines() != [EXPECTED] * len(cases):
        harness.fail(f"{cleanup}: a product is wrong", text)

# RUN: %python %s
"""Long chains need one allocation, and large handles keep their values."""

import harness

TYPE = "tensor<4xi32>"
SCRIPT = """
    %ops = transform.structured.match ops{["tensor.insert"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %values = transform.get_operand %ops[1]
        : (!transform.any_op) -> !transform.any_value
    transform.ext.promote_tensor to 1 %values : !transform.any_value
"""


def promote(lines):
    header = f"func.func @f(%t0: {TYPE}, %k: i32, %i: index) {{"
    return harness.apply("\n".join([header, *lines, "return }"]), SCRIPT)


def insert(n):
    return f"%u{n} = tensor.insert %k into %t{n}[%i] : {TYPE}"


chain = promote(
    f"{insert(n)} %t{n + 1} = tensor.cast %u{n} : {TYPE} to {TYPE}"
    for n in range(10_000)
)
assert chain.count("alloc_tensor") == chain.count("materialize_in_destination") == 1

for count, left in [(1000, 0), (1001, 1001)]:
    empties = promote(
        f"%t{n} = tensor.empty() : {TYPE} {insert(n)}" for n in range(1, count + 1)
    )
    assert empties.count("alloc_tensor") == count
    assert empties.count("tensor.empty") == left

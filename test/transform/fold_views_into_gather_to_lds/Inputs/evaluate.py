"""Evaluates the index arithmetic of a function printed with its locations."""

import re

WORD = 2**64
BINARY = {
    "addi": lambda a, b: a + b,
    "subi": lambda a, b: a - b,
    "muli": lambda a, b: a * b,
    "maxsi": max,
    "divui": lambda a, b: a % WORD // b,
    "remui": lambda a, b: a % WORD % b,
    "divsi": lambda a, b: abs(a) // b * (-1 if a < 0 else 1),
    "remsi": lambda a, b: abs(a) % b * (-1 if a < 0 else 1),
}


def apply_map(text, operands):
    head, result = re.search(r"affine_map<(.*) -> \((.*)\)>", text).groups()
    # Python gives these operators the same precedence and rounding.
    result = result.replace("floordiv", "//").replace("mod", "%")
    return eval(result, {}, dict(zip(re.findall(r"\w+", head), operands, strict=True)))


def evaluate(function, inputs):
    """Returns the memrefs and indices of each gather, in one iteration.

    `inputs` has the value of each argument, loop variable and view by the name
    in its location.
    """
    values, accesses = {}, []
    for line in function.splitlines():
        for name, location in re.findall(r'(%\w+): [^%]*?loc\("(\w+)"\)', line):
            values[name] = inputs[location]
        found = re.match(r" *(?:(%[\w-]+)(?::\d+)? = )?(\w+)\.(\w+) (.*)", line)
        if not found or found[2] == "func":
            continue
        result, dialect, op, rest = found.groups()
        location = re.search(r'loc\("(\w+)"\)$', rest)
        operands = [values.get(name) for name in re.findall(r"%[\w#-]+", rest)]
        if op == "for":
            values[rest.split()[0]] = inputs[f"loop{operands[2]}"]
        elif op == "gather_to_lds":
            split = len(operands[0].sizes) + 1
            accesses += [operands[:split], operands[split:]]
        elif op == "dim":
            values[result] = operands[0].sizes[operands[1]].value
        elif dialect == "memref":
            values[result] = inputs[location[1]]
        elif op == "constant":
            values[result] = int(rest.split()[0])
        elif op == "apply":
            values[result] = apply_map(rest, operands)
        elif op in ("linearize_index", "delinearize_index"):
            radix = int(re.search(r"(\d+)\) :", rest)[1])
            if op == "linearize_index":
                values[result] = operands[0] * radix + operands[1]
            else:
                values[f"{result}#0"], values[f"{result}#1"] = divmod(
                    operands[0], radix
                )
        else:
            values[result] = BINARY[op](*operands)
    return accesses

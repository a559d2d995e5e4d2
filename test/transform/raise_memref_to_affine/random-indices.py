# RUN: %python %s
"""Random arith indices, negative and wrapping ones too, keep their values.

A model computes each value, so that no program has undefined behaviour and the
output is checked against something other than MLIR.
"""

import itertools
import operator
import random
from typing import NamedTuple

import harness

SIZE = 251
TYPE = f"memref<{SIZE}xi32>"
KERNELS_PER_SEED = 30
WIDTHS = {"index": 64, "i64": 64, "i32": 32, "i8": 8}
# These two stock patterns drop a pair of casts even if the first one truncates.
CANONICALIZE = (
    "--canonicalize=disable-patterns={(anonymous namespace)::IndexCastOfIndexCast,"
    "(anonymous namespace)::IndexCastUIOfIndexCastUI}"
)
RAISE = """transform.ext.raise_memref_to_affine %root {raise_loops}
    : (!transform.any_op) -> !transform.any_op"""


def truncate(x, y):
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


SIGNED = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "shli": operator.lshift,
    "shrsi": operator.rshift,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "divsi": truncate,
    "remsi": lambda x, y: x - y * truncate(x, y),
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda x, y: -(-x // y),
    "minsi": min,
    "maxsi": max,
}
UNSIGNED = {
    "shrui": operator.rshift,
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": lambda x, y: -(-x // y),
    "minui": min,
}
COMPARISONS = {"eq": operator.eq, "ne": operator.ne} | {
    sign + name: getattr(operator, name)
    for sign in "su"
    for name in ["lt", "le", "gt", "ge"]
}


class Value(NamedTuple):
    name: str
    type: str
    # One for each iteration.
    numbers: list

    def unsigned(self):
        return [x % (1 << WIDTHS[self.type]) for x in self.numbers]


def wrap(x, type):
    half = 1 << (WIDTHS[type] - 1)
    return (x + half) % (2 * half) - half


class Kernel:
    def __init__(self, rng):
        self.rng, self.lines = rng, []
        self.n, self.m = rng.randint(1, 5), rng.randint(-100, 100)
        self.first, self.step = rng.choice([0, 0, 2, -4]), rng.choice([1, 1, 2, 4])
        self.last = self.first + 3 * self.step
        rows = range(self.first, self.last, self.step)
        points = [(i, j) for i in rows for j in range(i, self.n + 8)]
        self.size = len(points)
        self.pool = [
            Value("%n", "index", [self.n] * self.size),
            Value("%m", "i8", [self.m] * self.size),
            Value("%i", "index", [i for i, _ in points]),
            Value("%j", "index", [j for _, j in points]),
        ]

    def emit(self, text, type, numbers):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return Value(name, type, numbers)

    def constant(self, x, type):
        return self.emit(f"arith.constant {x} : {type}", type, [x] * self.size)

    def pick(self, type):
        values = [value for value in self.pool if value.type == type]
        if values and self.rng.random() < 0.5:
            return self.rng.choice(values)
        return self.constant(self.rng.choice([-9, -4, -1, 1, 2, 3, 7, 64, 100]), type)

    def binary(self, x):
        rng = self.rng
        name = rng.choice([*SIGNED, *UNSIGNED, *["addi", "subi", "muli"] * 3])
        if name.startswith("sh"):
            y = self.constant(rng.randrange(7), x.type)
        elif "div" in name or "rem" in name:
            y = self.constant(rng.choice([1, 2, 3, 4, 6, 8, -2, -3]), x.type)
        else:
            y = self.pick(x.type)
        if name in SIGNED:
            exact = list(map(SIGNED[name], x.numbers, y.numbers))
        else:
            exact = list(map(UNSIGNED[name], x.unsigned(), y.unsigned()))
        numbers = [wrap(number, x.type) for number in exact]
        flag = ""
        if name in ["addi", "subi", "muli", "shli"]:
            if numbers != exact and x.type == "index":
                return x
            flag = "overflow<nsw>" if numbers == exact and rng.random() < 0.5 else ""
        text = f"arith.{name} {x.name}, {y.name} {flag} : {x.type}"
        return self.emit(text, x.type, numbers)

    def cast(self, x, type=None):
        type = type or self.rng.choice([t for t in WIDTHS if t != x.type])
        is_unsigned = self.rng.random() < 0.3
        if "index" in (x.type, type):
            name = "index_castui" if is_unsigned else "index_cast"
        elif WIDTHS[type] < WIDTHS[x.type]:
            name = "trunci"
        else:
            name = "extui" if is_unsigned else "extsi"
        numbers = [wrap(n, type) for n in (x.unsigned() if is_unsigned else x.numbers)]
        return self.emit(f"arith.{name} {x.name} : {x.type} to {type}", type, numbers)

    def compare(self, x, y):
        name = self.rng.choice(list(COMPARISONS))
        sides = [v.unsigned() if name[0] == "u" else v.numbers for v in (x, y)]
        text = f"arith.cmpi {name}, {x.name}, {y.name} : {x.type}"
        return self.emit(text, "i1", list(map(COMPARISONS[name], *sides)))

    def select(self, x):
        y = self.pick(x.type)
        test = self.compare(x, self.rng.choice([y, self.pick(x.type)]))
        rows = zip(test.numbers, x.numbers, y.numbers, strict=True)
        text = f"arith.select {test.name}, {x.name}, {y.name} : {x.type}"
        return self.emit(text, x.type, [a if holds else b for holds, a, b in rows])

    def probe(self, x):
        """Prints `x` modulo SIZE, by way of a load; returns what that prints."""
        guard = self.compare(x, self.pick(x.type))
        x = x if x.type == "index" else self.cast(x, "index")
        at = f"{x.name}_{len(self.lines)}".replace("%", "%at_")
        self.lines.append(f"""scf.if {guard.name} {{ vector.print %minus : i32 }}
            {at} = affine.apply affine_map<(x) -> (x mod {SIZE})>({x.name})
            {at}_x = memref.load %iota[{at}] : {TYPE}
            vector.print {at}_x : i32""")
        rows = zip(guard.numbers, x.numbers, strict=True)
        return [[-1] * holds + [number % SIZE] for holds, number in rows]

    def write(self, name):
        """Returns the function, and the numbers that it prints."""
        probes = []
        for _ in range(8):
            x = self.rng.choice(self.pool[-2:] + self.pool[:4])
            x = self.rng.choice([self.binary] * 6 + [self.cast] * 2 + [self.select])(x)
            # Comparing and regrouping huge values would overflow `index`.
            if max(map(abs, x.numbers)) < 1 << 40:
                self.pool.append(x)
                probes.append(self.probe(x))
        body = "\n".join(self.lines)
        text = f"""func.func @{name}(%iota: {TYPE}, %n: index, %m: i8) {{
            %minus = arith.constant -1 : i32
            %one = arith.constant 1 : index
            %end = affine.apply affine_map<()[n] -> (n + 8)>()[%n]
            affine.for %i = {self.first} to {self.last} step {self.step} {{
              scf.for %j = %i to %end step %one {{ {body} }} }}
            return }}\n"""
        return text, itertools.chain(*itertools.chain(*zip(*probes, strict=True)))


def program(rng):
    kernels, calls, expected = "", "", []
    for k in range(KERNELS_PER_SEED):
        kernel = Kernel(rng)
        text, numbers = kernel.write(f"kernel{k}")
        kernels += text
        expected += numbers
        calls += f"""%n{k} = arith.constant {kernel.n} : index
            %m{k} = arith.constant {kernel.m} : i8
            func.call @kernel{k}(%iota, %n{k}, %m{k}) : ({TYPE}, index, i8) -> ()\n"""
    text = f"""{kernels}
        memref.global constant @iota : {TYPE} = dense<{list(range(SIZE))}>
        func.func @main() {{
          %iota = memref.get_global @iota : {TYPE}
          {calls} return }}"""
    return text, expected


for seed in harness.seeds(quick=2, long=200):
    before, expected = program(random.Random(seed))
    after = harness.apply(before, RAISE)
    if not 0 < after.count("memref.load") < after.count("affine.load"):
        harness.fail(f"seed {seed}: most loads should raise, and some stay", before)
    if harness.apply(after, RAISE) != after:
        harness.fail(f"seed {seed}: a second run changed the payload", before)
    stages = {"before": before, "after": after}
    stages["canonicalized"] = harness.opt(after, CANONICALIZE)
    for stage, text in stages.items():
        if list(map(int, harness.execute(text).split())) != expected:
            harness.fail(f"seed {seed}: wrong output in stage '{stage}'", before)

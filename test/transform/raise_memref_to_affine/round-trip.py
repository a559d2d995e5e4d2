# RUN: %python %s
"""Random affine programs, lowered and raised, come back whole and mean the same."""

import random
import re

import harness

SIZE = 23
TYPE = f"memref<{SIZE}xi32>"
KERNELS_PER_SEED = 12
RAISE = """transform.ext.raise_memref_to_affine %root {raise_loops, require_all}
    : (!transform.any_op) -> !transform.any_op"""
LOWERINGS = [
    ["--lower-affine"],
    ["--lower-affine", "--canonicalize", "--cse"],
    ["--canonicalize", "--lower-affine", "--cse"],
]
COUNTED = re.compile(r"\b(?:affine|scf|memref)\.(load|store|for|if|parallel)\b")


class Kernel:
    def __init__(self, rng):
        self.rng, self.count = rng, 0

    def fresh(self):
        self.count += 1
        return f"%v{self.count}"

    def expr(self, rank, depth=2):
        rng = self.rng
        if depth == 0 or rng.random() < 0.2:
            return rng.choice([f"d{d}" for d in range(rank)] * 3 + ["s0", "s1"])
        left = self.expr(rank, depth - 1)
        kind = rng.choice(["+", "-", "const", "*", "floordiv", "ceildiv", "mod"])
        if kind in "+-":
            return f"({left} {kind} {self.expr(rank, depth - 1)})"
        if kind == "const":
            return f"({left} + {rng.randint(-6, 6)})"
        return f"({left} {kind} {rng.randint(2, 5)})"

    def bind(self, kind, results, loops):
        dims = ", ".join(f"d{d}" for d in range(len(loops)))
        arrow = "->" if kind == "map" else ":"
        head = f"affine_{kind}<({dims})[s0, s1] {arrow} ({', '.join(results)})>"
        return f"{head}({', '.join(loops)})[%n, %m]"

    def inline(self, expr, loops):
        expr = re.sub(r"d(\d)", lambda found: loops[int(found[1])], expr)
        return expr.replace("s0", "symbol(%n)").replace("s1", "symbol(%m)")

    def place(self, buffer, loops):
        index = self.inline(self.expr(len(loops), 3), loops)
        return f"{buffer}[{index} mod {SIZE}] : {TYPE}"

    def bounds(self, loops):
        rng, rank = self.rng, len(loops)
        lower = [str(rng.randint(-3, 1)), self.expr(rank, 1)][: rng.randint(1, 2)]
        upper = [str(rng.randint(3, 7)), self.expr(rank, 1) + " + 5"]
        return lower, upper[: rng.randint(1, 2)]

    def update(self, loops):
        x, y, z, w = (self.fresh() for _ in range(4))
        return f"""{x} = affine.load {self.place("%in", loops)}
            {y} = affine.load {self.place("%out", loops)}
            {z} = arith.muli {y}, %three : i32
            {w} = arith.addi {z}, {x} : i32
            affine.store {w}, {self.place("%out", loops)}\n"""

    def loop(self, loops, depth):
        i, (lower, upper) = self.fresh(), self.bounds(loops)
        head = f"""affine.for {i} = max {self.bind("map", lower, loops)}
            to min {self.bind("map", upper, loops)} step {self.rng.randint(1, 3)}"""
        body = self.block([*loops, i], depth + 1)
        if self.rng.random() < 0.7:
            return f"{head} {{\n{body}}}\n"
        total, carried, x, y = (self.fresh() for _ in range(4))
        return f"""{total} = {head} iter_args({carried} = %three) -> i32 {{ {body}
              {x} = affine.load {self.place("%out", [*loops, i])}
              {y} = arith.subi {x}, {carried} : i32
              affine.yield {y} : i32 }}
            affine.store {total}, {self.place("%out", loops)}\n"""

    def tiled(self, loops, depth):
        tile, i, size = self.fresh(), self.fresh(), self.rng.randint(2, 4)
        first = f"d{len(loops)}"
        last = [f"{first} + {size}", "s0 + 2"]
        return f"""affine.for {tile} = 0 to {self.bind("map", last[1:], loops)}
              step {size} {{
            affine.for {i} = {self.bind("map", [first], [*loops, tile])}
              to min {self.bind("map", last, [*loops, tile])} {{
            {self.block([*loops, tile, i], depth + 1)} }} }}\n"""

    def reduction(self, loops, _depth):
        total, i, j, x = (self.fresh() for _ in range(4))
        lower, upper = (
            self.inline(", ".join(side), loops) for side in self.bounds(loops)
        )
        kind = self.rng.choice(["addi", "muli", "andi", "ori"])
        return f"""{total} = affine.parallel ({i}, {j}) = (max({lower}), 0)
              to (min({upper}), 3) step (2, 1) reduce ("{kind}") -> i32 {{
              {x} = affine.load {self.place("%in", [*loops, i, j])}
              affine.yield {x} : i32 }}
            affine.store {total}, {self.place("%out", loops)}\n"""

    def branch(self, loops, depth):
        tests = [
            f"{self.expr(len(loops))} {self.rng.choice(['>=', '>=', '<=', '=='])} 1"
            for _ in range(self.rng.randint(1, 2))
        ]
        text = f"affine.if {self.bind('set', tests, loops)}"
        text += f" {{\n{self.block(loops, depth + 1)}}}"
        if self.rng.random() < 0.5:
            text += f" else {{\n{self.update(loops)}}}"
        return text + "\n"

    def block(self, loops, depth):
        nested = [self.loop, self.tiled, self.branch, self.reduction]
        if depth == 3 or self.rng.random() < 0.15 * depth:
            return self.update(loops)
        text = self.rng.choice(nested)(loops, depth)
        return text + (self.update(loops) if self.rng.random() < 0.3 else "")


def program(rng):
    signature = f"({TYPE}, {TYPE}, index, index) -> ()"
    values = [rng.randrange(1000) for _ in range(SIZE)]
    kernels, calls = "", ""
    for k in range(KERNELS_PER_SEED):
        kernels += f"""func.func @kernel{k}(%in: {TYPE}, %out: {TYPE},
              %n: index, %m: index) {{
            %three = arith.constant 3 : i32
            {rng.choice([Kernel.loop, Kernel.tiled])(Kernel(rng), [], 0)} return }}\n"""
        calls += f"""%n{k} = arith.constant {rng.randint(0, 6)} : index
            %m{k} = arith.constant {rng.randint(-5, 3)} : index
            func.call @kernel{k}(%in, %out, %n{k}, %m{k}) : {signature}
            func.call @printMemrefI32(%any) : (memref<*xi32>) -> ()\n"""
    return f"""{kernels}
        memref.global @in : {TYPE} = dense<{values}>
        memref.global @out : {TYPE} = dense<1>
        func.func private @printMemrefI32(memref<*xi32>)
        func.func @main() {{
          %in = memref.get_global @in : {TYPE}
          %out = memref.get_global @out : {TYPE}
          %any = memref.cast %out : {TYPE} to memref<*xi32>
          {calls} return }}"""


def run(text):
    return re.sub(r"0x\w+", "", harness.execute(text))


for seed in harness.seeds(quick=3, long=300):
    affine = program(random.Random(seed))
    lowered = harness.opt(affine, *LOWERINGS[seed % len(LOWERINGS)])
    raised = harness.apply(lowered, RAISE)
    left = re.search(r"scf\.|memref\.(load|store)|arith\.(select|cmpi).*index", raised)
    if left:
        harness.fail(f"seed {seed}: '{left[0]}' is left", lowered)
    if COUNTED.findall(raised) != COUNTED.findall(lowered):
        harness.fail(f"seed {seed}: other ops came back", lowered)
    if harness.apply(raised, RAISE) != raised:
        harness.fail(f"seed {seed}: a second run changed the payload", lowered)
    if run(raised) != run(lowered):
        harness.fail(f"seed {seed}: the output changed", lowered)
    if run(harness.opt(raised, "--canonicalize")) != run(lowered):
        harness.fail(f"seed {seed}: canonicalizing changed the output", lowered)

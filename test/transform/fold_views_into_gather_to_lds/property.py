"""Folds random chains of views, and checks each address against a model."""

# RUN: env PYTHONPATH=%S/Inputs:%root/test/transform/support %python %s

import random
import re
import subprocess

import harness
from evaluate import evaluate
from views import Views, join

FAT = "#amdgpu.address_space<fat_raw_buffer>"
SOURCE_SPACES = ["0", "1", "#gpu.address_space<global>", "7", FAT]
LDS_SPACES = ["3", "#gpu.address_space<workgroup>"]
TRIP_COUNTS = [3, 8]
PRINTING = ["--mlir-print-local-scope", "--mlir-print-debuginfo"]
FOLD = """%r = transform.ext.fold_views_into_gather_to_lds %root
    : (!transform.any_op) -> !transform.any_op"""


def is_fat(memref):
    return memref.space in ("7", FAT)


class Kernel:
    """Gathers in two loops, from and to random views with random indices."""

    def __init__(self, rng, name):
        self.rng = rng
        self.inputs, self.parameters, self.lines = {}, [], []
        self.views = Views(rng, self.argument)
        # The roots that each memref is allowed to fold to.
        self.must_reach = {}
        self.free = [self.argument(0) for _ in range(2)]
        self.terms = list(self.free)

        sources = [self.root(rng.choice(SOURCE_SPACES))]
        targets = [self.root(rng.choice(LDS_SPACES))]
        for trips in TRIP_COUNTS:
            self.extend(sources)
            self.extend(targets)
            low, high, step = map(self.constant, (0, trips, 1))
            self.lines.append(f"scf.for %i{trips} = {low} to {high} step {step} {{")
            self.terms.append(f"%i{trips}")
        self.extend(sources)
        contiguous = [m for m in targets if not m.sizes or str(m.strides[-1]) == "1"]
        for source in (sources[-1], rng.choice(sources)):
            target = (contiguous or targets)[-1]
            operands = join(f"{m.name}[{self.indices(m)}]" for m in (source, target))
            self.lines.append(
                f"amdgpu.gather_to_lds {operands} : i32, {source}, {target}"
            )
        body = "\n".join(self.lines)
        self.text = (
            f"func.func @{name}({join(self.parameters)}) {{\n{body}\n}}}}\nreturn\n}}\n"
        )

    def argument(self, value, type_name="index"):
        name = f"a{len(self.parameters)}"
        self.inputs[name] = value
        self.parameters.append(f'%{name}: {type_name} loc("{name}")')
        return f"%{name}"

    def define(self, op, results=""):
        name = f"v{len(self.lines)}"
        self.lines.append(f'%{name}{results} = {op} loc("{name}")')
        return f"%{name}"

    def constant(self, value):
        return self.define(f"arith.constant {value} : index")

    def root(self, space):
        root = self.views.root(space)
        root.name = self.argument(root, root)
        # Only the documented limits may keep a chain from its root.
        if not is_fat(root) and (space not in LDS_SPACES or root.identity):
            self.must_reach[root.name] = root
        return root

    def extend(self, chain):
        for _ in range(self.rng.randint(0, 4)):
            if made := self.views.any(chain[-1]):
                view, op = made
                view.name = self.define(f"memref.{op}")
                self.inputs[view.name[1:]] = view
                if chain[-1].name in self.must_reach and "reinterpret" not in op:
                    self.must_reach[view.name] = chain[0]
                chain.append(view)

    def term(self, depth):
        rng = self.rng
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(self.terms)
        a, b, n = self.term(depth - 1), rng.choice(self.terms), rng.choice([2, 3, 4, 8])
        kind = rng.choice(["affine", "affine", "arith", "arith", "split", "join"])
        if kind == "affine":
            expr = rng.choice(
                ["a * N + b", "(a * 2 + b * N) floordiv 4", "(a - 5) mod N"]
            )
            expr = expr.replace("N", str(n))
            return self.define(f"affine.apply affine_map<(a, b) -> ({expr})>({a}, {b})")
        if kind == "arith":
            op = rng.choice(["addi", "subi", "muli", "divsi", "remsi", "remui"])
            rhs = b if op in ("addi", "subi") else self.constant(n)
            return self.define(f"arith.{op} {a}, {rhs} : index")
        if kind == "join":
            return self.define(f"affine.linearize_index [{a}, {b}] by ({n}) : index")
        digits = self.define(
            f"affine.delinearize_index {a} into ({n}) : index, index", ":2"
        )
        if rng.random() < 0.5:
            return f"{digits}#{rng.randint(0, 1)}"
        both = f"disjoint [{digits}#0, {digits}#1]"
        return self.define(f"affine.linearize_index {both} by ({n}) : index")

    def index(self, size, is_free):
        if self.rng.random() < 0.2:
            return self.constant(self.rng.randrange(size))
        term = self.term(2)
        if is_free and self.rng.random() < 0.5:
            return term
        if self.rng.random() < 0.5:
            return self.define(f"arith.remui {term}, {self.constant(size)} : index")
        return self.define(f"affine.apply affine_map<(a) -> (a mod {size})>({term})")

    def indices(self, memref):
        return join(self.index(size.value, is_fat(memref)) for size in memref.sizes)

    def check(self, before, after):
        """Returns what is wrong with `after`, or None."""
        for _ in range(6):
            for name in self.free:
                self.inputs[name[1:]] = self.rng.randint(-9, 40)
            for trips in TRIP_COUNTS:
                self.inputs[f"loop{trips}"] = self.rng.randrange(trips)
            pairs = zip(
                evaluate(before, self.inputs), evaluate(after, self.inputs), strict=True
            )
            for (view, *old), (root, *new) in pairs:
                change = f"{view.name}{old} became {root.name}{new}"
                if view.address(old) != root.address(new):
                    return f"{change}, another address"
                if view.contains(old) and not root.contains(new):
                    return f"{change}, which is out of range"
                if self.must_reach.get(view.name, root) is not root:
                    return f"{change}, which is not the root"
        return None


def functions(module):
    return {
        found[1]: found[0]
        for found in re.finditer(r"func\.func @(\w+).*?return", module, re.DOTALL)
    }


def run(seed, count=100):
    rng = random.Random(seed)
    kernels = {f"k{n}": Kernel(rng, f"k{n}") for n in range(count)}

    # The verifier rejects some valid subviews and destinations; skip those.
    parsed = subprocess.run(
        ["transform-opt", "--split-input-file", *PRINTING],
        input="// -----\n".join(kernel.text for kernel in kernels.values()),
        capture_output=True,
        text=True,
        check=False,
    )
    before = functions(parsed.stdout)
    assert len(before) > count * 0.8, parsed.stderr

    folded = harness.apply("".join(kernels[n].text for n in before), FOLD, *PRINTING)
    after = functions(folded)
    for name, function in before.items():
        if fault := kernels[name].check(function, after[name]):
            harness.fail(f"seed {seed}: {fault}\n{after[name]}", kernels[name].text)
    if harness.apply(folded, FOLD, *PRINTING) != folded:
        harness.fail(f"seed {seed}: a second run changes the payload", folded)


for seed in harness.seeds(quick=2, long=200):
    run(seed)

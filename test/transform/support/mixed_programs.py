"""Random functions that give work to every rewrite at once.

A function mixes casts, views, control flow, calls, gathers and tensor ops on a few
buffers, and prints a checksum of each buffer.
"""

import contextlib
import dataclasses
import re

SIZE = 8
GLOBAL, WORKGROUP = 1, 3
TENSOR = "tensor<4x4xi32>"


def spell(number):
    return "?" if number is None else str(number)


@dataclasses.dataclass(frozen=True)
class Type:
    """A 2-D memref type, in which None is dynamic."""

    space: int
    sizes: tuple = (SIZE, SIZE)
    strides: tuple = (SIZE, 1)
    offset: int | None = 0

    def __str__(self):
        parts = ["x".join([*map(spell, self.sizes), "i32"])]
        if self != Type(self.space):
            strides = ", ".join(map(spell, self.strides))
            parts.append(f"strided<[{strides}], offset: {spell(self.offset)}>")
        if self.space:
            parts.append(str(self.space))
        return f"memref<{', '.join(parts)}>"


@dataclasses.dataclass(frozen=True)
class View:
    name: str
    type: Type
    # The sizes at run time.
    shape: tuple


class Function:
    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.lines, self.callees, self.count = [], [], 0
        # What is in scope. An index comes with a number that it is below.
        self.views, self.indices, self.scalars, self.tensors = [], [], [], []

    def fresh(self):
        self.count += 1
        return f"%v{self.count}"

    def define(self, text):
        name = self.fresh()
        self.lines.append(f"{name} = {text}")
        return name

    def constant(self, value, type="index"):
        return self.define(f"arith.constant {value} : {type}")

    @contextlib.contextmanager
    def scope(self):
        pools = self.views, self.indices, self.scalars, self.tensors
        sizes = [len(pool) for pool in pools]
        yield
        for pool, size in zip(pools, sizes, strict=True):
            del pool[size:]

    def pick(self, pool):
        """Favours recent values, so that chains form."""
        return self.rng.choice(pool[-3:] if self.rng.random() < 0.6 else pool)

    def index(self, limit):
        name, bound = self.pick(self.indices)
        if bound <= limit:
            return name
        remainder = self.rng.choice(["remsi", "remui"])
        return self.define(f"arith.{remainder} {name}, {self.constant(limit)} : index")

    def element(self, view):
        return f"{view.name}[{', '.join([self.index(n) for n in view.shape])}]"

    def derive(self, view, op, type, shape=None):
        name = self.define(f"memref.{op} : {view.type} to {type}")
        self.views.append(View(name, type, shape or view.shape))

    def pick_twins(self):
        view = self.pick(self.views)
        same = [v for v in self.views if (v.type, v.shape) == (view.type, view.shape)]
        return view, self.rng.choice(same)

    def condition(self):
        predicate = self.rng.choice(["slt", "sge", "eq", "ne"])
        lhs, rhs = self.index(4), self.index(4)
        return self.define(f"arith.cmpi {predicate}, {lhs}, {rhs} : index")

    def add_arithmetic(self, depth):
        (lhs, m), (rhs, n) = self.pick(self.indices), self.pick(self.indices)
        op = self.rng.choice(["addi", "muli", "divsi"])
        if op == "divsi" or self.rng.random() < 0.5:
            rhs, n = self.constant(2), 3
        bound = {"addi": m + n - 1, "muli": m * n, "divsi": m}[op]
        if bound < 1000:
            self.indices.append(
                (self.define(f"arith.{op} {lhs}, {rhs} : index"), bound)
            )

    def add_space_cast(self, depth):
        view = self.pick([v for v in self.views if v.type.space])
        type = dataclasses.replace(view.type, space=0)
        self.derive(view, f"memory_space_cast {view.name}", type)

    def add_shape_cast(self, depth):
        view = self.pick(self.views)
        strides = self.rng.choice([(None, None), (None, view.type.strides[1])])
        type = Type(view.type.space, (None, None), strides, None)
        self.derive(view, f"cast {view.name}", type)

    def add_subview(self, depth):
        view = self.pick(self.views)
        shape = tuple(self.rng.randint(2, n) for n in view.shape)
        starts = [self.index(n - m + 1) for n, m in zip(view.shape, shape, strict=True)]
        type = Type(view.type.space, shape, view.type.strides, None)
        op = f"subview {view.name}[{', '.join(starts)}] {list(shape)} [1, 1]"
        self.derive(view, op, type, shape)

    def add_transpose(self, depth):
        view = self.pick(self.views)
        old = view.type
        type = Type(old.space, old.sizes[::-1], old.strides[::-1], old.offset)
        op = f"transpose {view.name} (i, j) -> (j, i)"
        self.derive(view, op, type, view.shape[::-1])

    def add_select(self, depth):
        view, other = self.pick_twins()
        operands = f"{self.condition()}, {view.name}, {other.name}"
        name = self.define(f"arith.select {operands} : {view.type}")
        self.views.append(dataclasses.replace(view, name=name))

    def add_access(self, depth):
        source, target = self.pick(self.views), self.pick(self.views)
        loaded = self.define(f"memref.load {self.element(source)} : {source.type}")
        total = self.define(f"arith.addi {loaded}, {self.pick(self.scalars)} : i32")
        self.scalars.append(total)
        self.lines.append(
            f"memref.store {total}, {self.element(target)} : {target.type}"
        )

    def add_gather(self, depth):
        dense = [v for v in self.views if v.type.strides[1] == 1]
        source = self.pick([v for v in dense if v.type.space != WORKGROUP])
        target = self.pick([v for v in dense if v.type.space == WORKGROUP])
        self.lines.append(
            f"amdgpu.gather_to_lds {self.element(source)}, {self.element(target)}"
            f" : i32, {source.type}, {target.type}"
        )

    def add_call(self, depth):
        view, other = self.pick_twins()
        name, type = f"@{self.name}_{len(self.callees)}", view.type
        self.callees.append(f"""
func.func private {name}(%a: {type}, %b: {type}, %i: index) -> {type} {{
  %c1 = arith.constant 1 : index
  %x = memref.load %a[%i, %c1] : {type}
  memref.store %x, %b[%c1, %i] : {type}
  return %b : {type}
}}""")
        result = self.define(
            f"func.call {name}({view.name}, {other.name}, {self.index(2)})"
            f" : ({type}, {type}, index) -> {type}"
        )
        self.views.append(dataclasses.replace(view, name=result))

    def add_tensor_op(self, depth):
        a, b, c = (self.pick(self.tensors) for _ in range(3))
        op = self.rng.choice(["add", "matmul", "fill"])
        inputs = f"{a}, {b} : {TENSOR}, {TENSOR}"
        if op == "fill":
            inputs = f"{self.pick(self.scalars)} : i32"
        result = self.define(
            f"linalg.{op} ins({inputs}) outs({c} : {TENSOR}) -> {TENSOR}"
        )
        self.tensors.append(result)
        at = f"{self.index(4)}, {self.index(4)}"
        self.scalars.append(self.define(f"tensor.extract {result}[{at}] : {TENSOR}"))

    def add_loop(self, depth):
        twins = self.pick_twins() if self.rng.random() < 0.4 else ()
        carried = [dataclasses.replace(view, name=self.fresh()) for view in twins]
        types = ", ".join(str(view.type) for view in twins)
        variable, limit = self.fresh(), self.rng.randint(2, 6)
        lower = self.index(2)
        upper = self.index(limit) if self.rng.random() < 0.3 else self.constant(limit)
        step = self.constant(self.rng.choice([1, 1, 2]))
        header = f"scf.for {variable} = {lower} to {upper} step {step}"
        if twins:
            pairs = ", ".join(
                f"{a.name} = {b.name}" for a, b in zip(carried, twins, strict=True)
            )
            header = f"{self.fresh()}:2 = {header} iter_args({pairs}) -> ({types})"
        self.lines.append(header + " {")
        with self.scope():
            self.indices.append((variable, limit))
            self.views += carried
            self.add_statements(depth + 1)
        if twins:
            self.lines.append(
                f"scf.yield {carried[1].name}, {carried[0].name} : {types}"
            )
        self.lines.append("}")

    def add_branch(self, depth):
        self.lines.append(f"scf.if {self.condition()} {{")
        with self.scope():
            self.add_statements(depth + 1)
        self.lines.append("}")

    def add_statements(self, depth):
        weights = {
            self.add_arithmetic: 3,
            self.add_space_cast: 2,
            self.add_shape_cast: 1,
            self.add_subview: 2,
            self.add_transpose: 0.5,
            self.add_select: 0.5,
            self.add_access: 4,
            self.add_gather: 1.5,
            self.add_call: 0.5,
            self.add_tensor_op: 1,
            self.add_loop: 2 * (depth < 3),
            self.add_branch: 1 * (depth < 3),
        }
        count = 5 if depth else 16
        for add in self.rng.choices(list(weights), list(weights.values()), k=count):
            add(depth)

    def generate(self):
        self.indices += [(self.constant(1), 2), ("%n", 4)]
        self.scalars.append(self.constant(7, "i32"))
        rows = [[self.rng.randrange(9) for _ in range(4)] for _ in range(4)]
        self.tensors.append(self.constant(f"dense<{rows}>", TENSOR))
        spaces = [0, GLOBAL, WORKGROUP, WORKGROUP]
        for number, space in enumerate(spaces):
            type = Type(space)
            buffer = self.define(f"memref.alloc() : {type}")
            self.views.append(View(buffer, type, type.sizes))
            seed = self.constant(number * 100, "i32")
            self.lines.append(
                f"func.call @fill{space}({buffer}, {seed}) : ({type}, i32) -> ()"
            )
        self.add_statements(0)
        for view in self.views[: len(spaces)]:
            self.lines.append(
                f"func.call @print{view.type.space}({view.name}) : ({view.type}) -> ()"
            )
        body = "\n".join(self.lines)
        return f"func.func @{self.name}(%n: index) {{\n{body}\nreturn\n}}" + "".join(
            self.callees
        )


def define_support(space):
    type = Type(space)
    return f"""
func.func @fill{space}(%m: {type}, %seed: i32) {{
  affine.for %k = 0 to {SIZE * SIZE} {{
    %x = arith.index_cast %k : index to i32
    %y = arith.addi %x, %seed : i32
    affine.store %y, %m[%k floordiv {SIZE}, %k mod {SIZE}] : {type}
  }}
  return
}}
func.func @print{space}(%m: {type}) {{
  %prime = arith.constant 31 : i32
  %sum = affine.for %k = 0 to {SIZE * SIZE} iter_args(%s = %prime) -> i32 {{
    %x = affine.load %m[%k floordiv {SIZE}, %k mod {SIZE}] : {type}
    %y = arith.muli %s, %prime : i32
    %z = arith.addi %x, %y : i32
    affine.yield %z : i32
  }}
  vector.print %sum : i32
  return
}}
"""


def generate_program(rng, names):
    """Returns functions with these names, and a @main that calls them."""
    calls = "".join(f"func.call @{name}(%n) : (index) -> ()\n" for name in names)
    return "\n".join(
        [
            *map(define_support, (0, GLOBAL, WORKGROUP)),
            *(Function(rng, name).generate() for name in names),
            f"func.func @main() {{\n%n = arith.constant 3 : index\n{calls}return\n}}",
        ]
    )


def model_gathers(text):
    """Writes each gather as what it does for one lane."""
    return re.sub(
        r"amdgpu\.gather_to_lds (.*?\]), (.*?\]).* : i32, (memref<.*>), (memref<.*>)",
        lambda m: (
            f"%lane{m.start()} = memref.load {m[1]} : {m[3]}\n"
            f"memref.store %lane{m.start()}, {m[2]} : {m[4]}"
        ),
        text,
    )

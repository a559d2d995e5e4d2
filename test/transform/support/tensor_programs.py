"""Random linalg and scf programs on tensors, with marks on what to promote.

Every tensor is a matrix of i32. A function prints all that it computes, and no
defined value depends on an undefined one.
"""

from dataclasses import dataclass, replace

# Rows and columns. A "?" is a size that is passed as an argument.
SHAPES = [(3, 3), (3, 3), (3, 3), (2, 3), ("?", 3), (0, 3)]
DYNAMIC_ROWS = 2

PRELUDE = """
func.func private @bump(%t: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %c1 = arith.constant 1 : index
  %k = arith.constant 41 : i32
  %r = tensor.insert %k into %t[%c1, %c1] : tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
"""


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple

    @property
    def type(self):
        return f"tensor<{self.shape[0]}x{self.shape[1]}xi32>"

    def __str__(self):
        return f"{self.name} : {self.type}"


class Function:
    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.lines, self.count, self.depth = [], 0, 0
        self.live = [Tensor("%arg", (3, 3))]

    def emit(self, text):
        self.lines.append("  " * (self.depth + 1) + text)

    def fresh(self):
        self.count += 1
        return f"%v{self.count}"

    def define(self, shape, text):
        tensor = Tensor(self.fresh(), shape)
        self.emit(f"{tensor.name} = {text}")
        return tensor

    def marks(self, *operands):
        """Returns attributes that may ask to promote one of `operands`."""
        marks = ["user"] if self.rng.random() < 0.6 else []
        if self.rng.random() < 0.45:
            marks.append(f"promote = {self.rng.choice(operands)}")
        return "{" + ", ".join(marks) + "}"

    def scalar(self):
        name = self.fresh()
        self.emit(f"{name} = arith.constant {self.rng.randint(1, 99)} : i32")
        return name

    def empty(self, shape):
        size = "%rows" if shape[0] == "?" else ""
        return self.define(shape, f"tensor.empty({size}) : {Tensor('', shape).type}")

    def new(self, shape):
        """Returns a tensor that nothing uses yet."""
        return self.rng.choice([self.fill, self.count_up])(self.empty(shape))

    def pick(self, shape):
        """Returns a tensor that may have other users."""
        found = [tensor for tensor in self.live if tensor.shape == shape]
        if found and self.rng.random() < 0.85:
            return self.rng.choice(found[-4:])
        self.live.append(self.new(shape))
        return self.live[-1]

    def generic(self, ins, out, maps, kinds, body):
        maps = ", ".join(f"affine_map<{m}>" for m in maps)
        kinds = ", ".join(f'"{kind}"' for kind in kinds)
        inputs = f"ins({ins})" if ins else ""
        return self.define(
            out.shape,
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
            f" {inputs} outs({out}) attrs = {self.marks(0, 1 if ins else 0)} {{"
            f" ^bb0({'%in: i32, ' if ins else ''}%old: i32): {body} }} -> {out.type}",
        )

    # Each of the following returns a tensor in the buffer of `out`.

    def fill(self, out):
        text = f"{self.marks(1)} ins({self.scalar()} : i32) outs({out}) -> {out.type}"
        return self.define(out.shape, f"linalg.fill {text}")

    def count_up(self, out):
        body = f"""%i = linalg.index 0 : index  %j = linalg.index 1 : index
          %k = affine.apply affine_map<(i, j) -> (i * 5 + j + {self.count})>(%i, %j)
          %x = arith.index_cast %k : index to i32  linalg.yield %x : i32"""
        return self.generic(None, out, ["(i, j) -> (i, j)"], ["parallel"] * 2, body)

    def add(self, out):
        a = out if self.rng.random() < 0.6 else self.pick(out.shape)
        b = self.pick(out.shape)
        ins = f"ins({a.name}, {b.name} : {a.type}, {b.type})"
        text = f"linalg.add {self.marks(0, 1, 2)} {ins} outs({out}) -> {out.type}"
        return self.define(out.shape, text)

    def matmul(self, out):
        a, b = self.pick(out.shape), self.pick((3, 3))
        ins = f"ins({a.name}, {b.name} : {a.type}, {b.type})"
        text = f"linalg.matmul {self.marks(0, 1, 2)} {ins} outs({out}) -> {out.type}"
        return self.define(out.shape, text)

    def insert(self, out):
        if out.shape[0] == 0:
            return out
        text = f"{self.scalar()} into {out.name}[%c1, %c0] {self.marks(1)}"
        return self.define(out.shape, f"tensor.insert {text} : {out.type}")

    def write_vector(self, out):
        type = f"vector<{self.rng.randint(2, 4)}x{self.rng.randint(2, 4)}xi32>"
        vector = self.fresh()
        self.emit(f"{vector} = vector.broadcast {self.scalar()} : i32 to {type}")
        if out.shape[0] == 0:
            return out
        place = f"{out.name}[{self.rng.choice(['%c0', '%c0', '%c1'])}, %c0]"
        text = f"{vector}, {place} {self.marks(1)} : {type}, {out.type}"
        return self.define(out.shape, f"vector.transfer_write {text}")

    def slice(self, source, shape, row=0):
        window = f"[{row}, 0] [{'%rows' if shape[0] == '?' else shape[0]}, 3] [1, 1]"
        types = f"{source.type} to {Tensor('', shape).type}"
        text = f"tensor.extract_slice {source.name}{window} {self.marks(0)} : {types}"
        return self.define(shape, text), window

    def update_slice(self, out):
        if out.shape[0] == 0:
            return out
        shape = self.rng.choice(SHAPES) if out.shape == (3, 3) else out.shape
        if self.rng.random() < 0.3:
            part = self.pick(shape)
            window = f"[0, 0] [{'%rows' if shape[0] == '?' else shape[0]}, 3] [1, 1]"
        else:
            part, window = self.slice(out, shape)
            part = self.write(part)
        text = f"{part.name} into {out.name}{window} {self.marks(0, 1)}"
        types = f"{part.type} into {out.type}"
        return self.define(out.shape, f"tensor.insert_slice {text} : {types}")

    def through_cast(self, out):
        if out.shape != (2, 3):
            return out
        view = replace(out, shape=("?", 3))
        view = self.define(view.shape, f"tensor.cast {out} to {view.type}")
        return self.define(out.shape, f"tensor.cast {self.write(view)} to {out.type}")

    def call(self, out):
        if out.shape != (3, 3):
            return out
        type = f"({out.type}) -> {out.type}"
        text = f"func.call @bump({out.name}) {self.marks(0)} : {type}"
        return self.define(out.shape, text)

    def block(self, out, end):
        """Emits a region's ops, which update `out`, and passes that to `end`."""
        live = list(self.live)
        self.depth += 1
        for _ in range(self.rng.randint(0, 2)):
            if self.rng.random() < 0.25:
                self.observe(out)
            # A second writer of the buffer, whose result outlives the first's write.
            rival = self.write(out) if self.rng.random() < 0.2 else out
            old, out = out, self.write(out)
            if old not in (rival, out):
                self.observe(self.rng.choice([self.add, self.call])(rival))
        self.emit(end(out))
        self.depth -= 1
        self.live = live

    def yield_(self, tensor):
        return f"scf.yield {self.marks(0)} {tensor}"

    def loop(self, out):
        result, carried = (
            replace(out, name=self.fresh()),
            replace(out, name=self.fresh()),
        )
        end = self.rng.choice(["%c0", "%c1", "%c2", "%rows", "%none"])
        self.emit(
            f"{result.name} = scf.for {self.fresh()} = %c0 to {end} step %c1"
            f" iter_args({carried.name} = {out.name}) -> {out.type} {{"
        )
        self.block(carried, self.yield_)
        self.emit(f"}} {self.marks(3)}")
        return result

    def while_loop(self, out):
        result, before, after = (replace(out, name=self.fresh()) for _ in range(3))
        i, j, more, types = (
            self.fresh(),
            self.fresh(),
            self.fresh(),
            f"{out.type}, index",
        )
        self.emit(
            f"{result.name}, {self.fresh()} = scf.while ({before.name} = {out.name},"
            f" {i} = %c0) : ({types}) -> ({types}) {{"
        )
        self.emit(f"{more} = arith.cmpi slt, {i}, %rows : index")
        self.block(before, lambda t: f"scf.condition({more}) {t.name}, {i} : {types}")
        self.emit(f"}} do {{ ^bb0({after}, {j}: index):")
        self.emit(f"{i} = arith.addi {j}, %c1 : index")
        self.block(after, lambda t: f"scf.yield {t.name}, {i} : {types}")
        self.emit(f"}} attributes {self.marks(0)}")
        return result

    def parallel_loop(self, out):
        if out.shape != (3, 3):
            return out
        result, shared = (
            replace(out, name=self.fresh()),
            replace(out, name=self.fresh()),
        )
        row = self.fresh()
        self.emit(
            f"{result.name} = scf.forall ({row}) in ({self.rng.randint(2, 3)})"
            f" shared_outs({shared.name} = {out.name}) -> {out.type} {{"
        )
        part, window = self.slice(shared, (1, 3), row)
        write = self.rng.choice([self.fill, self.add, self.matmul])
        live = list(self.live)
        part = write(part)
        self.live = live
        self.emit(
            f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {part.name} into"
            f" {shared.name}{window} {self.marks(0, 1)} : {part.type} into {out.type} }}"
        )
        self.emit(f"}} {self.marks(0)}")
        return result

    def branch(self, out, other=None):
        result = replace(out, name=self.fresh())
        condition = self.rng.choice(["%yes", "%no"])
        self.emit(f"{result.name} = scf.if {condition} -> {out.type} {{")
        self.block(out, self.yield_)
        self.emit("} else {")
        self.block(other or out, self.yield_)
        self.emit("}")
        return result

    def write(self, out):
        writes = [self.fill, self.add, self.add, self.matmul, self.insert, self.call]
        writes += [self.write_vector, self.update_slice, self.through_cast]
        if self.depth < 2:
            writes += [self.loop, self.loop, self.while_loop]
            writes += [self.branch, self.parallel_loop]
        return self.rng.choice(writes)(out)

    # The rest stand at the top of the function.

    def write_part(self):
        """Writes some elements, or none, and ignores the old ones.

        One-Shot Bufferize loses the other elements if it moves such a write to a
        new buffer, so the init and the result are only printed, in that order.
        """
        shape, maps, kinds = self.rng.choice(
            [
                ((3, 3), ["(i) -> (i, 0)", "(i) -> (i, i)"], ["parallel"]),
                ((3, 3), ["(i) -> (i, 1)", "(i) -> (i, 0)"], ["parallel"]),
                ((2, 3), ["(i) -> (i, 1)", "(i) -> (i * 2, 2)"], ["parallel"]),
                ((0, 3), None, None),
                (("?", 3), None, None),
                ((2, 3), None, None),
            ]
        )
        if not maps:
            maps = ["(i, j, k) -> (k, j)", "(i, j, k) -> (i, j)"]
            kinds = ["parallel", "parallel", "reduction"]
        source = self.pick(shape)
        if shape[0] == "?" and self.rng.random() < 0.5:
            source = self.define(shape, f"tensor.empty(%none) : {source.type}")
        out = self.new((3, 3))
        if self.rng.random() < 0.3:
            self.observe(out)
        self.observe(self.generic(source, out, maps, kinds, "linalg.yield %in : i32"))

    def pad(self):
        source = self.pick((2, 3))
        body = f"{{ ^bb0(%i: index, %j: index): tensor.yield {self.scalar()} : i32 }}"
        text = f"{source.name} low[1, 0] high[0, 0] {body} {self.marks(0)}"
        return self.define(
            (3, 3), f"tensor.pad {text} : {source.type} to tensor<3x3xi32>"
        )

    def select(self):
        a, b = self.pick((3, 3)), self.pick((3, 3))
        text = f"%no, {a.name}, {b.name} {self.marks(1, 2)} : {a.type}"
        return self.define(a.shape, f"arith.select {text}")

    def observe(self, tensor):
        vector, type = self.fresh(), "vector<3x3xi32>"
        text = f"{tensor.name}[%c0, %c0], %pad {self.marks(0)} : {tensor.type}, {type}"
        self.emit(f"{vector} = vector.transfer_read {text}")
        self.emit(f"vector.print {vector} : {type}")

    def generate(self, attributes):
        shape = lambda: self.rng.choice(SHAPES)  # noqa: E731
        steps = [
            *[lambda: self.write(self.pick(shape()))] * 6,
            lambda: self.slice(self.pick((3, 3)), shape())[0],
            lambda: self.branch(self.pick((3, 3)), self.pick((3, 3))),
            self.pad,
            self.select,
        ]
        if self.rng.random() < 0.6:
            self.write_part()
        for _ in range(self.rng.randint(1, 4)):
            self.live.append(self.rng.choice(steps)())
        for tensor in [self.rng.choice(self.live), self.live[-1]]:
            self.observe(tensor)
        result = self.pick((3, 3))
        body = "\n".join(self.lines)
        return f"""
func.func @{self.name}(%arg: tensor<3x3xi32>, %n: index, %none: index, %yes: i1, %no: i1)
    -> tensor<3x3xi32> attributes {{{attributes}}} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %rows = affine.min affine_map<()[n] -> (n, 3)>()[%n]
{body}
  return {self.marks(0)} {result}
}}
"""


def program(functions):
    """Returns a module whose @main calls each function and prints its result."""
    calls = "".join(
        f"""  vector.print str "@{name}\\n"
  %t{name} = call @{name}(%in, %n, %c0, %yes, %no)
      : (tensor<3x3xi32>, index, index, i1, i1) -> tensor<3x3xi32>
  %v{name} = vector.transfer_read %t{name}[%c0, %c0], %pad {{in_bounds = [true, true]}}
      : tensor<3x3xi32>, vector<3x3xi32>
  vector.print %v{name} : vector<3x3xi32>
"""
        for name in functions
    )
    return f"""{PRELUDE}{"".join(functions.values())}
func.func @main() {{
  %in = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %c0 = arith.constant 0 : index
  %n = arith.constant {DYNAMIC_ROWS} : index
  %yes = arith.constant true
  %no = arith.constant false
  %pad = arith.constant -1 : i32
{calls}  return
}}
"""

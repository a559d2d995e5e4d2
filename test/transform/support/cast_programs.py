"""Random programs of casts, views, control flow and calls, and their data flow.

Every memref is at least 4x4. Each has a `Flow`, from which `possible_sources`
works out, independently of the rewrites, what each access can be given.
"""

import itertools
import random
from dataclasses import dataclass, field
from typing import NamedTuple


class Shape(NamedTuple):
    """What a type says; "?" is a dynamic entry."""

    sizes: tuple
    strides: tuple
    offset: object
    # To MLIR, the identity layout and the same strides are different types.
    is_identity: bool = False

    def spell(self, space=0):
        sizes = "".join(f"{size}x" for size in self.sizes)
        strides = ", ".join(map(str, self.strides))
        offset = f", offset: {self.offset}" if self.offset else ""
        suffix = f", {space}" if space else ""
        layout = "" if self.is_identity else f", strided<[{strides}]{offset}>"
        return f"memref<{sizes}i32{layout}{suffix}>"


GENERAL = Shape(("?", "?"), ("?", "?"), "?")
ROWS = Shape(("?", 4), ("?", 1), "?")
BUFFERS = [Shape((rows, 4), (4, 1), 0, is_identity=True) for rows in (4, 6)]
# What a value holds once different sources have met.
MIXED = "mixed"


@dataclass(eq=False)
class Flow:
    """A value: a buffer, an argument, a call's result, or a view of a merge."""

    name: str
    shape: Shape
    inputs: list = field(default_factory=list)
    view: object = None
    buffer: tuple = None
    callee: object = None

    @property
    def type(self):
        return self.shape.spell()


class Function:
    def __init__(self, program, name):
        self.program, self.rng, self.name = program, program.rng, name
        self.lines, self.flows, self.accesses = [], [], {}
        self.arguments, self.result = [], None

    def fresh(self, prefix="%v"):
        return f"{prefix}{next(self.program.numbers)}"

    def emit(self, text):
        self.lines.append(text)

    def flow(self, shape, *inputs, name=None, **kind):
        self.flows.append(Flow(name or self.fresh(), shape, list(inputs), **kind))
        return self.flows[-1]

    def pick(self, pool, shape=None):
        # Recent values make long chains.
        found = [value for value in pool if shape in (None, value.shape)][-4:]
        return self.rng.choice(found) if found else self.buffer(pool, shape or ROWS)

    def condition(self):
        return self.rng.choice(["%true", "%false"])

    def buffer(self, pool, shape):
        rng, program = self.rng, self.program
        source = BUFFERS[rng.random() < program.variety]
        space = rng.choice([0, 1, 3]) if rng.random() < program.variety else 1
        plain = source.spell(space)
        alloc, half = self.fresh(), self.fresh()
        value = self.flow(shape, buffer=(source, space))
        self.emit(f"{alloc} = memref.alloc() : {plain}")
        self.emit(f"""affine.for %row = 0 to 4 {{ affine.for %column = 0 to 4 {{
%x = affine.apply affine_map<(i, j) -> (i * 4 + j + {alloc[2:]}00)>(%row, %column)
%y = arith.index_cast %x : index to i32
affine.store %y, {alloc}[%row, %column] : {plain} }} }}""")
        casts = ["memref.cast", "memref.memory_space_cast"]
        middle = shape.spell(space)
        if rng.random() < 0.5:
            casts.reverse()
            middle = source.spell()
        self.emit(f"{half} = {casts[0]} {alloc} : {plain} to {middle}")
        self.emit(f"{value.name} = {casts[1]} {half} : {middle} to {value.type}")
        pool.append(value)
        return value

    def view(self, pool):
        source = self.pick(pool)
        kind = self.rng.choice(["cast", "subview", "transpose", "aligned"])
        if kind == "aligned":
            value = self.flow(source.shape, source)
            text = f"memref.assume_alignment {source.name}, 4 : {source.type}"
        elif kind == "cast" or source.shape != GENERAL:
            value = self.flow(GENERAL, source)
            text = f"memref.cast {source.name} : {source.type} to {value.type}"
        elif kind == "subview":
            value = self.flow(
                GENERAL, source, view=lambda s: Shape(("?", "?"), s.strides, s.offset)
            )
            text = f"memref.subview {source.name}[0, 0] [%c4, %c4] [1, 1]"
            text += f" : {source.type} to {value.type}"
        else:
            value = self.flow(
                GENERAL,
                source,
                view=lambda s: Shape(s.sizes[::-1], s.strides[::-1], s.offset),
            )
            text = f"memref.transpose {source.name} (i, j) -> (j, i)"
            text += f" : {source.type} to {value.type}"
        self.emit(f"{value.name} = {text}")
        pool.append(value)

    def access(self, pool):
        rng, value = self.rng, self.pick(pool)
        indices = f"%c{rng.randrange(4)}, %c{rng.randrange(4)}"
        if rng.random() < 0.3:
            source, row = value, rng.randrange(4)

            def take_row(s):
                offset = "?" if row and "?" in (s.offset, s.strides[0]) else s.offset
                if row and offset != "?":
                    offset += row * s.strides[0]
                return Shape((3,), s.strides[1:], offset)

            value = self.flow(take_row(source.shape), source, view=take_row)
            self.emit(
                f"{value.name} = memref.subview {source.name}[{row}, 0] [1, 3] [1, 1]"
                f" : {source.type} to {value.type}"
            )
            indices = f"%c{rng.randrange(3)}"
        tag, loaded = next(self.program.numbers), self.fresh()
        self.accesses[tag] = value
        place = f"{value.name}[{indices}]"
        self.emit(f"{loaded} = memref.load {place} {{tag = {tag}}} : {value.type}")
        self.emit(f"vector.print {loaded} : i32")
        self.emit(f"{loaded}_next = arith.addi {loaded}, %one : i32")
        self.emit(f"memref.store {loaded}_next, {place} : {value.type}")

    def escape(self, pool):
        value, slot = self.pick(pool), self.fresh()
        loaded = self.flow(value.shape, buffer=(MIXED, 0))
        self.emit(f"{slot} = memref.alloc() : memref<{value.type}>")
        self.emit(f"memref.store {value.name}, {slot}[] : memref<{value.type}>")
        self.emit(f"{loaded.name} = memref.load {slot}[] : memref<{value.type}>")
        pool.insert(0, loaded)

    def select(self, pool):
        left = self.pick(pool)
        right = self.pick(pool, left.shape)
        value = self.flow(left.shape, left, right)
        operands = f"{self.condition()}, {left.name}, {right.name}"
        self.emit(f"{value.name} = arith.select {operands} : {value.type}")
        pool.append(value)

    def call(self, pool, callee=None, depth="%c1"):
        callees = self.program.functions
        if not callee and not callees:
            return None
        arguments = [self.pick(pool, GENERAL), self.pick(pool, GENERAL)]
        value = self.flow(
            GENERAL, *arguments, callee=callee or self.rng.choice(callees)
        )
        self.emit(
            f"{value.name} = func.call @{value.callee.name}"
            f"({arguments[0].name}, {arguments[1].name}, {depth})"
            f" : ({value.type}, {value.type}, index) -> {value.type}"
        )
        pool.append(value)
        return value

    def arm(self, pool, depth, merge, terminator):
        """Emits statements, then `terminator` with an input of `merge` in its {}."""
        inner = list(pool)
        self.block(inner, depth + 1)
        merge.inputs.append(self.pick(inner, merge.shape))
        self.emit(terminator.format(f"{merge.inputs[-1].name} : {merge.type}"))

    def branch(self, pool, depth):
        value = self.flow(self.pick(pool).shape)
        start = f"{value.name} = "
        kind = self.rng.choice(["scf.if", "affine.if", "switch", "cf"])
        first = second = "scf.yield {} }}"
        between = "else {"
        if kind == "scf.if":
            self.emit(f"{start}scf.if {self.condition()} -> {value.type} {{")
        elif kind == "affine.if":
            test = f"affine_set<()[s] : (s - 1 >= 0)>()[%c{self.rng.randrange(2)}]"
            self.emit(f"{start}affine.if {test} -> {value.type} {{")
            first = second = "affine.yield {} }}"
        elif kind == "switch":
            index = f"%c{self.rng.randrange(2)}"
            self.emit(f"{start}scf.index_switch {index} -> {value.type} case 0 {{")
            between = "default {"
        else:
            self.emit(f"{start}scf.execute_region -> {value.type} {{")
            self.emit(f"cf.cond_br {self.condition()}, ^left, ^right\n^left:")
            first = second = "cf.br ^join({})"
            between = "^right:"
        self.arm(pool, depth, value, first)
        self.emit(between)
        self.arm(pool, depth, value, second)
        if kind == "cf":
            joined = self.fresh()
            self.emit(f"^join({joined}: {value.type}):")
            self.emit(f"scf.yield {joined} : {value.type} }}")
        pool.append(value)

    def loop(self, pool, depth):
        shape = self.pick(pool).shape
        inits = [self.pick(pool, shape), self.pick(pool, shape)]
        x, y = carried = [self.flow(shape, init) for init in inits]
        a, b = results = [self.flow(shape, value) for value in carried]
        start, types = f"{a.name}, {b.name} = ", f"{a.type}, {a.type}"
        bound = f"{x.name} = {inits[0].name}, {y.name} = {inits[1].name}"
        i, trips = self.fresh(), self.rng.randrange(3)
        kind = self.rng.choice(["scf.for", "affine.for", "scf.while", "cf"])
        end = "scf.yield {} : {} }}"
        if kind == "scf.for":
            self.emit(f"{start}scf.for {i} = %c0 to %c{trips} step %c1")
            self.emit(f"iter_args({bound}) -> ({types}) {{")
        elif kind == "affine.for":
            self.emit(f"{start}affine.for {i} = 0 to {trips}")
            self.emit(f"iter_args({bound}) -> ({types}) {{")
            end = "affine.yield {} : {} }}"
        else:
            test = f"{i}_go = arith.cmpi slt, {i}, %c{trips} : index"
            state = f"{x.name}, {y.name}, {i} : {types}, index"
            parameters = f"({x.name}: {x.type}, {y.name}: {y.type}, {i}: index):"
            if kind == "scf.while":
                self.emit(f"{a.name}, {b.name}, {i}_end = scf.while")
                self.emit(
                    f"({bound}, {i} = %c0) : ({types}, index) -> ({types}, index)"
                )
                self.emit(f"{{ {test}\nscf.condition({i}_go) {state} }} do {{")
                self.emit(f"^body{parameters}")
                end = f"scf.yield {{}}, {i}_next : {{}}, index }}}}"
            else:
                first = f"{inits[0].name}, {inits[1].name}, %c0 : {types}, index"
                self.emit(f"{start}scf.execute_region -> ({types}) {{")
                self.emit(f"cf.br ^head({first})\n^head{parameters}")
                self.emit(f"{test}\ncf.cond_br {i}_go, ^body, ^exit")
                self.emit(f"^exit:\nscf.yield {x.name}, {y.name} : {types}\n^body:")
                end = f"cf.br ^head({{}}, {i}_next : {{}}, index) }}}}"
            self.emit(f"{i}_next = arith.addi {i}, %c1 : index")
        inner = pool + carried
        self.block(inner, depth + 1)
        yielded = [y, x] if self.rng.random() < 0.4 else []
        yielded = yielded or [self.pick(inner, shape), self.pick(inner, shape)]
        for value, last in zip(carried, yielded, strict=True):
            value.inputs.append(last)
        self.emit(end.format(f"{yielded[0].name}, {yielded[1].name}", types))
        pool += results

    def block(self, pool, depth):
        for _ in range(self.rng.randrange(1, 4) if depth else 6):
            plain = [self.access] * 4 + [self.view] * 3 + [self.select, self.call]
            nested = [self.branch, self.loop] * (2 - depth)
            step = self.rng.choice([*plain, *nested, self.escape, self.buffer])
            if step in nested:
                step(pool, depth)
            elif step == self.buffer:
                step(pool, self.rng.choice([GENERAL, ROWS]))
            else:
                step(pool)

    def define(self, is_private):
        pool, signature = [], f"@{self.name}()"
        if is_private:
            x, y = self.arguments = [self.flow(GENERAL), self.flow(GENERAL)]
            pool += self.arguments
            signature = f"private @{self.name}({x.name}: {x.type}, {y.name}: {y.type},"
            signature += f" %depth: index) -> {x.type}"
        self.emit(f"func.func {signature} {{")
        self.lines += [f"%c{i} = arith.constant {i} : index" for i in range(5)]
        self.lines += [f"%{b} = arith.constant {b}" for b in ["true", "false"]]
        self.emit("%one = arith.constant 1 : i32")
        self.block(pool, 0)
        if not is_private:
            self.call(pool, self.program.functions[-1])
            self.access(pool)
            self.emit("return }")
            return
        self.result = last = self.pick(pool, GENERAL)
        if self.rng.random() < 0.5:
            self.emit("%again = arith.cmpi sgt, %depth, %c0 : index")
            self.emit(f"%last = scf.if %again -> {last.type} {{")
            deeper = self.call(pool, self, "%c0")
            self.emit(f"scf.yield {deeper.name} : {last.type} }} else {{")
            self.emit(f"scf.yield {last.name} : {last.type} }}")
            self.result = self.flow(GENERAL, deeper, last, name="%last")
        self.emit(f"return {self.result.name} : {last.type} }}")


class Program:
    """Two private functions and a public one, `entry`, which calls them."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.numbers = itertools.count(seed * 1000)
        self.variety = self.rng.choice([0, 0.2, 0.6])
        self.functions = []
        for name in ["inner", "outer", "entry"]:
            function = Function(self, f"{name}{seed}")
            function.define(is_private=name != "entry")
            self.functions.append(function)
        self.entry = self.functions[-1]

    def text(self):
        return "\n".join(line for f in self.functions for line in f.lines)


def join(facts):
    known = set(facts) - {None}
    return MIXED if len(known) > 1 else next(iter(known), None)


def possible_sources(program, of_spaces):
    """Maps each tag that the entry can reach to its facts, one for each context.

    A fact is a space or a `Shape`, or `MIXED`. For spaces, each combination of
    arguments is a context; for shapes, callers merge.
    """
    facts, contexts = {}, {(program.entry, ())}
    if not of_spaces:
        contexts = {(function, ()) for function in program.functions}

    def enter(context, flow):
        arguments = tuple(facts.get((context, value)) for value in flow.inputs)
        if of_spaces and None in arguments:
            return None
        callee = (flow.callee, arguments if of_spaces else ())
        contexts.add(callee)
        for value, fact in zip(flow.callee.arguments, arguments, strict=True):
            facts[callee, value] = join([facts.get((callee, value)), fact])
        return callee

    def evaluate(context, flow):
        if flow.buffer:
            return (flow.buffer[1] or MIXED) if of_spaces else flow.buffer[0]
        if flow.callee:
            return facts.get((enter(context, flow), flow.callee.result))
        fact = join(facts.get((context, value)) for value in flow.inputs)
        return flow.view(fact) if flow.view and isinstance(fact, Shape) else fact

    before = None
    while before != facts:
        before = dict(facts)
        for context in list(contexts):
            for flow in context[0].flows:
                fact = evaluate(context, flow)
                facts[context, flow] = join([facts.get((context, flow)), fact])

    live, sources = [(program.entry, ())], {}
    for context in live:
        for tag, flow in context[0].accesses.items():
            sources.setdefault(tag, set()).add(facts[context, flow])
        calls = (flow for flow in context[0].flows if flow.callee)
        live += {enter(context, flow) for flow in calls} - set(live)
    return sources

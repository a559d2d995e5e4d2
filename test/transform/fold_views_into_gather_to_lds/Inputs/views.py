"""Random views, with what each one's descriptor holds at run time.

This follows the memref dialect's definition of a view by offset and strides,
and so shares nothing with the fold, which works on indices.
"""

import dataclasses
import math


@dataclasses.dataclass
class Number:
    """A number at run time, and whether a type may state it."""

    value: int
    static: bool = True

    def __mul__(self, other):
        is_zero = Number(0) in (self, other)
        static = is_zero or (self.static and other.static)
        return Number(self.value * other.value, static)

    def __add__(self, other):
        return Number(self.value + other.value, self.static and other.static)

    def __str__(self):
        return str(self.value) if self.static else "?"


ONE = Number(1)


def join(items):
    return ", ".join(map(str, items))


def nest(sizes, innermost=ONE):
    """Returns the strides of `sizes` laid out row by row."""
    return [math.prod(sizes[d + 1 :], start=innermost) for d in range(len(sizes))]


@dataclasses.dataclass
class Memref:
    sizes: list
    strides: list
    offset: Number
    space: str
    identity: bool = False
    name: str = ""

    def keeps_identity(self):
        """MLIR's reshapes take one strided layout for the identity too."""
        return self.identity or (self.strides, self.offset) == ([ONE], Number(0))

    def address(self, indices):
        pairs = zip(indices, self.strides, strict=True)
        return self.offset.value + sum(i * stride.value for i, stride in pairs)

    def contains(self, indices):
        return all(
            0 <= i < size.value for i, size in zip(indices, self.sizes, strict=True)
        )

    def __str__(self):
        parts = ["".join(f"{size}x" for size in self.sizes) + "i32"]
        if not self.identity:
            parts.append(f"strided<[{join(self.strides)}], offset: {self.offset}>")
        return f"memref<{join([*parts, self.space])}>"


class Views:
    """Each method returns a view of `m` and its op, or None if it has none."""

    def __init__(self, rng, argument):
        self.rng = rng
        self.argument = argument
        self.dynamic = rng.choice([0, 0, 0.15, 0.5])

    def number(self, value):
        return Number(value, self.rng.random() >= self.dynamic)

    def operands(self, numbers):
        return join(n.value if n.static else self.argument(n.value) for n in numbers)

    def root(self, space):
        rng = self.rng
        rank = rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4])
        sizes = [
            self.number(rng.choice([1, 1, 2, 3, 4, 6, 8, 12])) for _ in range(rank)
        ]
        if rng.random() < 0.7:
            return Memref(sizes, nest(sizes), Number(0), space, identity=True)
        padded = [Number(size.value + rng.choice([0, 0, 2])) for size in sizes]
        strides = [s if s == ONE else self.number(s.value) for s in nest(padded)]
        return Memref(sizes, strides, self.number(rng.choice([0, 5])), space)

    def subview(self, m):
        rng = self.rng
        offsets, sizes, steps = [], [], []
        for extent in m.sizes:
            step = rng.choice([1, 1, 1, 1, 2, 3, -1, -2])
            most = (extent.value - 1) // abs(step) + 1
            size = rng.choice([1, most, most, rng.randint(1, most)])
            span = (size - 1) * abs(step)
            first = rng.randint(0, extent.value - 1 - span)
            offsets.append(self.number(first + span if step < 0 else first))
            sizes.append(self.number(size))
            steps.append(self.number(step))
        kept = [d for d, size in enumerate(sizes) if size != ONE or rng.random() < 0.5]
        view = Memref(
            [sizes[d] for d in kept],
            [m.strides[d] * steps[d] for d in kept],
            sum((o * s for o, s in zip(offsets, m.strides, strict=True)), m.offset),
            m.space,
        )
        lists = " ".join(f"[{self.operands(n)}]" for n in (offsets, sizes, steps))
        return view, f"subview {m.name}{lists} : {m} to {view}"

    def expand_shape(self, m):
        sizes, strides, groups = [], [], []
        for extent, stride in zip(m.sizes, m.strides, strict=True):
            rest, parts = extent.value, []
            for _ in range(self.rng.randint(0, 2)):
                divisors = [d for d in range(1, rest + 1) if rest % d == 0]
                parts.append(self.rng.choice(divisors))
                rest //= parts[-1]
            group = [Number(p) if extent.static else self.number(p) for p in parts]
            group.insert(self.rng.randint(0, len(parts)), Number(rest, extent.static))
            groups.append(list(range(len(sizes), len(sizes) + len(group))))
            sizes += group
            strides += nest(group, stride)
        if not m.sizes:
            sizes, strides = [ONE], [ONE]
        if not len(m.sizes) < len(sizes) <= 6:
            return None
        view = Memref(sizes, strides, m.offset, m.space, m.keeps_identity())
        shape = f"output_shape [{self.operands(sizes)}]"
        return view, f"expand_shape {m.name} {groups} {shape} : {m} into {view}"

    def collapse_shape(self, m):
        groups = []
        for dim, (size, stride) in enumerate(zip(m.sizes, m.strides, strict=True)):
            outer = [d for d in (groups or [[]])[-1] if m.sizes[d].value != 1]
            is_dense = not outer or m.strides[outer[-1]].value == (size * stride).value
            if groups and (is_dense or size.value == 1) and self.rng.random() < 0.8:
                groups[-1].append(dim)
            else:
                groups.append([dim])
        if len(groups) == len(m.sizes):
            return None
        sizes = [math.prod((m.sizes[d] for d in g), start=ONE) for g in groups]
        strides = []
        for group in groups:
            stated = max((d for d in group if m.sizes[d] != ONE), default=group[0])
            real = max((d for d in group if m.sizes[d].value != 1), default=stated)
            is_known = m.sizes[stated].static or stated == group[0]
            static = is_known and m.strides[stated].static
            strides.append(Number(m.strides[real].value, static))
        strides = nest(sizes) if m.identity else strides
        view = Memref(sizes, strides, m.offset, m.space, m.keeps_identity())
        return view, f"collapse_shape {m.name} {groups} : {m} into {view}"

    def transpose(self, m):
        dims = range(len(m.sizes))
        order = self.rng.sample(dims, len(dims))
        sizes, strides = [m.sizes[d] for d in order], [m.strides[d] for d in order]
        view = Memref(sizes, strides, m.offset, m.space)
        permutation = " -> ".join(
            f"({join(f'd{d}' for d in o)})" for o in (dims, order)
        )
        return view, f"transpose {m.name} {permutation} : {m} to {view}"

    def cast(self, m):
        sizes = [self.number(size.value) for size in m.sizes]
        strides = [self.number(stride.value) for stride in m.strides]
        view = Memref(sizes, strides, self.number(m.offset.value), m.space)
        if m.identity:
            view = Memref(sizes, nest(sizes), m.offset, m.space, identity=True)
        return view, f"cast {m.name} : {m} to {view}"

    def assume_alignment(self, m):
        return dataclasses.replace(m), f"assume_alignment {m.name}, 4 : {m}"

    def memory_space_cast(self, m):
        spellings = [
            "1",
            "#gpu.address_space<global>",
            "3",
            "#gpu.address_space<workgroup>",
        ]
        if m.space not in spellings:
            return None
        view = dataclasses.replace(m, space=spellings[spellings.index(m.space) ^ 1])
        return view, f"memory_space_cast {m.name} : {m} to {view}"

    def reinterpret_cast(self, m):
        """Restates a view of `m` by its offset and strides."""
        part, _ = self.subview(m)
        offset, sizes, strides = (
            [self.number(n.value) for n in numbers]
            for numbers in ([part.offset], part.sizes, part.strides)
        )
        view = Memref(sizes, strides, offset[0], m.space)
        lists = (
            f"offset: [{self.operands(offset)}], sizes: [{self.operands(sizes)}], "
            f"strides: [{self.operands(strides)}]"
        )
        return view, f"reinterpret_cast {m.name} to {lists} : {m} to {view}"

    def any(self, m):
        common = [self.subview, self.expand_shape, self.collapse_shape] * 4
        rare = [self.cast, self.assume_alignment, self.memory_space_cast]
        kinds = [*common, *rare, self.transpose, self.transpose, self.reinterpret_cast]
        return self.rng.choice(kinds)(m)

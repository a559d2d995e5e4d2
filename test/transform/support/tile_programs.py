"""Random kernels that copy tiles into LDS, each with a sequential twin.

The kernels have no barriers around the copies that all threads reach, so they
are right only once the rewrites have put them in. A thread folds elements that
other threads copied into a checksum, which depends on the iterations' order.
"""

import math

LDS = ", #gpu.address_space<workgroup>"
WORKGROUPS = [
    (1, 1, 1),
    (7, 1, 1),
    (32, 1, 1),
    (64, 1, 1),
    (100, 1, 1),
    (128, 1, 1),
    (16, 8, 1),
    (5, 13, 2),
    (4, 4, 8),
]
CONVERSIONS = {"f16": "f32", "i8": "i32", "f64": "f32"}
BLOCKS = 2
MAX_TRIPS = 5


def memref(shape, element, space="", strides=None):
    layout = "" if strides is None else f", strided<{strides}, offset: ?>"
    return f"memref<{''.join(f'{n}x' for n in shape)}{element}{layout}{space}>"


def row_major(shape):
    return [math.prod(shape[d + 1 :]) for d in range(len(shape))]


class Tile:
    """A tile that moves through a source along one dimension."""

    def __init__(self, rng, name):
        self.name = name
        rank = rng.choice([1, 2, 2, 2, 3])
        inner = rng.choice([1, 2, 3, 4, 8, 8, 12, 16, 16, 32, 64, 72, 256])
        self.sizes = [rng.choice([1, 2, 3, 4, 8]) for _ in range(rank - 1)] + [inner]
        if rank == 3:
            self.sizes[-1] = min(inner, 16)
        self.element = rng.choice(["i8", "f16", "f16", "f32", "f32", "i32", "f64"])
        self.op = rng.choice(["linalg", "memref"])
        self.lds_element = self.element
        if self.op == "linalg" and rng.random() < 0.2:
            self.lds_element = CONVERSIONS.get(self.element, self.element)

        # Half of the tiles are tidy, so that the wide copies get their turn.
        is_tidy = rng.random() < 0.5
        slack = [0, 0, 8, 16] if is_tidy else [0, 0, 1, 2, 4, 8]
        self.offsets = [rng.choice(slack) for _ in self.sizes]
        self.steps = [1 if is_tidy else rng.choice([1, 1, 1, 2]) for _ in self.sizes]
        self.moving = rng.randrange(rank)
        self.shortfall = rng.choice(slack) % self.sizes[self.moving]
        self.dynamic = [rng.random() < 0.2 for _ in self.sizes]
        self.opaque = "%zero16" if is_tidy else "%zero"
        self.source_shape = [
            offset + step * size * (MAX_TRIPS + BLOCKS if d == self.moving else 1)
            for d, (offset, step, size) in enumerate(
                zip(self.offsets, self.steps, self.sizes, strict=True)
            )
        ]
        self.margins = [0] * rank
        self.margins[-1] = rng.choice([0, 0, *slack])
        self.lds_shape = [n + m for n, m in zip(self.sizes, self.margins, strict=True)]
        self.lds_shape[-1] += rng.choice([0, 0, 0, inner, *slack]) * (rank < 3)
        self.home = rng.choice(["fresh", "fresh", "before", "attribution"])
        self.condition = rng.choice([None] * 8 + ["uniform", "divergent"])
        self.overwrites_source = rng.random() < 0.1

    def source_type(self):
        return memref(self.source_shape, self.element)

    def sum_type(self):
        return memref([BLOCKS, math.prod(self.sizes)], "i32")

    def lds_type(self, space):
        return memref(self.lds_shape, self.lds_element, space)

    def allocate(self, space):
        return f"%{self.name}.lds = memref.alloc() : {self.lds_type(space)}\n"

    def measure(self):
        """Returns the code for the sizes, and the sizes as a subview has them."""
        text, sizes = "", []
        for d, size in enumerate(self.sizes):
            value = f"%{self.name}.size{d}"
            is_ragged = d == self.moving and self.shortfall
            if is_ragged:
                left = f"(n - k) * {size} - {self.shortfall}"
                text += f"{value} = affine.min affine_map<()[k, n] -> ({size}, {left})>"
                text += "()[%k, %last]\n"
            else:
                text += f"{value} = affine.apply affine_map<()[z] -> (z + {size})>"
                text += f"()[{self.opaque}]\n"
            sizes.append(value if is_ragged or self.dynamic[d] else size)
        return text, sizes

    def step(self, space):
        """Returns one iteration's copy of the tile, and its use."""
        n = f"%{self.name}"
        text, sizes = self.measure()
        shape = [size if isinstance(size, int) else "?" for size in sizes]
        strides = [
            a * b for a, b in zip(row_major(self.source_shape), self.steps, strict=True)
        ]
        source = memref(shape, self.element, "", strides)
        tile = memref(shape, self.lds_element, space, row_major(self.lds_shape))
        offsets = [*self.offsets]
        stride = self.sizes[self.moving] * self.steps[self.moving]
        text += f"""{n}.at = affine.apply
          affine_map<()[k, b] -> ((k + b) * {stride} + {offsets[self.moving]})>()[%k, %block]
        {n}.zero = arith.constant {self.margins[0]} : index\n"""
        offsets[self.moving] = f"{n}.at"
        margins = [f"{n}.zero", *self.margins[1:]]

        def join(items):
            return f"[{', '.join(map(str, items))}]"

        if self.home == "fresh":
            text += self.allocate(space)
        text += f"""
        {n}.from = memref.subview {n}{join(offsets)} {join(sizes)} {self.steps}
          : {self.source_type()} to {source}
        {n}.to = memref.subview {n}.lds{join(margins)} {join(sizes)} {[1] * len(sizes)}
          : {self.lds_type(space)} to {tile}\n"""
        copy = f"memref.copy {n}.from, {n}.to : {source} to {tile}\n"
        if self.op == "linalg":
            copy = f"linalg.copy ins({n}.from : {source}) outs({n}.to : {tile})\n"
        if self.condition == "divergent" and space:
            copy = f"gpu.barrier\nscf.if %is_first {{ {copy} }}\ngpu.barrier\n"
        text += copy + self.use(tile)
        return f"scf.if %is_odd {{ {text} }}\n" if self.condition == "uniform" else text

    def use(self, tile):
        n, count = f"%{self.name}", math.prod(self.sizes)
        text = f"""{n}.count = arith.constant {count} : index
        scf.for %e = %thread to {n}.count step %threads {{
          %in0 = arith.constant true\n"""
        for d, (size, stride) in enumerate(
            zip(self.sizes, row_major(self.sizes), strict=True)
        ):
            text += f"""%i{d} = affine.apply
              affine_map<()[e] -> ((({count - 1} - e) floordiv {stride}) mod {size})>()[%e]
            %below{d} = arith.cmpi ult, %i{d}, {n}.size{d} : index
            %in{d + 1} = arith.andi %in{d}, %below{d} : i1\n"""
        rank = len(self.sizes)
        cast = {"i8": "extsi", "i32": "bitcast"}.get(self.lds_element, "fptosi")
        return f"""{text} scf.if %in{rank} {{
            %v = memref.load {n}.to[{", ".join(f"%i{d}" for d in range(rank))}] : {tile}
            %w = arith.{cast} %v : {self.lds_element} to i32
            %old = memref.load {n}.sum[%block, %e] : {self.sum_type()}
            %scaled = arith.muli %old, %three : i32
            %new = arith.addi %scaled, %w : i32
            memref.store %new, {n}.sum[%block, %e] : {self.sum_type()}
          }}
        }}\n"""

    def overwrite(self):
        """Returns a write, by one thread, to the tile of the next iteration."""
        n, d = f"%{self.name}", self.moving
        text = f"%one = arith.constant 1{'.0' * (self.element[0] == 'f')} : {self.element}\n"
        for i, offset in enumerate(self.offsets):
            ahead = f"(k + 1) * {self.sizes[d] * self.steps[d]} + " * (i == d)
            text += (
                f"%j{i} = affine.apply affine_map<()[k] -> ({ahead}{offset})>()[%k]\n"
            )
        indices = ", ".join(f"%j{i}" for i in range(len(self.sizes)))
        return f"""scf.if %is_last {{ {text}
          memref.store %one, {n}[{indices}] : {self.source_type()} }}\n"""


class Program:
    """A function whose kernel has one or two loops over a few tiles."""

    def __init__(self, rng, name):
        self.name = name
        self.workgroup = rng.choice(WORKGROUPS)
        self.form = rng.choice(["launch", "launch", "launch", "func", "unsized func"])
        self.repeats = rng.choice([1, 1, 1, 2])
        self.loops = []
        for loop in range(rng.choice([1, 1, 2])):
            tiles = [Tile(rng, f"t{loop}{i}") for i in range(rng.choice([1, 1, 2]))]
            first = rng.choice([0, 0, 1])
            last = rng.randrange(first, MAX_TRIPS + 1)
            self.loops.append((first, last, rng.random() < 0.4, tiles))
        self.tiles = [tile for *_, tiles in self.loops for tile in tiles]
        self.blocks = 1 if any(t.overwrites_source for t in self.tiles) else BLOCKS
        self.arguments = {"%any": "i32"}
        for tile in self.tiles:
            self.arguments[f"%{tile.name}"] = tile.source_type()
            self.arguments[f"%{tile.name}.sum"] = tile.sum_type()

    def body(self, space):
        text = """%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c16 = arith.constant 16 : index
        %three = arith.constant 3 : i32
        %large = arith.constant 100 : i32
        %never = arith.cmpi sgt, %any, %large : i32
        %zero = arith.select %never, %c1, %c0 : index
        %zero16 = arith.muli %zero, %c16 : index
        %is_first = arith.cmpi eq, %thread, %c0 : index
        %next = arith.addi %thread, %c1 : index
        %is_last = arith.cmpi eq, %next, %threads : index\n"""
        for tile in self.tiles:
            if tile.home == "before" or (tile.home == "attribution" and not space):
                text += tile.allocate(space)
        loops = ""
        for i, (first, last, is_dynamic, tiles) in enumerate(self.loops):
            steps = "".join(tile.step(space) for tile in tiles)
            steps += "".join(t.overwrite() for t in tiles if t.overwrites_source)
            loops += f"""%first{i} = arith.constant {first} : index
            %static{i} = arith.constant {last} : index
            %dynamic{i} = arith.addi %static{i}, %zero : index
            scf.for %k = %first{i} to %{"dynamic" if is_dynamic else "static"}{i} step %c1 {{
              %last = arith.constant {last} : index
              %is_odd = arith.index_cast %k : index to i1
              {steps}
            }}\n"""
        if self.repeats == 1:
            return text + loops
        return f"""{text} %repeats = arith.constant {self.repeats} : index
        scf.for %repeat = %c0 to %repeats step %c1 {{ {loops} }}\n"""

    def count_divergent_copies(self):
        if self.workgroup == (1, 1, 1) and self.form != "unsized func":
            return 0
        return sum(tile.condition == "divergent" for tile in self.tiles)

    def signature(self):
        return ", ".join(f"{name} : {type}" for name, type in self.arguments.items())

    def function(self, body):
        x, y, z = self.workgroup
        return f"""func.func @{self.name}({self.signature()}) {{
        %none = arith.constant 0 : index
        %single = arith.constant 1 : index
        %blocks = arith.constant {self.blocks} : index
        %nx = arith.constant {x} : index
        %ny = arith.constant {y} : index
        %nz = arith.constant {z} : index
        {body}
        return
        }}\n"""

    def reference(self):
        return self.function(f"""scf.for %block = %none to %blocks step %single {{
          %thread = arith.constant 0 : index
          %threads = arith.constant 1 : index
          {self.body("")} }}""")

    def kernel(self):
        x, y, z = self.workgroup
        homes = [t for t in self.tiles if t.home == "attribution"]
        lds = ", ".join(f"%{t.name}.lds : {t.lds_type(LDS)}" for t in homes)
        lds = f"workgroup({lds})" * bool(homes)
        body = f"""%block = gpu.block_id x
        %x = gpu.thread_id x
        %y = gpu.thread_id y
        %z = gpu.thread_id z
        %thread = affine.apply
          affine_map<()[x, y, z] -> (x + (y + z * {y}) * {x})>()[%x, %y, %z]
        %threads = arith.constant {x * y * z} : index
        {self.body(LDS)}"""
        if self.form == "launch":
            return self.function(f"""gpu.launch
              blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %single, %gz = %single)
              threads(%tx, %ty, %tz) in (%sx = %nx, %sy = %ny, %sz = %nz) {lds} {{
              {body} gpu.terminator }}""")
        size = f"attributes {{known_block_size = array<i32: {x}, {y}, {z}>}}"
        return f"""gpu.module @{self.name}_module {{
          gpu.func @{self.name}_kernel({self.signature()}) {lds} kernel
          {size * (self.form == "func")} {{ {body} gpu.return }}
        }}\n""" + self.function(f"""gpu.launch_func @{self.name}_module::@{self.name}_kernel
          blocks in (%blocks, %single, %single) threads in (%nx, %ny, %nz)
          args({self.signature()})""")

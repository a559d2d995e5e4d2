# RUN: %python %s
"""Loop fusion stays right on raised loops in which some accesses cannot raise.

Each loop fills a buffer of its own, since fusion miscompiles some loops that
update a buffer in place even if they are all affine. Raising does not guard
against all fusion of siblings, so only producers are fused.
"""

import random

import harness

TYPE = "memref<8xi32>"
VIEW = "memref<8xi32, strided<[?], offset: ?>>"
BUFFERS = [f"b{k}" for k in range(6)]
KERNELS_PER_SEED = 40
RAISE = """transform.ext.raise_memref_to_affine %root {raise_loops}
    : (!transform.any_op) -> !transform.any_op"""


def loop(rng, number, memrefs):
    def place(buffer, index):
        name, type = memrefs[buffer]
        return f"%{name}[{index}] : {type}"

    source, target = rng.choice(BUFFERS[: number + 1]), BUFFERS[number + 1]
    body = f"""%x = memref.load {place(source, rng.choice(["%i", "%back"]))}
        %y = arith.addi %x, %step : i32
        memref.store %y, {place(target, "%i")}\n"""
    if rng.random() < 0.2:
        body += f"""%z = memref.load {place(rng.choice(BUFFERS), "%scattered")}
            %w = arith.addi %z, %y : i32
            memref.store %w, {place("b5", "%scattered")}\n"""
    if rng.random() < 0.2:
        body += f"memref.store %y, {place(rng.choice(BUFFERS), '%scattered')}\n"
    return f"""scf.for %i = %c0 to %c8 step %c1 {{
        %back = arith.subi %c7, %i : index
        %square = arith.muli %i, %i : index
        %scattered = arith.andi %square, %c7 : index
        {body} }}\n"""


def kernel(rng, name):
    memrefs = {buffer: (buffer, TYPE) for buffer in BUFFERS}
    viewed = rng.choice(BUFFERS)

    def with_view():
        return memrefs | ({viewed: ("view", VIEW)} if rng.random() < 0.2 else {})

    loops = [loop(rng, number, with_view()) for number in range(rng.randint(2, 4))]
    if rng.random() < 0.3:
        loops[:2] = [f"scf.for %t = %c0 to %c7 step %c1 {{ {''.join(loops[:2])} }}"]
    constants = "".join(f"%c{n} = arith.constant {n} : index\n" for n in (0, 1, 7, 8))
    return f"""func.func @{name}({", ".join(f"%{b}: {TYPE}" for b in BUFFERS)}) {{
        {constants}
        %step = arith.constant 100 : i32
        %view = memref.cast %{viewed} : {TYPE} to {VIEW}
        {"".join(loops)} return }}\n"""


def program(rng):
    names = [f"kernel{k}" for k in range(KERNELS_PER_SEED)]
    buffers = ", ".join(f"%{b}" for b in BUFFERS)
    signature = f"({', '.join([TYPE] * len(BUFFERS))}) -> ()"
    show = "".join(f"call @show_and_reset(%{b}) : ({TYPE}) -> ()\n" for b in BUFFERS)
    iota, whole = list(range(8)), f"{TYPE}, vector<8xi32>"
    return f"""{"".join(kernel(rng, name) for name in names)}
        {"".join(f"memref.global @{b} : {TYPE} = dense<{iota}> " for b in BUFFERS)}
        func.func @show_and_reset(%m: {TYPE}) {{
          %all = affine.vector_load %m[0] : {whole}
          vector.print %all : vector<8xi32>
          %iota = arith.constant dense<{iota}> : vector<8xi32>
          affine.vector_store %iota, %m[0] : {whole}
          return }}
        func.func @main() {{
          {"".join(f"%{b} = memref.get_global @{b} : {TYPE} " for b in BUFFERS)}
          {"".join(f"call @{name}({buffers}) : {signature} {show}" for name in names)}
          return }}"""


for seed in harness.seeds(quick=1, long=50):
    before = program(random.Random(seed))
    raised = harness.apply(before, RAISE)
    fused = harness.opt(raised, "--affine-loop-fusion=mode=producer")
    if fused.count("affine.for") == raised.count("affine.for"):
        harness.fail(f"seed {seed}: nothing was fused", before)
    if harness.apply(raised, RAISE) != raised:
        harness.fail(f"seed {seed}: a second run changed the payload", before)
    if harness.execute(fused) != harness.execute(before):
        harness.fail(f"seed {seed}: fusion changed the output", before)

# RUN: %python %s
"""Stock affine passes stay right on raised loops over views and vectors.

Parallel loops run backwards here, which exposes a dependence that was missed.
Fusion needs loops of another shape, which fusion.py has.
"""

import random
import re

import harness

SIZE = 32
ROOT = f"memref<{SIZE}xi32>"
VIEW = "memref<16xi32, strided<[1], offset: ?>>"
VECTOR = "vector<2xi32>"
KERNELS_PER_SEED = 40
RAISE = """transform.ext.raise_memref_to_affine %root {raise_loops}
    : (!transform.any_op) -> !transform.any_op"""
PASSES = [
    "--affine-scalrep",
    "--affine-loop-invariant-code-motion",
    "--affine-parallelize",
]
INDICES = ["%i", "%i", "%next", "%twice", "%c1", "%square"]


def loop(rng, memrefs, has_vectors):
    def place():
        name, type = rng.choice(memrefs)
        return f"{name}[{rng.choice(INDICES)}] : {type}"

    body = ""
    for k in range(rng.randint(1, 2)):
        if has_vectors and rng.random() < 0.5:
            body += f"""%x{k} = vector.load {place()}, {VECTOR}
                %y{k} = arith.addi %x{k}, %x{k} : {VECTOR}
                vector.store %y{k}, {place()}, {VECTOR}\n"""
        else:
            body += f"""%x{k} = memref.load {place()}
                %y{k} = arith.addi %x{k}, %step : i32
                memref.store %y{k}, {place()}\n"""
    if rng.random() < 0.1:
        body += f"func.call @bump(%a) : ({ROOT}) -> ()\n"
    return f"""scf.for %i = %c0 to %c4 step %c1 {{
        %next = arith.addi %i, %c1 : index
        %twice = arith.addi %i, %i : index
        %square = arith.muli %i, %i : index
        %moving = memref.subview %a[%i] [16] [1] : {ROOT} to {VIEW}
        {body} }}\n"""


def kernel(rng, name):
    aliases = [
        ("%shifted", VIEW),
        ("%moving", VIEW),
        ("%either", ROOT),
        ("%global", ROOT),
    ]
    memrefs = [("%a", ROOT), ("%b", ROOT), *rng.sample(aliases, rng.randint(0, 1))]
    has_vectors = rng.random() < 0.3
    return f"""func.func @{name}(%b: {ROOT}, %flag: i1) {{
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c4 = arith.constant 4 : index
        %step = arith.constant 100 : i32
        %a = memref.get_global @a : {ROOT}
        %global = memref.get_global @a : {ROOT}
        %shifted = memref.subview %a[%c1] [16] [1] : {ROOT} to {VIEW}
        %either = arith.select %flag, %a, %b : {ROOT}
        {loop(rng, memrefs, has_vectors)} {loop(rng, memrefs, has_vectors)}
        return }}\n"""


def program(rng):
    names = [f"kernel{k}" for k in range(KERNELS_PER_SEED)]
    calls = "".join(
        f"""call @{name}(%b, %flag) : ({ROOT}, i1) -> ()
        call @show_and_reset(%a) : ({ROOT}) -> ()
        call @show_and_reset(%b) : ({ROOT}) -> ()\n"""
        for name in names
    )
    iota, whole = list(range(SIZE)), f"{ROOT}, vector<{SIZE}xi32>"
    return f"""{"".join(kernel(rng, name) for name in names)}
        memref.global @a : {ROOT} = dense<{iota}>
        memref.global @b : {ROOT} = dense<{iota}>
        func.func @bump(%m: {ROOT}) {{
          %x = affine.load %m[1] : {ROOT}
          %y = arith.addi %x, %x : i32
          affine.store %y, %m[1] : {ROOT}
          return }}
        func.func @show_and_reset(%m: {ROOT}) {{
          %all = affine.vector_load %m[0] : {whole}
          vector.print %all : vector<{SIZE}xi32>
          %iota = arith.constant dense<{iota}> : vector<{SIZE}xi32>
          affine.vector_store %iota, %m[0] : {whole}
          return }}
        func.func @main() {{
          %flag = arith.constant true
          %a = memref.get_global @a : {ROOT}
          %b = memref.get_global @b : {ROOT}
          {calls} return }}"""


def reverse_parallel_loops(text):
    return re.sub(
        r"affine\.parallel \((%\w+)\) = \(0\) to \(4\) \{",
        r"affine.for %up = 0 to 4 { \1 = affine.apply affine_map<(d) -> (3 - d)>(%up)",
        text,
    )


seeds, stores = harness.seeds(quick=1, long=50), 0
for seed in seeds:
    before = program(random.Random(seed))
    expected, raised = harness.execute(before), harness.apply(before, RAISE)
    stores += raised.count("affine.store")
    for flag in PASSES:
        after = reverse_parallel_loops(harness.opt(raised, flag))
        if harness.execute(after) != expected:
            harness.fail(f"seed {seed}: {flag} changed the output", before)

# These kernels are full of hazards, so a single seed may leave most unraised.
assert stores >= KERNELS_PER_SEED * len(seeds), "too little was raised"

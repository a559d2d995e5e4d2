# RUN: %python %s
"""Long chains and deep nests raise, and what is past a limit gets a remark."""

import subprocess

import harness


def function(body, arguments=""):
    return f"""func.func @f(%a: memref<?xf32>, %x: f32, %n: index{arguments}) {{
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        {body}
        return }}"""


def chain(length, step, use="memref.store %x, %a[%v{}] : memref<?xf32>", arguments=""):
    """Returns a loop in which each value is `step` of the one before."""
    values = (f"%v{k + 1} = {step.format(v=f'%v{k}', k=k)}" for k in range(length))
    lines = "\n".join([*values, use.format(length)])
    return function(f"scf.for %v0 = %c0 to %n step %c1 {{ {lines} }}", arguments)


def expect(payload, text):
    """Checks that the raised payload or a remark holds `text`."""
    flags = ["--ext-raise-memref-to-affine=raise-loops", "--remarks-filter-missed=.*"]
    done = subprocess.run(
        ["transform-opt", *flags], input=payload, capture_output=True, text=True
    )
    if done.returncode != 0 or text not in done.stdout + done.stderr:
        harness.fail(f"expected '{text}':\n{done.stderr[:2000]}", payload)


def symbols(count):
    return "".join(f", %s{k}: index" for k in range(count))


TOO_LARGE = "is too large: the limits are 128 terms and 64 comparisons"
SUM = "arith.addi {v}, %s{k} : index"

expect(chain(100_000, "arith.addi {v}, %c1 : index"), " + 100000]")
expect(chain(127, SUM, arguments=symbols(127)), "affine.store")
expect(chain(128, SUM, arguments=symbols(128)), TOO_LARGE)
expect(chain(100, "arith.addi {v}, {v} : index"), "overflows")
expect(
    chain(100, "affine.apply affine_map<(d) -> (d mod 7 + d floordiv 3)>({v})"),
    TOO_LARGE,
)
expect(
    chain(
        1000,
        "arith.minsi {v}, {v} : index",
        "scf.for %j = %c0 to %v{} step %c1 {{}}",
    ),
    "the upper bound takes a minimum",
)

shared_tests = "\n".join(f"%t{k + 1} = arith.andi %t{k}, %t{k} : i1" for k in range(60))
expect(
    function(f"%t0 = arith.cmpi slt, %c0, %n : index\n{shared_tests} scf.if %t60 {{}}"),
    TOO_LARGE,
)

DEPTH = 300
nest = "".join(f"scf.for %i{k + 1} = %i{k} to %n step %c1 {{\n" for k in range(DEPTH))
store = f"memref.store %x, %a[%i{DEPTH}] : memref<?xf32>"
expect(function(nest + store + "}" * DEPTH, ", %i0: index"), "affine.store")

# Each link that stays keeps a whole buffer back, and so endangers the next loop.
FIXED, ANY = "memref<8xindex>", "memref<?xindex>"
stages = "".join(
    f"""%a{k + 1} = memref.alloc() : {FIXED}
    %v{k + 1} = memref.cast %a{k + 1} : {FIXED} to {ANY}
    affine.for %i = 0 to 8 {{
      %y = memref.load %a{k}[%i] : {FIXED}
      memref.store %y, %v{k + 1}[{"%i" if k != 1 else "%y"}] : {ANY} }}\n"""
    for k in range(2000)
)
expect(function(stages, f", %a0: {FIXED}"), "loop fusion would join")

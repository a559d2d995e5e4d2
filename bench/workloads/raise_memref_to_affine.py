"""Affine loop nests whose accesses compute their indices with arith ops.

The indices are sums and products, so that stock MLIR raises all of them too.
"""

from workloads import Workload

TYPE = "memref<?x?xf32>"
ACCESSES_PER_NEST = 10
NESTS_PER_FUNCTION = 2


def nest(number: int) -> str:
    """Returns a strided stencil with its own constants, as a lowering leaves it."""
    lines = ["  affine.for %i = 0 to %n {", "    affine.for %j = 0 to 64 {"]
    for k in range(ACCESSES_PER_NEST // 2):
        lines.append(f"""\
      %stride{k} = arith.constant {2 + k} : index
      %shift{k} = arith.constant {1 + (number + 7 * k) % 97} : index
      %scaled{k} = arith.muli %j, %stride{k} : index
      %column{k} = arith.addi %scaled{k}, %shift{k} : index
      %row{k} = arith.addi %i, %offset : index
      %x{k} = memref.load %a[%row{k}, %column{k}] : {TYPE}
      %y{k} = arith.mulf %x{k}, %x{k} : f32
      %to{k} = arith.addi %j, %shift{k} : index
      memref.store %y{k}, %b[%i, %to{k}] : {TYPE}""")
    return "\n".join([*lines, "    }", "  }"])


def function(name: str, nests: range) -> str:
    body = "\n".join(map(nest, nests))
    arguments = f"%a: {TYPE}, %b: {TYPE}, %n: index, %offset: index"
    return f"func.func @{name}({arguments}) {{\n{body}\n  return\n}}\n"


def many_functions(accesses: int) -> str:
    starts = range(0, accesses // ACCESSES_PER_NEST, NESTS_PER_FUNCTION)
    return "".join(function(f"f{n}", range(n, n + NESTS_PER_FUNCTION)) for n in starts)


def one_function(accesses: int) -> str:
    return function("f", range(accesses // ACCESSES_PER_NEST))


WORKLOAD = Workload(
    stock_pipeline="func.func(affine-raise-from-memref,cse)",
    stock_patterns=None,
    candidates=["memref.load", "memref.store"],
    inputs={"many functions": many_functions, "one function": one_function},
)

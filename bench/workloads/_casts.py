"""Accesses to a cast buffer, half of them through a view. Stock MLIR reaches all."""

from collections.abc import Callable

ACCESSES_PER_CAST = 10
ACCESSES = [
    "memref.atomic_rmw",
    "memref.load",
    "memref.store",
    "vector.load",
    "vector.store",
    "vector.transfer_read",
    "vector.transfer_write",
]


def inputs(
    cast: str, source: str, general: str, tile: str
) -> dict[str, Callable[[int], str]]:
    """`cast` takes `source` to `general`, of which `tile` is an 8x8 subview."""

    def accesses(n: int) -> str:
        return f"""
  %g{n} = {cast} %m : {source} to {general}
  %t{n} = memref.subview %g{n}[%i, %j] [8, 8] [1, 1] : {general} to {tile}
  %a{n} = memref.load %g{n}[%i, %j] : {general}
  memref.store %a{n}, %t{n}[%j, %i] : {tile}
  %b{n} = vector.load %t{n}[%i, %j] : {tile}, vector<4xf32>
  vector.store %b{n}, %g{n}[%j, %i] : {general}, vector<4xf32>
  scf.for %k = %i to %j step %s {{
    %c = memref.load %t{n}[%k, %j] : {tile}
    %d = memref.load %g{n}[%k, %i] : {general}
    %e = arith.addf %c, %d : f32
    memref.store %e, %g{n}[%i, %k] : {general}
    %f = memref.atomic_rmw addf %e, %t{n}[%j, %k] : (f32, {tile}) -> f32
    %v = vector.transfer_read %g{n}[%k, %k], %f : {general}, vector<4xf32>
    vector.transfer_write %v, %t{n}[%k, %i] : vector<4xf32>, {tile}
  }}"""

    def function(n: int, body: str) -> str:
        arguments = f"%m: {source}, %i: index, %j: index, %s: index"
        return f"func.func @f{n}({arguments}) {{{body}\n  return\n}}\n"

    def many_functions(size: int) -> str:
        return "".join(
            function(n, accesses(0)) for n in range(size // ACCESSES_PER_CAST)
        )

    def one_function(size: int) -> str:
        return function(0, "".join(map(accesses, range(size // ACCESSES_PER_CAST))))

    return {"many functions": many_functions, "one function": one_function}

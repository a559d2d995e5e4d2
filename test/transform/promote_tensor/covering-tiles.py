# RUN: %python %s
"""The copy is omitted if the tiles of a loop nest cover the tensor, and only then."""

import itertools

import harness

ROWS, COLUMNS = 6, 5
TYPE = f"tensor<{ROWS}x{COLUMNS}xi32>"
TILE = "tensor<?x?xi32>"
OVERWRITE = f"""%tile = linalg.fill ins(%k : i32) outs(%old : {TILE}) -> {TILE}"""
UPDATE = f"""%tile = linalg.add ins(%old, %old : {TILE}, {TILE})
    outs(%old : {TILE}) -> {TILE}"""


def is_copied(function):
    return "materialize_in_destination" in function


def promote(functions, script=""):
    script += """
    %marks = transform.structured.match ops{["tensor.rank"]} in %root : (!op) -> !op
    %inits = transform.get_operand %marks[0] : (!op) -> !transform.any_value
    transform.ext.promote_tensor to 1 %inits : !transform.any_value"""
    text = harness.apply("".join(functions), script.replace("!op", "!transform.any_op"))
    return text.split("func.func")[1:]


def function(index, body, type=TYPE):
    return f"""
func.func @f{index}(%t: {type}, %k: i32) -> {type} {{
  %mark = tensor.rank %t : {type}
  {"".join(f"%c{n} = arith.constant {n} : index " for n in range(8))}
  {body}
  return %r : {type}
}}"""


def rows_loop(parallel, start, end, step, scale, size, limit):
    """Returns a loop over tiles of rows, and whether it reaches all rows."""
    written = {
        row
        for i in range(start, end, step)
        for row in range(i * scale, i * scale + min(size, limit - i * scale))
    }
    window = "[%at, 0] [%size, %c5] [1, 1]"
    tile = f"""
    %at = affine.apply affine_map<(i) -> (i * {scale})>(%i)
    %size = affine.min affine_map<(at) -> ({size}, {limit} - at)>(%at)
    %old = tensor.extract_slice %acc{window} : {TYPE} to {TILE}
    {OVERWRITE}"""
    if scale == 1:
        tile = tile.split("\n", 2)[2].replace("%at", "%i")
        window = window.replace("%at", "%i")
    insert = f"insert_slice %tile into %acc{window} : {TILE} into {TYPE}"
    if parallel:
        loop = f"""%r = scf.forall (%i) = ({start}) to ({end}) step ({step})
            shared_outs(%acc = %t) -> {TYPE} {{ {tile}
            scf.forall.in_parallel {{ tensor.parallel_{insert} }} }}"""
    else:
        loop = f"""%r = scf.for %i = %c{start} to %c{end} step %c{step}
            iter_args(%acc = %t) -> {TYPE} {{ {tile}
            %next = tensor.{insert}
            scf.yield %next : {TYPE} }}"""
    return loop, written == set(range(ROWS))


# Against the rows that each loop writes.
shapes = list(
    itertools.product(
        [0, 1], [0, 1], [0, 2, 3, 4, 6], [1, 2, 4], [1, 2], [1, 2, 4], [5, 6]
    )
)
loops = [rows_loop(*shape) for shape in shapes]
results = promote(function(n, loop) for n, (loop, _) in enumerate(loops))
for (*_, step, scale, size, _), (_, covers), result in zip(
    shapes, loops, results, strict=True
):
    is_tiling = covers and size == step * scale
    if is_copied(result) if is_tiling else not covers and not is_copied(result):
        harness.fail("a copy is missing or needless", result)


def nest(at="%i, %j", compute=OVERWRITE, after="", type=TYPE, rows="%c6"):
    window = f"[{at}] [%c1, %c1] [1, 1]"
    body = f"""%rows = tensor.dim %t, %c0 : {type}
  %r = scf.for %i = %c0 to {rows} step %c1 iter_args(%outer = %t) -> {type} {{
    %row = scf.for %j = %c0 to %c5 step %c1 iter_args(%acc = %outer) -> {type} {{
      %old = tensor.extract_slice %acc{window} : {type} to {TILE}
      {compute}
      %next = tensor.insert_slice %tile into %acc{window} : {TILE} into {type}
      {after}
      scf.yield %next : {type}
    }}
    scf.yield %row : {type}
  }}"""
    return body, type


DYNAMIC = f"tensor<?x{COLUMNS}xi32>"
NESTS = [
    (nest(), False),
    (nest(type=DYNAMIC, rows="%rows"), False),
    (nest(type=DYNAMIC), True),
    (nest(at="%j, %j", type="tensor<5x5xi32>"), True),
    (nest(compute=UPDATE), True),
    (nest(after=f"%x = tensor.extract %next[%c1, %c1] : {TYPE}"), True),
    (nest(after=f"%x = tensor.extract %outer[%c1, %c1] : {TYPE}"), True),
]
results = promote(function(n, *case) for n, (case, _) in enumerate(NESTS))
for (_, needs_copy), result in zip(NESTS, results, strict=True):
    if is_copied(result) != needs_copy:
        harness.fail("a copy is missing or needless in a nest", result)

# What the stock tiling ops make.
FILL = f"%r = linalg.fill ins(%k : i32) outs(%t : {TYPE}) -> {TYPE}"
for kind, results in [("for", "!op, !op, !op"), ("forall", "!op, !op")]:
    for sizes in [[2, 2], [3, 5], [4, 8]]:
        (result,) = promote(
            [function(0, FILL)],
            f"""%fill = transform.structured.match ops{{["linalg.fill"]}} in %root : (!op) -> !op
            %tiled:{results.count("!")} = transform.structured.tile_using_{kind} %fill
                tile_sizes {sizes} : (!op) -> ({results})""",
        )
        if is_copied(result) or "memory_space" not in result:
            harness.fail("a tiled fill is copied", result)

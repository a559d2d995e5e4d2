# RUN: %python %s
"""The statistics, read from the object, agree with LLVM's own listing."""

import random
import re

import harness
import schedules

MNEMONICS = {
    "total": r"[a-z]+_",
    "global_loads": "(global|buffer)_load",
    "global_stores": "(global|buffer)_store",
    "lds_reads": "ds_read",
    "lds_writes": "ds_write",
    "scratch": "scratch_",
    "barriers": "s_barrier",
    "waits": "s_waitcnt",
    "branches": "s_c?branch",
}


def kernel(name, rng, lds_limit, lanes):
    """A kernel whose loop keeps `lanes` registers alive, beside some LDS."""
    size = rng.choice([64, 128, 192, 256, 320, 1024] if lanes < 128 else [1024])
    words = rng.randint(64, lds_limit // rng.choice([4, 16, 64]))
    lds = f"memref<{words}xf32, #gpu.address_space<workgroup>>"
    rows, row = f"memref<4096x{lanes}xf32>", f"vector<{lanes}xf32>"
    return f"""
  gpu.func @{name}(%m: {rows}, %n: index) workgroup(%l: {lds}) kernel
      attributes {{known_block_size = array<i32: {size}, 1, 1>}} {{
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %x = gpu.thread_id x
    %first = vector.load %m[%x, %c0] : {rows}, {row}
    %last = scf.for %i = %c0 to %n step %c1 iter_args(%v = %first) -> {row} {{
      %head = vector.extract %v[0] : f32 from {row}
      memref.store %head, %l[%x] : {lds}
      gpu.barrier
      %s = memref.load %l[%i] : {lds}
      %all = vector.broadcast %s : f32 to {row}
      %next = arith.mulf %v, %all : {row}
      scf.yield %next : {row}
    }}
    vector.store %last, %m[%x, %c0] : {rows}, {row}
    gpu.return
  }}"""


def lower(payload, chip, form):
    flag = f"--ext-lower-to-amdgpu=chip={chip} format={form}"
    return harness.opt(payload, flag, "-o", "/dev/null")


def from_summary(text):
    patterns = [r"(\d+) vector", r"(\d+) scalar", r"LDS: (\d+)"]
    patterns += [r"scratch: (\d+)", r"occupancy: (\d+)"]
    mix = dict(re.findall(r"(\w+)=(\d+)", re.search("instructions:.*", text)[0]))
    return (
        [re.search(pattern, text)[1] for pattern in patterns],
        {kind: int(mix.get(kind, 0)) for kind in MNEMONICS},
        text.count("loop at depth"),
    )


def from_listing(text):
    keys = ["TotalNumVgprs", "TotalNumSgprs", "LDSByteSize", "ScratchSize", "Occupancy"]
    code = text.split(".section")[0]
    return (
        [re.search(rf"; {key}: (\d+)", text)[1] for key in keys],
        {k: len(re.findall(rf"\n\t({m})", code)) for k, m in MNEMONICS.items()},
        code.count("Loop Header"),
    )


for seed in harness.seeds(3, 60):
    rng = random.Random(seed)
    chip, limit = list(schedules.LDS_BYTES.items())[seed % 3]
    widths = [rng.randint(1, 110) for _ in range(4)] + [132]
    kernels = [kernel(f"k{i}", rng, limit, lanes) for i, lanes in enumerate(widths)]
    payload = "gpu.module @kernels {" + "".join(kernels) + "\n}\n"
    summaries = lower(payload, chip, "summary").split("kernel ")[1:]
    listings = re.split(r"\nk\d+:", lower(payload, chip, "isa"))[1:]
    assert len(summaries) == len(kernels)
    assert ", 0 spilled" not in summaries[-1]
    for summary, listing in zip(summaries, listings, strict=True):
        if from_summary(summary) != from_listing(listing):
            harness.fail(f"{summary}differs from {from_listing(listing)}", payload)

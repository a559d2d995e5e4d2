# RUN: %python %s
"""The scheduled matmul computes what the unscheduled one does."""

import random

import harness
import schedules

for seed in harness.seeds(12, 180):
    rng = random.Random(seed)
    settings = schedules.sample("matmul", rng, seed)
    # Each twelve seeds cover each chip with each way to fill LDS.
    settings["copy"] = ["gather", "registers"][seed // 3 % 2]
    settings["double_buffer"] = seed // 6 % 2
    bm, bn, bk = (int(settings[name]) for name in ["BM", "BN", "BK"])
    # The schedule refuses tiles that do not fit in LDS.
    limit = schedules.LDS_BYTES[settings["chip"]]
    while 2 * (bm + bn) * bk * (1 + settings["double_buffer"]) > limit:
        bk = settings["BK"] = bk // 2
    m = schedules.extent(rng, bm, 2)
    n = schedules.extent(rng, bn, 2)
    k = schedules.extent(rng, bk, 5)
    schedules.check("matmul", schedules.matmul(m, n, k), settings)

# A dimension of 1 is where upstream's rewrites tend to go their own way.
for shape in [(1, 1, 1), (1, 70, 33), (70, 1, 33), (70, 70, 1)]:
    schedules.check("matmul", schedules.matmul(*shape), {"chip": "gfx950"})

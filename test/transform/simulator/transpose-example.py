# RUN: %python %s
"""The scheduled transpose computes what the unscheduled one does."""

import random

import harness
import schedules

for seed in harness.seeds(9, 200):
    rng = random.Random(seed)
    settings = schedules.sample("transpose", rng, seed)
    rows = schedules.extent(rng, int(settings["rows"]), 3)
    columns = schedules.extent(rng, 64, 2)
    element = rng.choice(["i8", "f16", "f32", "f64"])
    source = f"tensor<{columns}x{rows}x{element}>"
    result = f"tensor<{rows}x{columns}x{element}>"
    payload = f"""func.func @transpose(%in: {source}, %out: {result}) -> {result} {{
  %r = linalg.transpose ins(%in : {source}) outs(%out : {result}) permutation = [1, 0]
  return %r : {result}
}}
"""
    schedules.check("transpose", payload, settings)

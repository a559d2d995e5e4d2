"""Generated inputs. Each module is named for an op and defines a `WORKLOAD`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Workload:
    # Stock MLIR's counterpart, as the inside of a `builtin.module(...)` pipeline.
    stock_pipeline: str
    # The op that gives `transform.apply_patterns` the stock patterns for the same
    # job. None if the stock pass does not use patterns.
    stock_patterns: str | None
    # The names of the ops that a handle of single candidates holds.
    candidates: list[str]
    # Payload generators by name, such as "many functions" and "one function".
    # Each takes the number of accesses to generate.
    inputs: Mapping[str, Callable[[int], str]]

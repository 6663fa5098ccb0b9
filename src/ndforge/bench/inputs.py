"""Seeded input arrays for workloads."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ndforge.reference.core.dtypes import as_dtype
from ndforge.reference.core.operand import Array

Inputs: TypeAlias = Callable[..., Sequence[Any]]
"""Given a `Random` and a row's sizes, makes its arguments: C-order arrays and Python values."""


class Random:
    def __init__(self, seed: int) -> None:
        self.generator = np.random.default_rng(seed)

    def normal(self, *shape: int, dtype: str = "float32") -> Array:
        values = self.generator.standard_normal(shape, np.float32)
        return values.astype(as_dtype(dtype).numpy, copy=False)

    def uniform(
        self, *shape: int, low: float = 0.5, high: float = 2.0, dtype: str = "float32"
    ) -> Array:
        values = self.generator.random(shape, np.float32)
        values *= high - low
        values += low
        return values.astype(as_dtype(dtype).numpy, copy=False)

    def integers(self, *shape: int, high: int = 100, dtype: str = "int32") -> Array:
        return self.generator.integers(high, size=shape).astype(dtype)


def normal(count: int = 1, dtype: str = "float32") -> Inputs:
    """`count` arrays whose shape is the row's sizes."""
    return lambda r, *shape: [r.normal(*shape, dtype=dtype) for _ in range(count)]


def positive(count: int = 1, dtype: str = "float32") -> Inputs:
    return lambda r, *shape: [r.uniform(*shape, dtype=dtype) for _ in range(count)]


def integers(count: int = 1, dtype: str = "int32", high: int = 100) -> Inputs:
    return lambda r, *shape: [r.integers(*shape, high=high, dtype=dtype) for _ in range(count)]


def matrix_and_row(r: Random, m: int, n: int) -> list[Array]:
    return [r.normal(m, n), r.normal(n)]


def matrix_and_row_grads(r: Random, m: int, n: int) -> list[Array]:
    """A matrix, and the incoming gradient of a reduction along its rows."""
    return [r.normal(m, n), r.normal(m)]

"""Seeded inputs for the special functions: every size of parameter, and where the mass is."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ndforge.reference.core.operand import Array

Inputs = tuple[Array, ...]


def _sizes(generator: Generator, dtype: Any, size: int) -> Array:
    """Mostly ordinary, but from subnormal to nearly the largest."""
    top = np.finfo(dtype).maxexp
    spans = [(-1, 2), (-4, 5), (-4, 5), (3, 9), (-20, 20), (8, 45), (-top - 15, top - 2)]
    low, high = generator.choice(spans, size).T
    return np.asarray(2.0 ** generator.uniform(low, high))


def _either(generator: Generator, share: float, some: Array, others: Array) -> Array:
    return np.where(generator.random(some.size) < share, some, others)


def _deviations(generator: Generator, size: int) -> Array:
    return generator.standard_normal(size) * generator.choice([0.01, 1, 1, 3, 15], size)


@np.errstate(all="ignore")
def gamma_arguments(generator: Generator, dtype: Any, size: int) -> Inputs:
    """Either sign, and ever closer to roots and poles."""
    centres = generator.choice([1, 2, 1.4616321449683623, -0.50408300826, -2.45702473822, -3], size)
    near = centres + generator.standard_normal(size) * 2.0 ** generator.uniform(-20, 0, size)
    anywhere = _sizes(generator, dtype, size) * generator.choice([1, 1, -1], size)
    return (_either(generator, 0.3, near, anywhere).astype(dtype),)


@np.errstate(all="ignore")
def orders_and_points(generator: Generator, dtype: Any, size: int) -> Inputs:
    """A high order's result is in range only near x = n / e."""
    n = np.floor(2.0 ** (generator.random(size) * generator.choice([3, 6, 12], size)))
    in_range = n / np.e * np.exp(3 * _deviations(generator, size) / n)
    anywhere = _sizes(generator, dtype, size) * generator.choice([1, 1, -1], size)
    return n.astype(dtype), _either(generator, 0.3, in_range, anywhere).astype(dtype)


@np.errstate(all="ignore")
def powers_and_starts(generator: Generator, dtype: Any, size: int) -> Inputs:
    x, q = 1 + _sizes(generator, dtype, size), _sizes(generator, dtype, size)
    is_whole = generator.random(size) < 0.25
    return np.where(is_whole, np.ceil(x), x).astype(dtype), np.where(is_whole, -q, q).astype(dtype)


@np.errstate(all="ignore")
def gamma_points(generator: Generator, dtype: Any, size: int) -> Inputs:
    a = _sizes(generator, dtype, size).astype(dtype)
    likely = abs(a + _deviations(generator, size) * np.sqrt(a + 1))
    return a, _either(generator, 0.6, likely, _sizes(generator, dtype, size)).astype(dtype)


@np.errstate(all="ignore")
def beta_points(generator: Generator, dtype: Any, size: int) -> Inputs:
    a, b = (_sizes(generator, dtype, size).astype(dtype).astype(float) for _ in "ab")
    spread = np.sqrt(1 / (a + 0.5) + 1 / (b + 0.5))
    likely = (a + 0.5) / (b + 0.5) * np.exp(_deviations(generator, size) * spread)
    odds = np.nan_to_num(_either(generator, 0.7, likely, _sizes(generator, dtype, size)))
    return a.astype(dtype), b.astype(dtype), (odds / (1 + odds)).astype(dtype)

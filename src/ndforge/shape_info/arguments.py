"""Reads the integers that shapeInfo functions are given."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.operand import Array, Shape
from ndforge.reference.core.parameters import read_ints

Integers: TypeAlias = int | Sequence[int] | Array

MAX_RANK = 64  # NumPy's


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Make the errors of a block, or of a decorated function, name their subject."""
    try:
        yield
    except INPUT_ERRORS as error:
        raise prefixed(subject, error) from None


def integers(name: str, given: Integers) -> tuple[int, ...]:
    with about(name):
        if isinstance(given, str | bytes) or getattr(given, "ndim", 1) > 1:
            raise TypeError(f"expected a flat sequence of integers, got {given!r:.60}")
        values = read_ints(given)
    for at, value in enumerate(values):
        if not INT64.lowest <= value <= INT64.highest:
            raise ValueError(f"{name}[{at}] is {value}; expected a signed 64-bit integer")
    return values


def sizes(given: Integers) -> Shape:
    shape = integers("shape", given)
    if len(shape) > MAX_RANK:
        raise ValueError(f"the rank is {len(shape)}; expected at most {MAX_RANK}")
    if any(size < 0 for size in shape):
        raise ValueError(f"shape is {shape}; expected no negative size")
    if math.prod(filter(None, shape)) > INT64.highest:
        raise ValueError(f"shape is {shape}; expected fewer than 2**63 elements")
    return shape


def sizes_and_strides(shape: Integers, strides: Integers) -> tuple[Shape, Shape]:
    shape, strides = sizes(shape), integers("strides", strides)
    if len(strides) != len(shape):
        raise ValueError(f"strides is {strides}; expected one for each size in {shape}")
    if sum((size - 1) * abs(s) for size, s in zip(shape, strides, strict=True)) > INT64.highest:
        raise ValueError(f"strides is {strides}; expected the offsets in {shape} to fit 64 bits")
    return shape, strides


def distinct_positions(name: str, given: Integers, count: int) -> tuple[int, ...]:
    """Positions among `count`, in the order given. A negative one counts from the end."""
    values = integers(name, given)
    if not all(-count <= value < count for value in values):
        expected = f"each from {-count} to {count - 1}" if count else "none"
        raise ValueError(f"{name} is {values}; expected {expected}")
    positions = tuple(value % count for value in values)
    if len(set(positions)) < len(positions):
        raise ValueError(f"{name} is {values}; expected no repeats")
    return positions

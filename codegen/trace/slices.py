"""Reductions: from a value for each element to a value for each slice."""

import math
from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeAlias

from ndforge.codegen.trace.values import (
    Level,
    Value,
    is_nan,
    larger,
    maximum,
    minimum,
    rarely,
    smaller,
)
from ndforge.reference.core.dtypes import DType

PerSlice: TypeAlias = Annotated[Value, Level.SLICE]
"""Marks a recipe's input that has one value for each slice, or one for all of them."""

Uniform: TypeAlias = PerSlice
"""Marks a map's input that is one number, which can then stay in a register."""

State: TypeAlias = tuple[Value, ...]


class Reducer(NamedTuple):
    identity: tuple[float, ...]
    combine: Callable[[State, State], State]
    """Associative and commutative, rounding aside."""
    append: Callable[[State, State], State] | None = None
    """A cheaper `combine`, for when the second state's elements come after the first's."""
    is_sample: bool = False
    """Sees only a few dozen elements, spread over the slice."""


def reduce(reducer: Reducer, *terms: Value) -> State:
    whole = Value("reduce", terms[0].dtype, *map(spread, terms), detail=reducer, level=Level.SLICE)
    return tuple(Value("result", term.dtype, whole, detail=k) for k, term in enumerate(terms))


def fold(x: Value, operation: Callable[[Value, Value], Value], identity: float) -> Value:
    return reduce(Reducer((identity,), lambda a, b: (operation(a[0], b[0]),)), x)[0]


def total(x: Value) -> Value:
    return fold(x, Value.__add__, 0)


def lowest(dtype: DType) -> float:
    return -math.inf if dtype.is_float else dtype.lowest


def highest(dtype: DType) -> float:
    return math.inf if dtype.is_float else dtype.highest


def may_hold_nan(x: Value) -> Value:
    """A sum is the cheapest watch for NaN; opposite infinities are its only false alarm."""
    return is_nan(total(x))


def largest(x: Value, keeps_nan: bool = True) -> Value:
    """It is quicker not to keep NaN, where that will show in the result anyway."""
    quick = fold(x, larger, lowest(x.dtype))
    if not (keeps_nan and x.dtype.is_float):
        return quick
    return rarely(may_hold_nan(x), fold(x, maximum, -math.inf), quick)


def smallest(x: Value, keeps_nan: bool = True) -> Value:
    quick = fold(x, smaller, highest(x.dtype))
    if not (keeps_nan and x.dtype.is_float):
        return quick
    return rarely(may_hold_nan(x), fold(x, minimum, math.inf), quick)


def length(dtype: DType) -> Value:
    """The number of elements in a slice."""
    return Value("length", dtype, level=Level.SLICE)


def position(dtype: DType) -> Value:
    """An element's place in its slice, in C order."""
    return Value("position", dtype, level=Level.ELEMENT)


def spread(x: Value) -> Value:
    """A slice's value, for each of its elements."""
    return x if x.level is Level.ELEMENT else Value("spread", x.dtype, x, level=Level.ELEMENT)


def keep(x: Value) -> Value:
    """Asks that a costly term of a reduction wait in the output, not be computed again.

    That happens only where the output has the term's dtype, so it never adds a rounding.
    """
    return Value("keep", x.dtype, x)

"""Reductions: from a value for each element to a value for each slice."""

import math
from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeAlias

from ndforge.codegen.trace.values import Level, Value, larger, maximum, minimum, smaller
from ndforge.reference.core.dtypes import DType

PerSlice: TypeAlias = Annotated[Value, Level.SLICE]
"""Marks a recipe's input that has one value for each slice, or one for all of them."""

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


def largest(x: Value, keeps_nan: bool = True) -> Value:
    """It is quicker not to keep NaN, where that will show in the result anyway."""
    return fold(x, maximum if keeps_nan else larger, lowest(x.dtype))


def smallest(x: Value, keeps_nan: bool = True) -> Value:
    return fold(x, minimum if keeps_nan else smaller, highest(x.dtype))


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

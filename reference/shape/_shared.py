"""Margins, sizes and orders, and the rules for ops that only move elements."""

import math
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np

from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import INT64, from_numpy
from ndforge.reference.core.operand import Operand, Shape, as_array
from ndforge.reference.core.parameters import Kind, read_int, read_ints
from ndforge.reference.core.rules import Outcome, floating, require_shape, result_type

Pairs: TypeAlias = tuple[tuple[int, int], ...]
Order: TypeAlias = Literal["C", "F"]

ORDER_CODES: dict[int, Order] = {ord("c"): "C", ord("f"): "F"}
MOST_AXES, MOST_ELEMENTS = 64, 2**48


def _read_margins(value: Any) -> Any:
    if not isinstance(value, tuple | list):
        value = as_array(value).tolist()
    if not isinstance(value, tuple | list):
        return (read_int(value),) * 2
    is_nested = any(isinstance(item, tuple | list) or as_array(item).ndim for item in value)
    return tuple(map(read_ints if is_nested else read_int, value))


Margins: TypeAlias = Annotated[
    Any, Kind(_read_margins, "int | Sequence[int] | Sequence[Sequence[int]] | Array")
]
"""A (before, after) pair for each axis; or one pair, or one number, for all of them."""


def settle_margins(name: str, margins: Margins, axes: int) -> Pairs:
    """A pair for each of `axes` axes."""
    is_one_pair = len(margins) == 2 and type(margins[0]) is int
    pairs = (margins,) * axes if is_one_pair else margins
    if len(pairs) != axes or any(type(pair) is int or len(pair) != 2 for pair in pairs):
        raise ValueError(f"{name} is {margins}; expected {axes} (before, after) pairs")
    for axis, pair in enumerate(pairs):
        if min(pair) < 0:
            raise ValueError(f"{name}[{axis}] is {pair}; expected nothing negative")
    return tuple(pairs)


def moved_back(x: Operand, grad: Operand, result: Shape, **settled: Any) -> Outcome:
    """The gradient of an op that moves elements of x to an array of shape `result`."""
    require_shape("grad", grad, result)
    dtype = floating(result_type(x, grad))
    return Outcome([(x.shape, dtype)], dtype, settled)


def settle_sizes(name: str, sizes: Shape) -> Shape:
    """Check a shape that is given, or computed from what is given."""
    if min(sizes, default=0) < 0:
        raise ValueError(f"{name} is {sizes}; expected nothing negative")
    if len(sizes) > MOST_AXES:
        raise ValueError(f"{name} has {len(sizes)} axes; expected at most {MOST_AXES}")
    if math.prod(filter(None, sizes)) > MOST_ELEMENTS:
        raise ValueError(f"{name} is {sizes}; expected at most 2**48 elements")
    return sizes


def longest_axis(others: int) -> int:
    """The most that data may make an axis of a result, with so many elements at each position."""
    return MOST_ELEMENTS // max(others, 1)


def moved(x: Operand, result: Shape, **settled: Any) -> Outcome:
    """An op that moves elements of x to an array of shape `result`."""
    return Outcome([(settle_sizes("the result's shape", result), x.dtype)], x.dtype, settled)


def replaced(items: Shape, axis: int, *others: int) -> Shape:
    """A shape or an index with others, or nothing, in place of its item on `axis`."""
    return (*items[:axis], *others, *items[axis + 1 :])


def inserted(items: Shape, axis: int, item: int) -> Shape:
    return (*items[:axis], item, *items[axis:])


def take_whole_numbers(arguments: Arguments, *names: str) -> None:
    """libnd4j reads sizes, axes and indices from arrays of any dtype."""
    for name in names:
        given = arguments.get(name)
        if isinstance(given, np.ndarray) and from_numpy(given.dtype).is_float:
            arguments[name] = converted(given, INT64)


def prefer_i_arg(arguments: Arguments, name: str) -> None:
    """The i_arg, bound as `i_<name>`, wins over the input of that name."""
    if f"i_{name}" in arguments:
        arguments[name] = arguments.pop(f"i_{name}")
    take_whole_numbers(arguments, name)


def order_of(code: int) -> Order:
    """libnd4j gives an order by its letter's code, sometimes negated."""
    if abs(code) not in ORDER_CODES:
        raise ValueError(f"order is {code}; expected 99 (C) or 102 (F)")
    return ORDER_CODES[abs(code)]

"""Margins, sizes and orders, and the rules for ops that only move elements."""

from typing import Annotated, Any, Literal, TypeAlias

from ndforge.reference.core.operand import Operand, Shape, as_array
from ndforge.reference.core.parameters import Kind, read_int, read_ints
from ndforge.reference.core.rules import MOST_ELEMENTS, Outcome, settle_sizes

Pairs: TypeAlias = tuple[tuple[int, int], ...]
Order: TypeAlias = Literal["C", "F"]

ORDER_CODES: dict[int, Order] = {ord("c"): "C", ord("f"): "F"}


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


def longest_axis(others: int) -> int:
    """The most that data may make an axis of a result, with so many elements at each position."""
    return MOST_ELEMENTS // max(others, 1)


def moved(x: Operand, result: Shape, **settled: Any) -> Outcome:
    """An op that moves elements of x to an array of shape `result`."""
    return Outcome([(settle_sizes("the result's shape", result), x.dtype)], x.dtype, settled)


def order_of(code: int) -> Order:
    """libnd4j gives an order by its letter's code, sometimes negated."""
    if abs(code) not in ORDER_CODES:
        raise ValueError(f"order is {code}; expected 99 (C) or 102 (F)")
    return ORDER_CODES[abs(code)]

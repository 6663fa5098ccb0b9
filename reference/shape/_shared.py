"""The orders of an array in memory, and the rule for ops that only move elements."""

from typing import Any, Literal, TypeAlias

from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import MOST_ELEMENTS, Outcome, settle_sizes

Order: TypeAlias = Literal["C", "F"]

ORDER_CODES: dict[int, Order] = {ord("c"): "C", ord("f"): "F"}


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

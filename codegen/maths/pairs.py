"""Numbers as unevaluated sums of floats, for the steps that need more digits than a float has."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ndforge.codegen.trace.values import Term, Value, fma
from ndforge.reference.core.dtypes import DType

if TYPE_CHECKING:
    from fractions import Fraction  # 3 ms, which a first call with a full cache need not spend

Pair = tuple[Value, Value]
"""A rounded number, and what the rounding lost."""


@cache
def pi() -> "Fraction":
    """With enough bits to reduce the largest float64."""
    from fractions import Fraction

    from gmpy2 import const_pi  # only tracing needs it

    return Fraction(*map(int, const_pi(1500).as_integer_ratio()))


def parts(number: "Fraction", dtype: DType, count: int = 2) -> list[float]:
    """Floats that add up to almost `number`, the largest first."""
    first = float(np.array(float(number), dtype.numpy))
    return (
        [first, *parts(number - number.from_float(first), dtype, count - 1)]
        if count > 1
        else [first]
    )


def ordered_sum(large: Value, small: Term) -> Pair:
    """Exact if `large` is the larger, or is a multiple of the last place of `small`."""
    rounded = large + small
    return rounded, small - (rounded - large)


def exact_sum(x: Value, y: Term) -> Pair:
    rounded = x + y
    from_y = rounded - x
    return rounded, (x - (rounded - from_y)) + (y - from_y)


def exact_product(x: Value, y: Term) -> Pair:
    rounded = x * y
    return rounded, fma(x, y, -rounded)


def times_constant(x: Pair, number: "Fraction") -> Pair:
    high, low = parts(number, x[0].dtype)
    rounded, lost = exact_product(x[0], high)
    return rounded, fma(x[1], high, fma(x[0], low, lost))

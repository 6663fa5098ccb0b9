"""Series and continued fractions, summed in float64 until they have a dtype's digits."""

from collections.abc import Callable

from ndforge.codegen.trace.loops import iterate
from ndforge.codegen.trace.values import Term, Value, constant, fma, where
from ndforge.reference.core.dtypes import FLOAT64, DType

_MOST_TERMS = 400
_AT_ONCE = 2


def tolerance(dtype: DType) -> float:
    return 2.0 ** -(dtype.precision + 3)


def converge(
    dtype: DType,
    is_needed: Value,
    first: tuple[Term, Value, Value],
    later: Callable[[Value], tuple[Term, Value]],
    carry: Callable[[Value], Term] = lambda _: 0,
) -> Value:
    """b0 + a1 / (b1 + a2 / (b2 + ...)), by Steed's method, which adds up its convergents' steps.

    `first` is (b0, a1, b1), and `later(m)` gives (am, bm) from m = 2. Where am is 0 instead, it is
    the series b0 + a1 / b1 + ..., in which each term is the last times carry(m) / bm.
    """

    def goes_on(m: Value, _: Value, term: Value, total: Value) -> Value:
        return (abs(term) > tolerance(dtype) * abs(total)) & (m < _MOST_TERMS)

    def advance(m: Value, ratio: Value, term: Value, total: Value) -> tuple[Value, ...]:
        added = []
        for _ in range(_AT_ONCE):
            above, below = later(m)
            factor, ratio = fma(-above, ratio, carry(m)), 1 / fma(above, ratio, below)
            m, term = m + 1, term * factor * ratio
            added.append(term)
        return m, ratio, term, total + sum(added[1:], added[0])

    start, above, below = first
    term = where(is_needed, above / below, 0)
    return iterate(goes_on, advance, constant(2, FLOAT64), 1 / below, term, start + term)[3]

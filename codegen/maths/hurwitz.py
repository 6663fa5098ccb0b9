"""Hurwitz's zeta function and the polygamma functions: some terms, then Euler and Maclaurin."""

import math
from fractions import Fraction

from ndforge.codegen.maths.floats import round_even
from ndforge.codegen.maths.gamma import digamma, long_lgamma
from ndforge.codegen.maths.long import Long
from ndforge.codegen.maths.pairs import ordered_sum
from ndforge.codegen.maths.series import tolerance
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.loops import iterate
from ndforge.codegen.trace.values import Value, constant, fma, is_finite, rarely, smaller, where
from ndforge.reference.core.dtypes import FLOAT64

_CORRECTIONS = 11
_MOST_TERMS = 64
_LARGEST_ORDER = 2.0**900  # as good as infinite, and its products stay finite


def _bernoulli(count: int) -> list[float]:
    """B(2j) / (2j)! from j = 1, out of the series of t / (e^t - 1)."""
    series = [Fraction(1)]
    for n in range(1, 2 * count + 1):
        terms = (c / math.factorial(n + 1 - k) for k, c in enumerate(series))
        series.append(-sum(terms, Fraction(0)))
    return [float(c) for c in series[2::2]]


def _whole_power(x: Value, exponent: int) -> Value:
    if exponent == 1:
        return x
    root = _whole_power(x, exponent // 2)
    return root * root * x if exponent % 2 else root * root


def _positive_sum(n: Value, q: Long, log_factor: Long, is_needed: Value, cancels: Value) -> Value:
    """e^log_factor times the sum of (q + k)^-(n + 1), for a positive q."""
    log_first = q.log() * n  # the terms are taken as multiples of q^-n
    reach = (n + (1 + _CORRECTIONS)) * (1 / math.tau)
    # A sum that will cancel against another needs all the digits that a float64 has.
    share = where(cancels, constant(tolerance(FLOAT64), FLOAT64), tolerance(q.dtype))
    allowed = share * (1 / q.high + 1 / n)

    def error_of_the_rest(w: Value) -> Value:
        return _whole_power(smaller(1, reach / w), 2 * _CORRECTIONS + 1)

    def goes_on(k: Value, term: Value, *_: Value) -> Value:
        return is_needed & (k < _MOST_TERMS) & (term * error_of_the_rest(q.high + k) > allowed)

    def add_term(k: Value, term: Value, total: Value, lost: Value) -> tuple[Value, ...]:
        w = q + (k + 1)
        total, error = ordered_sum(total, term)
        return k + 1, (log_first - w.log() * n).exp() / w.high, total, lost + error

    zero = constant(0, FLOAT64)
    k, term, total, lost = iterate(goes_on, add_term, zero, 1 / q.high, zero, zero)

    w = q.high + k
    inverse = 1 / w
    *lower, top = _bernoulli(_CORRECTIONS)
    corrections = constant(top, FLOAT64)
    for j in range(_CORRECTIONS - 1, 0, -1):
        rising = (n + 2 * j) * inverse * ((n + (2 * j + 1)) * inverse)
        corrections = fma(corrections, rising, lower[j - 1])
    # Where they would diverge, the terms that are left are too small to matter.
    corrections = where(reach < w, corrections * (n + 1) * inverse, 0)
    rest = fma(where(k == 0, 1, term * w), 1 / n, fma(term, corrections + 0.5, lost))
    z = (log_factor - log_first).exp_times(total + rest)
    return where(1 / q.high < math.inf, where(q.high < math.inf, z, 0), math.inf)


def _hurwitz(n: Value, is_odd: Value, q: Long, log_factor: Long, is_needed: Value) -> Value:
    """As `_positive_sum`, for any q if n is whole. `is_odd` speaks of n + 1.

    From a negative q, the terms are those on both sides of 0, less the ones before q.
    """
    v, zero, one = q.high, constant(0, FLOAT64), constant(1, FLOAT64)
    offset, is_negative = v - round_even(v), v < 0
    sign = where(is_odd, -1, one)
    nearest_sign = where(is_negative & (offset < 0), sign, 1)
    nearest = q.like(where(is_negative, abs(offset), v))

    def goes_on(k: Value, total: Value) -> Value:
        return is_needed & (k < where(is_negative, 3, one)) & is_finite(total)

    def add_sum(k: Value, total: Value) -> tuple[Value, Value]:
        start = nearest.only_if(k == 0, q.like(1) - where(k == 1, abs(offset), v))
        weight = where(k == 0, nearest_sign, sign * where(k == 1, nearest_sign, -1))
        part = _positive_sum(n, start, log_factor, goes_on(k, total), is_negative & is_odd)
        return k + 1, fma(weight, part, total)

    sides_cancel = is_negative & is_odd & (abs(offset) == 0.5)
    _, z = iterate(goes_on, add_sum, where(sides_cancel, 2, zero), zero)
    return where((v <= 0) & (offset == 0), math.inf, where(v > -math.inf, z, math.nan))


def _is_whole(x: Value) -> Value:
    return round_even(x) == x


def zeta(given: Value, start: Value) -> Value:
    s, q = cast(given, FLOAT64), Long.of(start)
    is_defined = (s > 1) & ((q.high >= 0) | _is_whole(s) | _is_whole(q.high))
    z = _hurwitz(smaller(_LARGEST_ORDER, s - 1), ~_is_whole(s * 0.5), q, q.like(0), is_defined)
    undefined = where((s == 1) & (q.high > -math.inf), constant(math.inf, FLOAT64), math.nan)
    return cast(where(is_defined, z, undefined), given.dtype)


def polygamma(order: Value, given: Value) -> Value:
    n, x = smaller(_LARGEST_ORDER, cast(order, FLOAT64)), Long.of(given)
    is_defined = (order > 0) & is_finite(order) & _is_whole(n)
    is_even = _is_whole(n * 0.5)
    total = _hurwitz(n, is_even, x, long_lgamma(x.like(n + 1)), is_defined)
    z = where(is_defined, where(is_even, -total, total), math.nan)
    return rarely(order == 0, digamma(given), cast(z, given.dtype))

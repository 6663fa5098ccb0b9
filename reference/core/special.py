"""The special functions that MPFR lacks, on wide numbers. Each is good to about 80 bits."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import count
from typing import Any

import gmpy2
from gmpy2 import exp, lngamma, log, mpfr

from ndforge.reference.core.tensor import Number

_TOLERANCE = 2.0**-84
_NARROW = 10_000
"""From this parameter up, a distribution is so narrow that its series would be too long."""
_SLIGHT = 2.0**-90
"""Below this, a parameter is just a factor of the tail that it makes small."""

_QUICK = gmpy2.context(precision=96)

_remembered = lru_cache(maxsize=4096)
"""For a long series, which a check asks for twice. The sign of a zero must not matter to it."""


def lgamma(x: Number) -> Number:
    return _QUICK.lgamma(mpfr(x))[0]


def digamma(x: Number) -> Number:
    return _QUICK.digamma(mpfr(x))


def _room_for(large: Number, small: Number = 1) -> Any:
    """A large parameter cancels in a density, and a small one where a tail is taken from 1."""
    return gmpy2.context(precision=112 + gmpy2.get_exp(max(large, mpfr(1)) / min(small, 1)))


def _continued_fraction(first: Number, terms: Iterable[Any], tolerance: Number) -> Number:
    """first + a1 / (b1 + a2 / (b2 + ...)), from the pairs (a, b), by the ratios of convergents."""
    value, checked, upper, lower = first, first, first, gmpy2.inf()
    for m, (a, b) in enumerate(terms):
        upper, lower = b + a / upper, b + a / lower
        value *= upper / lower
        if m % 4 == 3:  # one step may be far smaller than the next
            if not abs(value - checked) > tolerance * abs(value):
                break
            checked = value
    return value


@cache
def _half_line() -> list[tuple[Number, Number]]:
    """Points and weights. The trapezoid rule is almost exact in u, with t = exp(u - exp(-u))."""
    with _QUICK.copy():
        steps = [mpfr(k) / 12 for k in range(-49, 52)]
        return [(t := exp(u - exp(-u)), t * (1 + exp(-u)) / 12) for u in steps]


def _area_from(x: Number, width: Number, log_density: Callable[[Number], Number]) -> Number:
    """The area of a tail that falls by about e in each `width`, which is negative to go left."""
    area = mpfr(0)
    for t, weight in _half_line():
        height = _QUICK.exp(log_density(x + t * width))
        area += height * weight
        if height <= _TOLERANCE * area:
            break
    return area * abs(width)


@_remembered
def gamma_tails(a: Number, x: Number) -> tuple[Number, Number]:
    """The areas under t^(a - 1) e^-t / gamma(a) to the left and to the right of x."""
    a, x = mpfr(a), mpfr(x)
    if not (0 < a < math.inf and 0 < x < math.inf):
        lower = mpfr(x > a) if a >= 0 and x >= 0 and a != x else gmpy2.nan()
        return lower, 1 - lower
    if a < _SLIGHT:
        upper = gamma_tails(_SLIGHT, x)[1] * a / _SLIGHT
        return 1 - upper, upper
    with _room_for(a, min(a, 1) / 2**16):
        log_gamma = lngamma(a)

        def log_density(t: Number) -> Number:
            return (a - 1) * log(t) - t - log_gamma

        is_lower = x < a + 8
        if a > _NARROW:
            width = x / (abs(x - a) + gmpy2.sqrt(a))
            tail = _area_from(x, -width if is_lower else width, log_density)
        elif is_lower:  # 1 / a + x / (a (a + 1)) + x^2 / (a (a + 1) (a + 2)) + ...
            total, term, below = 0, 1 / a, a
            negligible = _TOLERANCE / (1 + a) / 2**16
            while term > negligible:
                below += 1
                total, term = total + term, term * x / below
            tail = x * exp(log_density(x)) * total
        else:  # Legendre's continued fraction
            terms = ((m * (a - m), x - a + (2 * m + 1)) for m in count(1))
            tail = x * exp(log_density(x)) / _continued_fraction(x - a + 1, terms, _TOLERANCE)
        return (tail, 1 - tail) if is_lower else (1 - tail, tail)


def _lower_beta_tail(a: Number, b: Number, x: Number, y: Number, tolerance: Number) -> Number:
    """For x up to about the mean. y is 1 - x."""
    log_beta = lngamma(a) + lngamma(b) - lngamma(a + b)

    def log_density(shift: Number) -> Number:
        return (a - 1) * log(x + shift) + (b - 1) * log(y - shift) - log_beta

    if min(a, b) > _NARROW:
        width = 1 / (abs(a / x - b / y) + gmpy2.sqrt(a / x**2 + b / y**2))
        return _area_from(0, -width, log_density)

    def terms() -> Iterable[tuple[Number, int]]:
        for m in count():
            middle = a + (2 * m + 1)
            yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * middle), 1
            yield (m + 1) * (b - (m + 1)) * x / (middle * (middle + 1)), 1

    return x * y * exp(log_density(0)) / (a * _continued_fraction(1, terms(), tolerance))


@_remembered
def betainc(a: Number, b: Number, x: Number) -> Number:
    """The area under t^(a - 1) (1 - t)^(b - 1) / beta(a, b) to the left of x."""
    a, b, x = mpfr(a), mpfr(b), mpfr(x)
    if not (a >= 0 and b >= 0 and 0 <= x <= 1) or (a == b and a in (0, math.inf)):
        return gmpy2.nan()
    if x in (0, 1):
        return abs(x)
    if {a, b} & {0, math.inf}:  # all of the area is at one end
        return mpfr(a < b)
    share = min(1, b / min(a, 1))  # roughly the least that lies to the left of the mean
    if share < _SLIGHT / 2:
        return betainc(a, b / share * _SLIGHT, x) * share / _SLIGHT
    with _room_for(a + b, share / 2**16):
        if x < (a + 1) / (a + b + 2):
            return _lower_beta_tail(a, b, x, 1 - x, _TOLERANCE)
        return 1 - _lower_beta_tail(b, a, 1 - x, x, _TOLERANCE * share)


@cache
def _bernoulli(j: int) -> Number:
    """B(2j) / (2j)!"""
    return (-1) ** (j + 1) * 2 * gmpy2.zeta(2 * j) / (2 * gmpy2.const_pi()) ** (2 * j)


def _sum_of_powers(s: Number, q: Number, log_factor: Number) -> Number:
    """e^log_factor (q^-s + (q + 1)^-s + ...), for a positive q."""
    first, total, w = exp(log_factor - s * log(q)), mpfr(0), q
    if not gmpy2.is_regular(first):
        return first
    term = mpfr(1)
    while w < 11 + s / 2:
        total, w = total + term, w + 1
        term = (q / w) ** s
        if term * (1 + w / (s - 1)) < _TOLERANCE:
            return first * total
    # Euler and Maclaurin: the rest is an integral, half a term, and corrections by derivatives.
    total += term * w / (s - 1) + term / 2
    derivative = term * s / w
    for j in count(1):
        correction = _bernoulli(j) * derivative
        total += correction
        if abs(correction) < _TOLERANCE * total:
            break
        derivative *= (s + (2 * j - 1)) * (s + 2 * j) / (w * w)
    return first * total


@_remembered
def zeta(s: Number, q: Number, log_factor: Number = 0) -> Number:
    """e^log_factor (q^-s + (q + 1)^-s + ...)"""
    s, q = min(mpfr(s), mpfr(2) ** 1100), mpfr(q)
    if not (s >= 1 and q > -math.inf):
        return gmpy2.nan()
    if s == 1 or (q <= 0 and gmpy2.is_integer(q)):
        return gmpy2.inf()
    if q > 0:
        return _sum_of_powers(s, q, log_factor)
    if not gmpy2.is_integer(s):
        return gmpy2.nan()
    # The terms on both sides of 0, less those before q.
    sign = 1 if gmpy2.is_integer(s / 2) else -1
    above, below = q - gmpy2.rint_floor(q), gmpy2.rint_ceil(q) - q
    right, left, before = (_sum_of_powers(s, w, log_factor) for w in (above, below, 1 - q))
    if above == below and sign < 0:
        return before
    if max(right, left) == math.inf:
        return right if above < below else sign * left
    return right + sign * left - sign * before


def polygamma(n: Number, x: Number) -> Number:
    n = mpfr(n)
    if n == 0:
        return digamma(x)
    if n < 0 or not gmpy2.is_integer(n):
        return gmpy2.nan()
    with _room_for(n):
        return (-1) ** int(n + 1) * zeta(n + 1, x, lngamma(n + 1))

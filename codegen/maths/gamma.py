"""The logarithm of the gamma function, and its derivative.

Each is a polynomial about its roots, one or two steps of the recurrence either side of that, and
a fitted form of Stirling's series beyond. A negative argument is reflected.
"""

import math
from fractions import Fraction

from ndforge.codegen.maths.coefficients import DIGAMMA, FAR_DIGAMMA, LGAMMA, STIRLING
from ndforge.codegen.maths.floats import (
    flipped,
    long_polynomial,
    rough_reciprocal,
    round_even,
    rounder,
)
from ndforge.codegen.maths.logarithms import log, log1p, log_in_parts, log_of_normal
from ndforge.codegen.maths.long import Long
from ndforge.codegen.maths.pairs import pi
from ndforge.codegen.maths.trigonometry import sin_of_reduced, tan_in_parts
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import (
    Value,
    constant,
    fma,
    is_finite,
    is_nan,
    larger,
    rarely,
    smaller,
    sqrt,
    where,
)
from ndforge.reference.core.dtypes import FLOAT64

LARGE = 2.5
"""Above this, Stirling's series is used."""

DIGAMMA_ROOT = Fraction("1.4616321449683623412626595423257213284682")
_LOG_ROOT_TWO_PI = Fraction("0.9189385332046727417803297364056176398614")


def _nearest_whole(small: Value) -> Value:
    return (small + rounder(FLOAT64)) - rounder(FLOAT64)


def _fitted(like: Long, d: Value, coefficients: tuple[float, ...]) -> Long:
    """A polynomial whose first addition loses nothing."""
    return like.like(d * long_polynomial(d, coefficients[1:])) + coefficients[0]


def stirling_error(x: Value) -> Value:
    """log(x!) - log(sqrt(2 pi x) (x / e)^x)"""
    w = 1 / x
    return w * long_polynomial(w * w, STIRLING[FLOAT64])


def long_lgamma(x: Long) -> Long:
    """For a float from -1/2 up, other than 0."""
    v = x.high
    whole = _nearest_whole(v)
    steps = where(whole == 0, abs(fma(v, v, v)), where(whole == 2, 1, v))
    logarithm = x.like(steps).log()
    near = _fitted(x, v - whole, LGAMMA[FLOAT64]) * (v - whole) - logarithm
    far = (logarithm - 1) * (v - 0.5) + (
        x.like(stirling_error(v)) + (_LOG_ROOT_TWO_PI - Fraction(1, 2))
    )
    return far.only_if(v > LARGE, near)


def lgamma(given: Value) -> Value:
    x = Long.of(given)
    v = x.high
    is_reflected, distance = v < -0.5, abs(v - round_even(v))
    direct = long_lgamma(x.like(where(is_reflected, -v, v)))
    # gamma(x) gamma(-x) = -pi / (x sin(pi x))
    product = x.like(sin_of_reduced(distance * math.pi)) * -v * (1 / pi())
    whole, rest = log_in_parts(product.high)
    rest = fma(product.low, rough_reciprocal(product.high), rest + direct.low)
    z = rarely(is_reflected, -((direct.high + whole) + rest), direct.rounded())
    is_unusual = ~is_finite(z) | ((v <= 0) & (distance == 0))
    return cast(rarely(is_unusual, where(is_nan(v), v, math.inf), z), given.dtype)


def factorial_in_parts(a: Value) -> tuple[Value, Value]:
    """(rest, factor) with a! = e^rest factor, and times (a / e)^a if a is above LARGE."""
    whole = _nearest_whole(a)
    near = (a - whole) * long_polynomial(a - whole, LGAMMA[FLOAT64])
    steps = where(whole == 0, 1 / (1 + a), where(whole == 1, 1, a))
    is_large = a > LARGE
    root = sqrt(a) * math.sqrt(math.tau)
    return where(is_large, stirling_error(a), near), where(is_large, root, steps)


def log_factorial_of_small(a: Value) -> Value:
    """For a from 0 to 3/2, with all its digits as a nears 0."""
    rest, _ = factorial_in_parts(a)
    return where(a > 0.5, rest, rest - log1p(a))


def log_rising(x: Value, step: Value, base: Value) -> Value:
    """log(base^step gamma(x + step) / gamma(x)), with all its digits as `step` nears 0."""
    growth = step / x
    for k in (1, 2):
        growth = fma(step / (x + k), 1 + growth, growth)
    start = x + 3
    before, after = 1 / start, 1 / (start + step)
    # Horner's rule for Stirling's polynomial, and beside it for the slope between two points.
    *lower, top = STIRLING[FLOAT64]
    height, slope = constant(top, FLOAT64), constant(0, FLOAT64)
    for coefficient in reversed(lower):
        slope, height = fma(slope, before * before, height), fma(height, after * after, coefficient)
    stirling = fma(before * (before + after), slope, height) * before * after
    ratio = larger(2.0**-100, step * before)
    power = fma(fma(before, -0.5, 1), log1p(ratio) / ratio, -1)
    return fma(step, log(base * (start + step)) + (power - stirling), -log1p(growth))


def _long_digamma(x: Long) -> Long:
    """For a positive float."""
    v = x.high
    side = where(v < 1, -1, where(v < 2, 0, constant(1, FLOAT64)))
    d = v - (1.5 + side)
    middle = _fitted(x, d, DIGAMMA[FLOAT64]) * (x.like(d) + (Fraction(3, 2) - DIGAMMA_ROOT))
    is_far = v >= 3
    step = x.like(side) / where(is_far, v, v - larger(0, side))
    w = step.high
    rest = w * fma(w, long_polynomial(w * w, FAR_DIGAMMA[FLOAT64]), 0.5)
    return x.like(log_of_normal(v)).only_if(is_far, middle) + x.like(-rest).only_if(is_far, step)


def _pi_cot_pi(x: Long) -> Long:
    r = x.high - round_even(x.high)
    angle = x.like(smaller(abs(r), 0.5 - abs(r))) * pi()
    above, below = tan_in_parts((angle.high, angle.low))
    is_steep = abs(r) < 0.25
    return x.like(flipped(where(is_steep, below, above), r)) * pi() / where(is_steep, above, below)


def digamma(given: Value) -> Value:
    x = Long.of(given)
    v = x.high
    direct = _long_digamma(x.like(where(v < 0, 1 - v, v)))
    z = rarely(v < 0, (direct - _pi_cot_pi(x)).rounded(), direct.rounded())
    limit = where(abs(v) < 1, -1 / v, where(v > 0, v, math.nan))
    return cast(rarely(~is_finite(z) | ~is_finite(v), limit, z), given.dtype)

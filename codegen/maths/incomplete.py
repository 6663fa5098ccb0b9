"""The regularised incomplete gamma and beta functions.

Each works out the smaller tail, as the density times a series or a continued fraction, and takes it
from 1 if the other was asked for. Near the peak of a narrow density those are slow, and saddle.py
takes over. If a parameter is small, both tails need a formula of their own.
"""

import math
from fractions import Fraction

from ndforge.codegen.maths import gamma, saddle
from ndforge.codegen.maths.exponentials import expm1
from ndforge.codegen.maths.logarithms import log
from ndforge.codegen.maths.long import Long
from ndforge.codegen.maths.series import converge
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import (
    Term,
    Value,
    constant,
    fma,
    is_finite,
    larger,
    rarely,
    smaller,
    where,
)
from ndforge.reference.core.dtypes import FLOAT64, DType

_LOG_2 = Fraction("0.6931471805599453094172321214581765680755")
_NEGLIGIBLE = -1000
_NEARLY_ALL = 0.75
"""A tail above this leaves too few digits when it is taken from 1."""


def _upper_tail_of_small(
    dtype: DType, is_needed: Value, a: Value, log_leading: Value, rate: Value, x: Term
) -> Value:
    """1 - e^log_leading (1 + a sum(c(n) / (a + n))), where c(n) = c(n - 1) (n x - rate) / n."""
    zero = constant(0, FLOAT64)
    total = converge(
        dtype,
        is_needed,
        (0, x - rate, a + 1),
        lambda n: (zero, n * (a + n)),
        lambda n: fma(n, x, -rate) * (a + (n - 1)),
    )
    growth = expm1(log_leading)
    return -fma(a * total, 1 + growth, growth)


def _gamma_tail(shape: Value, given: Value, wants_lower: bool) -> Value:
    dtype, a, point = given.dtype, cast(shape, FLOAT64), Long.of(given)
    x = point.high
    is_regular = (a > 0) & (x > 0) & is_finite(a) & is_finite(x)
    log_height = saddle.log_powers(a, point, point - a)
    is_central = is_regular & saddle.is_near_peak(a, log_height)
    is_needed = is_regular & (log_height.high > _NEGLIGIBLE) & ~is_central

    # The fraction is slow for a small x, so the series goes as far as the answer's digits allow.
    limit = where(a < saddle.LEAST_SIZE, a + 5, a) if wants_lower else larger(a, 1.25)
    is_lower = x < limit
    one = constant(1, FLOAT64)
    start, stride = where(is_lower, a, x - a + 1), where(is_lower, one, 2)
    is_fraction, carry = where(is_lower, 0, one), where(is_lower, x, 0)
    total = converge(
        dtype,
        is_needed,
        (where(is_lower, 1, start), where(is_lower, x, a - 1), start + stride),
        lambda m: (m * is_fraction * (a - m), fma(m, stride, start)),
        lambda _: carry,
    )
    rest, factor = gamma.factorial_in_parts(a)
    share = where(is_lower, total, a) / where(is_lower, factor, total * factor)
    tail = where(is_needed, smaller(1, (log_height - rest).exp_times(share)), 0)
    tail = rarely(is_central, saddle.tail_near_peak(a, log_height, is_lower), tail)

    z = where(is_lower if wants_lower else ~is_lower, tail, 1 - tail)
    if not wants_lower:
        cancels = is_lower & (tail > _NEARLY_ALL)
        log_leading = fma(a, log(x), -gamma.log_factorial_of_small(a))
        z = rarely(cancels, _upper_tail_of_small(dtype, cancels, a, log_leading, x, 0), z)

    is_past = x > a if wants_lower else x < a
    edge = where((a >= 0) & (x >= 0) & (x != a), where(is_past, one, 0), math.nan)
    return cast(rarely(~is_regular, edge, z), dtype)


def igamma(a: Value, x: Value) -> Value:
    return _gamma_tail(a, x, wants_lower=True)


def igammac(a: Value, x: Value) -> Value:
    return _gamma_tail(a, x, wants_lower=False)


def _beta_fraction(
    dtype: DType, is_needed: Value, a: Value, b: Value, x: Value, lead: Value
) -> Value:
    """DiDonato and Morris's, which keeps its digits given lead = 1 + a - (a + b) x.

    It is multiplied by (a + 1) / a, so that it stays in range for any a.
    """
    both = a + b

    def terms(m: Value, is_first: bool = False) -> tuple[Value, Value]:
        w = 1 / (a + fma(m, 2, -1))
        shared = m * ((b - m) * x) * w
        above = shared * ((both + (m - 1)) * x)
        below = fma((a + m) / (a + fma(m, 2, 1)), fma(m, 2 - x, lead), m + shared)
        return above if is_first else above * ((a + (m - 1)) * w), below

    return converge(dtype, is_needed, (lead, *terms(constant(1, FLOAT64), is_first=True)), terms)


def _log_beta_powers(a: Value, b: Value, x: Long, gap: Long) -> Long:
    """log(x^a (1 - x)^b) with the powers of its three factorials. `gap` is (a + b) x - a."""
    both = x.like(a) + b
    is_large = both.high > gamma.LARGE
    stretch = both.only_if(is_large, 1)
    is_tiny = x.high * stretch.high < 2.0**-960  # the product would lose digits
    scaled = x.like(where(is_tiny, x.high * 2.0**128, x.high)) * stretch
    left = saddle.log_powers(a, scaled, gap)
    right = saddle.log_powers(b, (x.like(1) - x) * stretch, -gap)
    unscale = x.like(_LOG_2) * where(is_tiny, -128 * a, 0)
    return left + right + (unscale + where(is_large, 0, constant(1, FLOAT64)))


def betainc(first: Value, second: Value, given: Value) -> Value:
    dtype, point = given.dtype, Long.of(given)
    a, b, x = cast(first, FLOAT64), cast(second, FLOAT64), point.high
    one = constant(1, FLOAT64)
    is_regular = (a > 0) & (b > 0) & is_finite(a) & is_finite(b) & (x > 0) & (x < 1)
    is_valid = (a >= 0) & (b >= 0) & (x >= 0) & (x <= 1) & ((a != b) | ((a > 0) & is_finite(a)))
    is_past = (x == 1) | ((x > 0) & ((a == 0) | (b == math.inf)))
    edge = where(is_valid, where(is_past, one, 0), math.nan)

    shrink = where(smaller(a, b) > 2.0**900, 0.25, one)  # a step either way; now a + b is finite
    a, b = a * shrink, b * shrink
    # 1 - x is exact only from a half up.
    gap = (point * b - a + point * a).only_if(x < 0.5, point * b - (point.like(1) - x) * a)
    both = a + b
    log_height = _log_beta_powers(a, b, point, gap)
    size = smaller(a, b) * (larger(a, b) / both)
    is_central = is_regular & saddle.is_near_peak(size, log_height)
    is_needed = is_regular & (log_height.high > _NEGLIGIBLE) & ~is_central

    # The sides meet at the mean, as it would be with neither parameter below 1.
    is_lower = where(smaller(a, b) < 1, x * larger(b, 1) - (1 - x) * larger(a, 1), gap.high) < 0
    p, q, t = where(is_lower, a, b), where(is_lower, b, a), where(is_lower, x, 1 - x)
    lead = 1 + where(is_lower, -gap.high, gap.high)
    fraction = _beta_fraction(dtype, is_needed, p, q, t, lead)
    rests, factors = zip(*map(gamma.factorial_in_parts, (both, a, b)), strict=True)
    # (p + 1) q / (p + q), in the order that stays in range.
    share = where(p > 1, p + 1, q) / both * where(p > 1, q, p + 1)
    share = share * (factors[0] / (factors[1] * factors[2] * fraction))
    tail = (log_height + (rests[0] - rests[1] - rests[2])).exp_times(share)
    tail = where(is_needed, smaller(1, tail), 0)
    tail = rarely(
        is_central, saddle.tail_near_peak(size, log_height, is_lower, (b - a) / both), tail
    )

    cancels = ~is_lower & (tail > _NEARLY_ALL)
    log_leading = gamma.log_rising(a, b, 1 - x) - gamma.log_factorial_of_small(b)
    careful = _upper_tail_of_small(dtype, cancels, b, log_leading, a * (1 - x), 1 - x)
    z = rarely(cancels, careful, where(is_lower, tail, 1 - tail))
    return cast(rarely(~is_regular, edge, z), dtype)

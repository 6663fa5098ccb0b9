"""x^y, as an exponential of y times a logarithm that has more digits than the dtype."""

import math
from fractions import Fraction

from ndforge.codegen.maths.coefficients import EXP2, INVERSE_ROOTS, LOG
from ndforge.codegen.maths.exponentials import exp
from ndforge.codegen.maths.floats import (
    bias,
    long_polynomial,
    polynomial,
    round_even,
    rounder,
    smallest_normal,
    split_normal,
)
from ndforge.codegen.maths.logarithms import LOWEST_M, is_unusual, log, long_log_of_size
from ndforge.codegen.maths.pairs import exact_product, parts
from ndforge.codegen.trace.values import (
    Value,
    apply,
    fma,
    is_finite,
    is_nan,
    larger,
    often,
    rarely,
    signed,
    smaller,
    sqrt,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32

_LOG2_E = Fraction("1.4426950408889634073599246810018921374266")
_INVERSE_FOURTH_ROOT = 0x4F582000
"""Less a quarter of a float32's bits, these are the bits of its power of -1/4, to within 3%."""


def _moderate_power(size: Value, y: Value) -> tuple[Value, Value]:
    """size^y, and whether that is right: both are normal floats, and y s is below 3.

    As in logarithms.py, size is m 2^k and s is (m - 1) / (m + 1). With y s that small, only the
    first term of the series in s needs extra digits.
    """
    dtype = size.dtype
    m, k = split_normal(size, LOWEST_M)
    r = m - 1
    s = r / (m + 1)
    slope, slope_low = parts(2 * _LOG2_E, dtype)
    high = fma(s, slope, k)
    z = s * s
    series = long_polynomial(z, (slope_low, *(float(c * _LOG2_E) for c in LOG[dtype])))
    remainder = fma(-s, r, fma(s, -2, r))  # of the division; (1 - s) / 2 is 1 / (m + 1)
    lost = fma(remainder, fma(s, -slope / 2, slope / 2), fma(s, slope, k - high))

    shifted = fma(high, y, rounder(dtype))
    fraction = fma(fma(s, series, lost), y, fma(high, y, rounder(dtype) - shifted))
    growth = long_polynomial(fraction, (1, *EXP2[dtype]))
    # One comparison holds |high| and |y high| to the limit, and |y s| to 3.
    limit = bias(dtype) - 2
    is_right = fma(y, y, 1) * fma(z, (limit / 3) ** 2, high * high) < limit**2
    return (growth.bits() + (shifted.bits() << dtype.precision - 1)).view(dtype), is_right


def _any_power(size: Value, y: Value, moderate: Value, is_right: Value) -> Value:
    """size^y, given what `_moderate_power` made of it."""
    high, low = long_log_of_size(size)
    exponent, error = exact_product(high, y)
    # Zeros are common, and need no logarithm.
    is_zero = (size == 0) & (y > 0)
    other = where(is_zero, 0, moderate)
    return rarely(~(is_right | is_zero), exp(exponent, fma(low, y, error)), other)


def power(x: Value, y: Value) -> Value:
    """C's pow; for integers, with y not negative."""
    if not x.dtype.is_float:
        return apply("power", x, y)
    size = abs(x)
    moderate, is_right = _moderate_power(size, y)
    magnitude = _any_power(size, y, moderate, is_right)

    is_whole = round_even(y) == y
    is_odd = is_whole & (round_even(y * 0.5) != y * 0.5)
    signed_power = where(is_odd & (x.view(signed(x.dtype)) < 0), -magnitude, magnitude)
    has_no_root = (x < 0) & is_finite(x) & ~is_whole
    is_one = (y == 0) | (x == 1) | ((x == -1) & (abs(y) == math.inf))
    special = where(is_one, 1, where(has_no_root, math.nan, signed_power))

    hard = rarely(~(x > 0) | is_nan(magnitude), special, magnitude)
    general = rarely(~is_right | (x < 0), hard, moderate)
    # The commonest exponents need no logarithm.
    square, root = x * x, where(x == -math.inf, math.inf, sqrt(x) + 0)
    if y.operation == "constant":
        return {2: square, 3: square * x, 0.5: root}.get(y.detail, general)
    other = rarely((y == 3) | (y == 0.5), where(y == 3, square * x, root), general)
    return often(y != 2, other, square)


def power_over_base(x: Value, y: Value) -> Value:
    """x^(y - 1). Rounding y - 1 costs digits, so x^y is divided by x wherever it is in range."""
    size = abs(x)
    fits = abs(y * log(size)) < -0.99 * math.log(smallest_normal(x.dtype))
    exponent = where(fits, y, y - 1)
    lowered = _any_power(size, exponent, *_moderate_power(size, exponent)) / where(fits, size, 1)
    lowered = where((y == 1) | (size == 1), 1, lowered)
    is_whole, is_even = round_even(y) == y, round_even(y * 0.5) == y * 0.5
    return where(x < 0, where(is_whole, where(is_even, -lowered, lowered), math.nan), lowered)


def inverse_three_quarters(x: Value) -> Value:
    """x^(-3/4). A float32 corrects a guess, which is sooner than two roots and a division."""
    tiny = smallest_normal(x.dtype)  # keeps clear of 0 / 0 and inf / inf
    by_roots = smaller(1 / tiny, larger(tiny, sqrt(sqrt(x)))) / x
    if x.dtype is not FLOAT32:
        return by_roots
    guess = (_INVERSE_FOURTH_ROOT - (x.bits() >> 2)).view(FLOAT32)
    cube = guess * guess * guess
    error = fma(-(x * guess), cube, 1)
    corrected = fma(cube * error, polynomial(error, INVERSE_ROOTS[FLOAT32]), cube)
    return rarely(is_unusual(x), by_roots, corrected)

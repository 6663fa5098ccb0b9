"""Logarithms. With x = m 2^k and s = (m - 1) / (m + 1), log(m) is 2 atanh(s)."""

import math

import numpy as np

from ndforge.codegen.maths.coefficients import LOG, LONG_LOG
from ndforge.codegen.maths.exponentials import LOG_2
from ndforge.codegen.maths.floats import (
    polynomial,
    smallest_normal,
    split_normal,
)
from ndforge.codegen.maths.pairs import exact_product, ordered_sum
from ndforge.codegen.trace.values import (
    Value,
    constant,
    copy_sign,
    fma,
    rarely,
    signed,
    where,
)

_LOWEST_M = math.sqrt(0.5)


def is_unusual(x: Value) -> Value:
    """Not a positive normal float."""
    dtype = x.dtype
    # Moved so that infinity is the lowest integer, the normal floats are the highest.
    shift = 1 << dtype.precision - 1
    return (x.bits() + shift).view(signed(dtype)) < 2 * shift


def _split_subnormal(x: Value) -> tuple[Value, Value]:
    is_small, boost = x < smallest_normal(x.dtype), x.dtype.precision
    m, k = split_normal(where(is_small, x * 2.0**boost, x), _LOWEST_M)
    return m, where(is_small, k - boost, k)


def with_limits(x: Value, logarithm: Value) -> Value:
    return where(
        x > 0,
        where(x < math.inf, logarithm, x),
        where(x == 0, constant(-math.inf, x.dtype), math.nan),
    )


def _log_of_reduced(r: Value, k: Value) -> Value:
    """log((1 + r) 2^k)"""
    s = r / (r + 2)
    z = s * s
    # 2s is r - rs, so the leading term is exact.
    return fma(k, math.log(2), fma(s, fma(z, polynomial(z, LOG[r.dtype]), -r), r))


def _log_of_parts(m: Value, k: Value) -> Value:
    return _log_of_reduced(m - 1, k)


def log(x: Value) -> Value:
    unusual = with_limits(x, _log_of_parts(*_split_subnormal(x)))
    return rarely(is_unusual(x), unusual, log_of_normal(x))


def log_of_normal(x: Value) -> Value:
    """log(x), sooner, where x is known to be a positive normal float."""
    return _log_of_parts(*split_normal(x, _LOWEST_M))


def log_of_fraction(x: Value, less_one: Value) -> Value:
    """log(x) of a normal x up to 1, given also x - 1, which has more digits near there."""
    m, k = split_normal(x, _LOWEST_M)
    return _log_of_reduced(where(k == 0, less_one, m - 1), k)


def log_in_parts(x: Value) -> tuple[Value, Value]:
    """log(x) of a positive normal x, as an exact part and a rest below 1/2."""
    m, k = split_normal(x, _LOWEST_M)
    high, low = LOG_2[x.dtype]
    return k * high, fma(k, low, _log_of_parts(m, constant(0, x.dtype)))


def log1p_in_range(x: Value) -> Value:
    """log(1 + x), sooner, where x is known to be above -1 and far from overflow."""
    rounded = 1 + x
    m, k = split_normal(rounded, _LOWEST_M)
    shrink = (m.bits() - rounded.bits() + constant(1, x.dtype).bits()).view(x.dtype)  # 2^-k
    return _log_of_reduced(fma(x, shrink, shrink - 1), k)


def log1p(x: Value) -> Value:
    is_usual = (x > -1) & (x < 2.0 ** (x.dtype.max_exponent - 3))
    return rarely(~is_usual, log(1 + x), copy_sign(log1p_in_range(x), x))  # the sign is for -0


def _long_log(m: Value, k: Value) -> tuple[Value, Value]:
    """log(m 2^k) as an unevaluated sum, with the dozen extra bits that a large power uses up."""
    dtype = m.dtype
    r, reciprocal = m - 1, 1 / (m + 1)
    s = r * reciprocal
    s_low = fma(-s, r, fma(s, -2, r)) * reciprocal

    z, z_low = exact_product(s, s)
    cube, cube_low = exact_product(z, s)
    two_thirds = float(np.array(2 / 3, dtype.numpy))
    cubic, low = exact_product(cube, two_thirds)
    low = fma(fma(z_low, s, cube_low), two_thirds, low)
    rest = polynomial(z, (math.fsum([2, *[-two_thirds] * 3]) / 3, *LONG_LOG[dtype]))
    low = fma(fma(s_low, fma(z, z, z), s_low), 2, low)  # the derivative is 2 / (1 - z)

    high, first_error = ordered_sum(k * LOG_2[dtype][0], s + s)
    high, second_error = ordered_sum(high, cubic)
    return ordered_sum(
        high, fma(cube, rest, fma(k, LOG_2[dtype][1], low) + (first_error + second_error))
    )


def long_log(x: Value) -> tuple[Value, Value]:
    """log(x) as an unevaluated sum, for a positive finite x."""
    return _long_log(*_split_subnormal(x))


def long_log_of_normal(x: Value) -> tuple[Value, Value]:
    """As `long_log`, sooner, for a positive normal x."""
    return _long_log(*split_normal(x, _LOWEST_M))

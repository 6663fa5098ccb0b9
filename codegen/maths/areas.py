"""The inverse hyperbolic functions, arranged to keep their digits near 0 and not to overflow."""

import math

from ndforge.codegen.maths.coefficients import ATANH
from ndforge.codegen.maths.floats import bias, first_whole, polynomial, rough_reciprocal, rounder
from ndforge.codegen.maths.logarithms import log, log1p_in_range
from ndforge.codegen.trace.values import Value, constant, copy_sign, fma, rarely, sqrt, where


def _has_a_square(x: Value) -> Value:
    return x < 2.0 ** (x.dtype.max_exponent // 2 - 1)


def asinh(x: Value) -> Value:
    """log(1 + x + rise), where rise is sqrt(1 + x^2) - 1, mended by one of Newton's steps."""
    size = abs(x)
    root = sqrt(fma(size, size, 1))
    rise = root - 1
    missing = fma(-rise, rise, fma(size, size, -2 * rise))
    usual = log1p_in_range(size + fma(missing, rough_reciprocal(root + root), rise))
    return copy_sign(rarely(~_has_a_square(size), log(size) + math.log(2), usual), x)


def acosh(x: Value) -> Value:
    rise = x - 1
    usual = log1p_in_range(rise + sqrt(fma(rise, rise, rise + rise)))
    unusual = where(x < 1, math.nan, log(x) + math.log(2))
    return rarely(~((x >= 1) & _has_a_square(x)), unusual, usual)


def atanh(x: Value) -> Value:
    """k log(2) / 2 + atanh(s), by the addition formula, with 2^k near (1 + x) / (1 - x)."""
    dtype, size = x.dtype, abs(x)
    shift = dtype.precision - 1
    # A float's bits are nearly its logarithm.
    biased = (1 + size).bits() - (1 - size).bits() + constant(1.5, dtype).bits() >> shift
    power = (biased << shift).view(dtype)
    k = (biased | constant(rounder(dtype), dtype).bits()).view(dtype) - (
        rounder(dtype) + bias(dtype)
    )
    more, less = 1 + power, 1 - power
    s = fma(size, more, less) / fma(size, less, more)
    z = s * s
    usual = fma(s * z, polynomial(z, ATANH[dtype]), fma(k, math.log(2) / 2, s))
    is_usual = size < 1 - 4 / first_whole(dtype)  # so that `more` and `less` are exact
    return copy_sign(rarely(~is_usual, log((1 + size) / (1 - size)) * 0.5, usual), x)

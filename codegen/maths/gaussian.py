"""The error function, its complement, and the forms of GELU.

A tail such as e^(-x^2) multiplies any error in its exponent by that exponent, so none is rounded.
"""

import math
from fractions import Fraction

from ndforge.codegen.maths import coefficients
from ndforge.codegen.maths.exponentials import decay, gaussian_growth
from ndforge.codegen.maths.floats import long_polynomial, polynomial, rough_reciprocal
from ndforge.codegen.maths.pairs import Pair, exact_product, ordered_sum, parts, pi, times_constant
from ndforge.codegen.trace.values import (
    Value,
    constant,
    copy_sign,
    fma,
    larger,
    smaller,
    sqrt,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64

# From these on, a function has reached its limit.
ERF_END = {FLOAT32: 4.0, FLOAT64: 6.0}
ERFC_END = {FLOAT32: 10.125, FLOAT64: 27.25}
GELU_END = {FLOAT32: 14.5, FLOAT64: 38.75}
_TANH_GELU_END = {FLOAT32: 11.0, FLOAT64: 21.6}
_SIGMOID_GELU_END = {FLOAT32: 64.0, FLOAT64: 442.0}

ERFC_PIVOT, GELU_PIVOT = 2, 3
GELU_DIVISOR = (122.38121, 107.106766, 44.71565, 9.898625, 1)
"""The denominator of the best ratio of two quartics; the numerator is fitted to suit it."""

_BOOST = 70
"""Tails are worked out times 2 to this power, clear of the subnormals."""


def erf(x: Value) -> Value:
    size = smaller(ERF_END[x.dtype], abs(x))
    near = fma(size, long_polynomial(size * size, coefficients.ERF[x.dtype]), size)
    root = long_polynomial(size - 1, coefficients.FAR_ERF[x.dtype])
    square = root * root
    return copy_sign(where(size < 1, near, fma(-square, square, 1)), x)


def _tail(
    factor: Value, size: Value, exponent: Pair, pivot: float, fitted: tuple[float, ...], knee: float
) -> Value:
    """factor e^-exponent / (knee + size) / 2, times the fitted rest of the function."""
    t = size / (size + pivot)
    below, lost = ordered_sum(constant(knee, size.dtype), size)  # the knee has few bits
    errors = fma(lost, rough_reciprocal(below), exponent[1])
    power, growth = decay(exponent[0], fma(t, long_polynomial(t - 0.5, fitted), -errors), _BOOST)
    above = factor * power
    return fma(above, growth, above) / (below * 2.0 ** (_BOOST + 1))


def _erfc(size: Value, square: Pair) -> Value:
    fitted = coefficients.ERFC[size.dtype]
    return _tail(constant(1.5, size.dtype), size, square, ERFC_PIVOT, fitted, 0.75)


def erfc_of_root(square: Pair) -> Value:
    """For a root up to about ERFC_END."""
    return _erfc(sqrt(abs(square[0])), square)


def erfc(x: Value) -> Value:
    size = smaller(ERFC_END[x.dtype], abs(x))
    tail = _erfc(size, exact_product(size, size))
    return where(x < 0, 2 - tail, tail)


def _relu_less(x: Value, tail: Value) -> Value:
    """Every form of GELU is x F(x) with F(-x) = 1 - F(x), so it is relu(x) - |x| F(-|x|)."""
    return larger(-0.0, x) - tail


def _float32_gelu(x: Value, size: Value) -> Value:
    """The tail is size e^(-size^2 / 2) / (1 + size + size ratio) / 2, for a small fitted ratio.

    All the rest of that divisor is summed before its largest term, and so is hardly rounded.
    """
    ratio = polynomial(size, coefficients.GELU_RATIO[FLOAT32]) / polynomial(size, GELU_DIVISOR)
    power, growth = gaussian_growth(size, _BOOST)
    most, rest = larger(1, size), fma(size, ratio, smaller(1, size))
    tail = size * power / (most + fma(most + rest, growth, rest))
    return fma(tail, -(0.5 ** (_BOOST + 1)), larger(-0.0, x))


def gelu(x: Value) -> Value:
    size = smaller(GELU_END[x.dtype], abs(x))
    if x.dtype is FLOAT32:
        return _float32_gelu(x, size)
    exponent = exact_product(size, size * 0.5)
    return _relu_less(x, _tail(size, size, exponent, GELU_PIVOT, coefficients.GELU[x.dtype], 1))


def _logistic_tail(size: Value, slope: Value | float, slope_low: Value | float) -> Value:
    """size / (1 + e^(size (slope + slope_low)))"""
    exponent, lost = exact_product(size, slope)
    power, growth = decay(exponent, fma(-size, slope_low, -lost), _BOOST)
    above = size * power
    return fma(above, growth, above) / (fma(power, growth, power) + 2.0**_BOOST)


def sigmoid_gelu(x: Value) -> Value:
    size = smaller(_SIGMOID_GELU_END[x.dtype], abs(x))
    return _relu_less(x, _logistic_tail(size, *parts(Fraction("1.702"), x.dtype)))


def tanh_gelu(x: Value) -> Value:
    size = smaller(_TANH_GELU_END[x.dtype], abs(x))
    linear = Fraction(math.isqrt(int(8 / pi() * 4**128)), 2**128)
    first, first_low = parts(linear, x.dtype)
    cubic, cubic_low = times_constant(exact_product(size, size), linear * Fraction("0.044715"))
    slope, lost = ordered_sum(larger(first, cubic), smaller(first, cubic))
    return _relu_less(x, _logistic_tail(size, slope, lost + (cubic_low + first_low)))

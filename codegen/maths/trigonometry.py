"""The circular functions and their inverses."""

import math

import numpy as np

from ndforge.codegen.maths import angles
from ndforge.codegen.maths.coefficients import ASIN, ATAN, SIN
from ndforge.codegen.maths.floats import flipped, long_polynomial, polynomial
from ndforge.codegen.maths.pairs import Pair, pi
from ndforge.codegen.trace.values import (
    Value,
    constant,
    copy_sign,
    fma,
    is_nan,
    larger,
    rarely,
    signed,
    smaller,
    sqrt,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64


def _odd(x: Value, square: Value, coefficients: tuple[float, ...]) -> Value:
    return fma(x * square, long_polynomial(square, coefficients), x)


def _has_sign(x: Value) -> Value:
    return x.view(signed(x.dtype)) < 0


def sin_of_reduced(r: Value) -> Value:
    """For r from -pi / 2 to pi / 2. Rounding must not take it past 1, or asin would give NaN."""
    return smaller(1, larger(-1, _odd(r, r * r, SIN[r.dtype])))


def _shifted_sin(size: Value, offset: float) -> Value:
    """sin(size + offset pi)"""
    (far, low), far_parity = angles.huge_remainder(size, pi(), offset)
    near, parity = angles.remainder(size, pi(), offset)
    r = rarely(angles.is_huge(size), flipped(far + low, far_parity), flipped(near, parity))
    return sin_of_reduced(r)


def sin(x: Value) -> Value:
    return flipped(_shifted_sin(abs(x), 0), x)


def cos(x: Value) -> Value:
    return _shifted_sin(abs(x), 0.5)


def _lambert(depth: int) -> list[list[float]]:
    """(A, B) with tan(r) = r A(r^2) / B(r^2), from r / (1 - r^2 / (3 - r^2 / (5 - ...)))."""
    above, below = np.zeros((2, depth), int)
    below[0] = 1
    for odd in range(2 * depth - 1, 0, -2):
        above, below = below, odd * below - np.roll(above, 1)
    return [[float(c / below[0]) for c in side if c] for side in (above, below)]


def tan_in_parts(angle: Pair) -> tuple[Value, Value]:
    """A numerator and a denominator, for an angle from -pi / 4 to pi / 4."""
    r, low = angle
    z = r * r
    above, below = _lambert({FLOAT32: 5, FLOAT64: 9}[r.dtype])
    return r + fma(z, fma(r, polynomial(z, above[1:]), 0.6 * low), low), polynomial(z, below)


def _tan_of_reduced(angle: Pair, parity: Value) -> Value:
    above, below = tan_in_parts(angle)
    is_odd = _has_sign(parity)
    return flipped(where(is_odd, below, above) / where(is_odd, above, below), parity)


def tan(x: Value) -> Value:
    size = abs(x)
    far = _tan_of_reduced(*angles.huge_remainder(size, pi() / 2, 0))
    near = _tan_of_reduced(*angles.long_remainder(size, pi() / 2))
    return flipped(rarely(angles.is_huge(size), far, near), x)


def _folded_asin(size: Value) -> tuple[Value, Value]:
    """asin(size) up to 1/2, and acos(size) / 2 beyond; then whether it is beyond."""
    is_far = size > 0.5
    square = smaller(size * size, fma(size, -0.5, 0.5))
    return _odd(where(is_far, sqrt(square), size), square, ASIN[size.dtype]), is_far


def asin(x: Value) -> Value:
    angle, is_far = _folded_asin(abs(x))
    return copy_sign(where(is_far, fma(angle, -2, math.pi / 2), angle), x)


def acos(x: Value) -> Value:
    angle, is_far = _folded_asin(abs(x))
    angle = flipped(angle, x)
    far = fma(angle, 2, where(x < 0, constant(math.pi, x.dtype), 0))
    return where(is_far, far, math.pi / 2 - angle)


def atan(x: Value) -> Value:
    size = abs(x)
    slope = smaller(1 / size, size)
    angle = _odd(slope, slope * slope, ATAN[x.dtype])
    return copy_sign(where(size > 1, math.pi / 2 - angle, angle), x)


def atan2(y: Value, x: Value) -> Value:
    """C's atan2."""
    across, up = abs(x), abs(y)
    is_steep = up > across
    slope = smaller(across, up) / larger(up, across)  # a NaN on either side gets through
    slope = rarely(is_nan(slope), where(up == across, where(up > 0, 1, up), slope), slope)
    angle = flipped(_odd(slope, slope * slope, ATAN[x.dtype]), x)
    half_turn = where(_has_sign(x), constant(math.pi, x.dtype), 0)
    return copy_sign(where(is_steep, math.pi / 2 - angle, half_turn + angle), y)

"""Whole quotients and their remainders, exact for floats and integers of any size.

An integer divisor of 0 gives some value and no trap; the ops refuse it beforehand.
"""

import math

from ndforge.codegen.maths.floats import first_whole, floor, rounder, trunc
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import (
    Value,
    apply,
    constant,
    copy_sign,
    fma,
    rarely,
    signed,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, INT64, DType


def truncated_quotient(x: Value, y: Value) -> Value:
    """x / y, rounded toward zero."""
    if x.dtype.is_float:
        return copy_sign(_quotient_of_sizes(abs(x), abs(y)), (x.bits() ^ y.bits()).view(x.dtype))
    quick = _nearest_whole(trunc(_real(x) / _real(y)), x.dtype)
    return rarely(_is_long(x, y), _integer_quotient(x, y), quick) if x.dtype.size == 8 else quick


def floored_quotient(x: Value, y: Value) -> Value:
    """x / y, rounded down. With an infinite operand, it is what Python's `//` gives."""
    if x.dtype.is_float:
        return _floor_of_ratio(x, y)
    # Half of 1 / |y| above the ratio lies clear of every whole number, whatever the roundings.
    inverse = 1 / _real(y)
    quick = _nearest_whole(fma(_real(x), inverse, fma(abs(inverse), 0.5, -0.5)), x.dtype)
    if x.dtype.size < 8:
        return quick
    slow = _integer_quotient(x, y)
    if x.dtype.kind == "i":
        slow = where(_is_across(x - slow * y, y), slow - 1, slow)
    return rarely(_is_long(x, y), slow, quick)


def _real(n: Value) -> Value:
    """An integer as a float with bits to spare: processors divide vectors of floats only."""
    if n.dtype.size < 4:
        return cast(n, FLOAT32)
    shift = constant(rounder(FLOAT64), FLOAT64)
    return (cast(n, INT64).bits() + shift.bits()).view(FLOAT64) - shift


def _nearest_whole(x: Value, dtype: DType) -> Value:
    """Read from the low bits, so that it wraps, and is defined even for NaN."""
    shift = constant(rounder(x.dtype), x.dtype)
    bits = (x + shift).bits()
    return cast(bits - shift.bits() if dtype.size == 8 else bits, dtype)


def _is_long(x: Value, y: Value) -> Value:
    """Whether either of two 64-bit integers leaves a float64 too few bits to spare."""
    offset = 2**48 if x.dtype.kind == "i" else 0
    return ((x + offset) | (y + offset)).bits() >> 49 != 0


def _integer_quotient(x: Value, y: Value) -> Value:
    """Dividing by -1 overflows for the lowest integer, and lanes past a row's end may hold 0."""
    is_minus_one = (y == -1) if x.dtype.kind == "i" else (y != y)
    return where(is_minus_one, -x, x / where(is_minus_one | (y == 0), 1, y))


def _floor_of_ratio(x: Value, y: Value) -> Value:
    """The rounded ratio may reach a whole number that the true one falls short of.

    What that number leaves of x is exact, and tells.
    """
    guess = floor(x / y)
    rest = fma(-guess, y, x)
    quick = where(_is_across(rest, y), guess - 1, guess)
    hard = where(abs(guess) < first_whole(x.dtype), quick, guess + floor(rest / y))
    hard = where(abs(rest) < math.inf, hard, guess)
    hard = where((abs(y) == math.inf) & (x * y < 0), -1, hard)
    hard = where((abs(x) == math.inf) & (y != 0), math.nan, hard)
    return rarely(~((abs(guess) < first_whole(x.dtype)) & (abs(y) < math.inf)), hard, quick)


def _quotient_of_sizes(x: Value, y: Value) -> Value:
    """As `_floor_of_ratio`, with no signs to compare, and IEEE's ratio for an infinite operand."""
    guess = floor(x / y)
    rest = fma(-guess, y, x)
    quick = guess - where(rest < 0, constant(1, x.dtype), 0)
    hard = where(abs(rest) < math.inf, guess + floor(rest / y), guess)
    return rarely(guess >= first_whole(x.dtype), hard, quick)


def _is_across(rest: Value, y: Value) -> Value:
    """Whether a remainder lies on the other side of zero from its divisor."""
    return ((rest.bits() ^ y.bits()).view(signed(y.dtype)) < 0) & (rest != 0)


def truncated_remainder(x: Value, y: Value) -> Value:
    """It has the sign of x."""
    if not x.dtype.is_float:
        return x - truncated_quotient(x, y) * y
    return copy_sign(_remainder_of_sizes(abs(x), abs(y)), x)


def floored_remainder(x: Value, y: Value) -> Value:
    """It has the sign of y."""
    if not x.dtype.is_float:
        return x - floored_quotient(x, y) * y
    rest = truncated_remainder(x, y)
    return copy_sign(abs(where(_is_across(rest, y), rest + y, rest)), y)


def _remainder_of_sizes(x: Value, y: Value) -> Value:
    """Each fused step is exact, and takes off a whole significand's worth of the quotient."""
    first = fma(-trunc(x / y), y, x)
    second = fma(-trunc(first / y), y, first)
    slow = rarely(~(abs(second) < y), apply("fmod", x, y), second)
    rest = rarely(~(abs(first) < y), slow, first)
    return where(rest < 0, rest + y, rest)

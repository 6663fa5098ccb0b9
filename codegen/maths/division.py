"""Whole quotients and their remainders, exact for floats and integers of any size.

An integer divisor of 0 gives some value and no trap; the ops refuse it beforehand.
"""

import math

from ndforge.codegen.maths.floats import first_whole, floor, rounder, trunc
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import (
    Value,
    all_bits,
    apply,
    constant,
    copy_sign,
    fma,
    rarely,
    signed,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, INT32


def truncated_quotient(x: Value, y: Value) -> Value:
    """x / y, rounded toward zero."""
    dtype = x.dtype
    if dtype.is_float:
        return copy_sign(_floor_of_ratio(abs(x), abs(y)), (x.bits() ^ y.bits()).view(dtype))
    # Dividing by -1 overflows for the lowest integer, and lanes past a row's end may hold 0.
    is_minus_one = (y == -1) if dtype.kind == "i" else (y != y)
    y = where(is_minus_one | (y == 0), 1, y)
    if dtype.size == 8:
        quotient = _long_quotient(x, y)
    else:  # processors divide vectors of floats only, and these are wide enough to be exact
        real, whole = (FLOAT64, dtype) if dtype.size == 4 else (FLOAT32, INT32)
        quotient = cast(Value("convert", whole, cast(x, real) / cast(y, real)), dtype)
    return where(is_minus_one, -x, quotient)


def _long_quotient(x: Value, y: Value) -> Value:
    """Of 64-bit integers. Most are short enough to be the low bits of a float64."""
    shift = constant(rounder(FLOAT64), FLOAT64)
    a, b = ((n.bits() + shift.bits()).view(FLOAT64) - shift for n in (x, y))
    quick = ((trunc(a / b) + shift).bits() - shift.bits()).view(x.dtype)
    offset = 2**50 if x.dtype.kind == "i" else 0
    return rarely(((x + offset) | (y + offset)).bits() >> 51 != 0, x / y, quick)


def floored_quotient(x: Value, y: Value) -> Value:
    """x / y, rounded down. With an infinite operand, it is what Python's `//` gives."""
    if not x.dtype.is_float:
        quotient = truncated_quotient(x, y)
        if x.dtype.kind == "u":
            return quotient
        return quotient + all_bits(_is_across(x - quotient * y, y), x.dtype).view(x.dtype)
    return _floor_of_ratio(x, y, is_pythons=True)


def _floor_of_ratio(x: Value, y: Value, is_pythons: bool = False) -> Value:
    """The rounded ratio may reach a whole number that the true one falls short of.

    What that number leaves of x is exact, and tells.
    """
    guess = floor(x / y)
    rest = fma(-guess, y, x)
    quick = where(_is_across(rest, y), guess - 1, guess)
    hard = where(abs(guess) < first_whole(x.dtype), quick, guess + floor(rest / y))
    hard = where(abs(rest) < math.inf, hard, guess)
    if is_pythons:
        hard = where((abs(y) == math.inf) & (x * y < 0), -1, hard)
        hard = where((abs(x) == math.inf) & (y != 0), math.nan, hard)
    return rarely(~((abs(guess) < first_whole(x.dtype)) & (abs(y) < math.inf)), hard, quick)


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
    rest = truncated_remainder(x, y)
    if x.dtype.kind == "u":
        return rest
    rest = where(_is_across(rest, y), rest + y, rest)
    return copy_sign(abs(rest), y) if x.dtype.is_float else rest


def _remainder_of_sizes(x: Value, y: Value) -> Value:
    """Each fused step is exact, and takes off a whole significand's worth of the quotient."""
    first = fma(-trunc(x / y), y, x)
    second = fma(-trunc(first / y), y, first)
    slow = rarely(~(abs(second) < y), apply("fmod", x, y), second)
    rest = rarely(~(abs(first) < y), slow, first)
    return where(rest < 0, rest + y, rest)

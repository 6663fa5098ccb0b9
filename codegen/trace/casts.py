"""Conversions between dtypes, defined for every value and rounded once."""

import math

from ndforge.codegen.trace.values import (
    Value,
    all_bits,
    apply,
    constant,
    copy_sign,
    is_nan,
    larger,
    rarely,
    signed,
    smaller,
    unsigned,
    where,
)
from ndforge.reference.core.dtypes import BOOL, FLOAT16, FLOAT32, FLOAT64, INT32, INT64, DType


def cast(x: Value, dtype: DType) -> Value:
    """x as `dtype`. For a 16-bit float, the float32 that storing will round to the right one."""
    if x.dtype is dtype.working:
        return x
    if dtype is BOOL:
        return x != 0
    if x.dtype is BOOL:
        return where(x, constant(1, dtype.working), 0)
    if dtype is not dtype.working:
        # An integer that float32 would round is beyond float16 either way.
        rounds_once = x.dtype.size <= 2 or (x.dtype.is_integer and dtype is FLOAT16)
        return cast(x, FLOAT32) if rounds_once else _round_to_odd(_sticky_float64(x))
    if x.dtype.is_float and dtype.is_integer:
        return _saturate(x, dtype)
    if dtype.is_float and x.dtype.size < 4:
        return _convert(_resize(x, INT32), dtype)
    return _convert(x, dtype) if dtype.is_float else _resize(x, dtype)


def _convert(x: Value, dtype: DType) -> Value:
    """C's conversion."""
    return Value("convert", dtype, x)


def _resize(x: Value, dtype: DType) -> Value:
    """Between integers: extends x as its own kind does, or truncates it."""
    if x.dtype.size != dtype.size:
        x = Value("resize", (unsigned if x.dtype.kind == "u" else signed)(dtype), x)
    return x.view(dtype)


def _saturate(x: Value, dtype: DType) -> Value:
    """Processors convert vectors well only to int32, so the usual values take that way or none."""
    if dtype.bits < x.dtype.precision:  # both limits are floats
        clamped = smaller(dtype.highest, larger(x, dtype.lowest))  # NaN becomes the lowest
        whole = _short_whole(_zero_unless(x == x, clamped) if dtype.lowest else clamped, dtype)
        return _resize(whole, dtype)
    size = abs(x) if dtype.lowest else larger(x, 0)
    is_short = size < (2.0**31 if x.dtype is FLOAT32 else 2.0**51)
    quick = _short_whole(_zero_unless(is_short, x if dtype.lowest else size), dtype)
    # NaN fails the comparison, and so becomes 0.
    in_range = where(x < dtype.highest + 1.0, larger(x, dtype.lowest), 0)
    slow = where(x >= dtype.highest + 1.0, dtype.highest, _convert(in_range, dtype))
    return rarely(~is_short, slow, _resize(quick, dtype))


def _zero_unless(condition: Value, x: Value) -> Value:
    return (x.bits() & all_bits(condition, x.dtype)).view(x.dtype)


def _short_whole(x: Value, dtype: DType) -> Value:
    """As an int32, or for a float64 that `dtype` may hold beyond that, from its low bits."""
    if x.dtype is FLOAT32 or dtype.highest <= INT32.highest:
        return _convert(x, INT32)
    shift = constant(1.5 * 2.0**52, FLOAT64)
    return ((apply("trunc", x) + shift).bits() - shift.bits()).view(INT64)


def _sticky_float64(x: Value) -> Value:
    """Exact, but for 64-bit integers, whose lost bits are gathered into the last one kept."""
    if x.dtype.is_integer and x.dtype.size == 8:
        lost = x & 0x7FF
        is_long = abs(x).view(unsigned(x.dtype)) >= 2**53
        x = where(is_long & (lost != 0), (x ^ lost) | 0x800, x)
    return cast(x, FLOAT64)


def _round_to_odd(x: Value) -> Value:
    """Rounding to odd keeps a second, coarser rounding correct."""
    nearest = _convert(x, FLOAT32)
    back = _convert(nearest, FLOAT64)
    truncated = nearest.bits() + all_bits(abs(back) > abs(x), FLOAT32)
    return (truncated | (all_bits(back != x, FLOAT32) & 1)).view(FLOAT32)


def rounded(x: Value, dtype: DType) -> Value:
    """As `cast`, but a 16-bit float is rounded now, for arithmetic that must see it so."""
    x = cast(x, dtype)
    if dtype is dtype.working:
        return x
    dropped = FLOAT32.precision - dtype.precision
    half = (1 << dropped - 1) - 1 + (x.bits() >> dropped & 1)  # so that ties go to even
    nearest = ((x.bits() + half) >> dropped << dropped).view(FLOAT32)
    if dtype.min_exponent > FLOAT32.min_exponent:
        coarse = 2.0 ** (dtype.min_exponent + dropped)  # its last place is the subnormals'
        size = where(abs(x) < 2.0**dtype.min_exponent, abs(x) + coarse - coarse, abs(nearest))
        nearest = copy_sign(where(size < 2.0**dtype.max_exponent, size, math.inf), x)
    return where(is_nan(x), x, nearest)

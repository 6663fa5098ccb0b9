"""Working with the parts of a float32 or float64: exponents, whole numbers and polynomials."""

from collections.abc import Sequence

from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import (
    Value,
    apply,
    constant,
    copy_sign,
    fma,
    is_finite,
    larger,
    rarely,
    smaller,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32, INT32, DType


def polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    """By Horner's rule; the lowest order comes first."""
    result = constant(coefficients[-1], x.dtype)
    for coefficient in reversed(coefficients[:-1]):
        result = fma(result, x, coefficient)
    return result


def long_polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    """As `polynomial`, but with the higher orders in two chains, whose latencies overlap."""
    if len(coefficients) < 8:
        return polynomial(x, coefficients)
    square = x * x
    even, odd = (polynomial(square, coefficients[first::2]) for first in (2, 3))
    return fma(fma(fma(odd, x, even), x, coefficients[1]), x, coefficients[0])


def flipped(x: Value, sign: Value) -> Value:
    """x, negated where `sign` has its sign bit. `sign` is of any dtype of that size."""
    return (x.bits() ^ (sign.bits() & 1 << x.dtype.bits - 1)).view(x.dtype)


def rough_reciprocal(x: Value) -> Value:
    """Up to an eighth too large, and exact at powers of two. For scaling a rounding error."""
    return (constant(1, x.dtype).bits() * 2 - x.bits()).view(x.dtype)


def smallest_normal(dtype: DType) -> float:
    return 2.0**dtype.min_exponent


def is_normal(x: Value) -> Value:
    """Neither zero, subnormal, infinite nor NaN."""
    return (abs(x) >= smallest_normal(x.dtype)) & is_finite(x)


def first_whole(dtype: DType) -> float:
    """From here up, every float is a whole number."""
    return 2.0 ** (dtype.precision - 1)


def rounder(dtype: DType) -> float:
    """Adding this rounds a small number to a whole one, which lands in the low bits."""
    return 1.5 * first_whole(dtype)


def round_even(x: Value) -> Value:
    return apply("rint", x)


def floor(x: Value) -> Value:
    return apply("floor", x)


def ceil(x: Value) -> Value:
    return apply("ceil", x)


def trunc(x: Value) -> Value:
    return apply("trunc", x)


def round_away(x: Value) -> Value:
    """To nearest, halves away from zero. A whole half would carry the float below it up to 1."""
    under_half = constant(0.5 - 2.0 ** -(x.dtype.precision + 1), x.dtype)
    return trunc(x + copy_sign(under_half, x))


def bias(dtype: DType) -> int:
    return dtype.max_exponent - 1


def power_of_two(k: Value) -> Value:
    """2^k, for a whole k in the range of normal exponents."""
    biased = k + (rounder(k.dtype) + bias(k.dtype))
    return (biased.bits() << k.dtype.precision - 1).view(k.dtype)


def scale(x: Value, k: Value) -> Value:
    """x * 2^k, rounded once, for any whole k and an x within a few dozen binades of 1."""
    limit = 2 * (bias(x.dtype) - 1)
    k = smaller(larger(k, -limit), limit)
    half = fma(k, 0.5, rounder(x.dtype)) - rounder(x.dtype)
    return x * power_of_two(half) * power_of_two(k - half)


def split_normal(x: Value, lowest: float) -> tuple[Value, Value]:
    """(m, k) with x = m * 2^k and lowest <= m < 2 * lowest, for a positive normal x."""
    dtype = x.dtype
    shift, whole = dtype.precision - 1, first_whole(dtype)
    start = constant(lowest, dtype).bits()
    if dtype is FLOAT32:  # only its exponent has a quick signed shift and conversion
        exponent = (x.bits() - start).view(INT32) >> shift
        return (x.bits() - (exponent.bits() << shift)).view(dtype), cast(exponent, dtype)
    moved = x.bits() + (constant(1, dtype).bits() - start)
    biased = ((moved >> shift) | constant(whole, dtype).bits()).view(dtype)
    return ((moved & (1 << shift) - 1) + start).view(dtype), biased - (whole + bias(dtype))


def split(x: Value) -> tuple[Value, Value]:
    """(m, k) with x = m * 2^k and 1 <= |m| < 2. Zeros, infinities and NaN give (x, 0)."""
    boost = x.dtype.precision
    is_small = abs(x) < smallest_normal(x.dtype)
    boosted = where(is_small, x * 2.0**boost, x)
    m, k = split_normal(abs(boosted), 1)
    is_regular = is_normal(boosted)
    return where(is_regular, copy_sign(m, x), x), where(
        is_regular, where(is_small, k - boost, k), 0
    )


def sign(x: Value) -> Value:
    """Zero and NaN are their own signs."""
    return where(abs(x) > 0, copy_sign(constant(1, x.dtype), x), x)


def times_ratio(x: Value, above: Value, below: Value, power: Value) -> Value:
    """x * (above / below * power), for a power of two, even if that factor is out of range."""
    ratio = above / below
    factor = ratio * power
    (m, k), (m_above, k_above), (m_below, k_below) = split(x), split(above), split(below)
    by_parts = scale(m * (m_above / m_below), k + (k_above - k_below + split_normal(power, 1)[1]))
    return rarely(~(is_normal(ratio) & is_normal(factor)) & (above != 0), by_parts, x * factor)

"""Random variates from random words: unsigned integers as wide as the float that they become."""

import math

from ndforge.codegen.maths.floats import flipped
from ndforge.codegen.maths.logarithms import log_of_fraction
from ndforge.codegen.maths.trigonometry import sin_of_reduced
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import (
    Value,
    all_bits,
    apply,
    constant,
    fma,
    larger,
    rarely,
    signed,
    sqrt,
)
from ndforge.reference.core.dtypes import BOOL, FLOAT32, FLOAT64, UINT32, UINT64


def _in_parts(word: Value) -> tuple[Value, Value]:
    """1 + `uniform(word)`, as an exact sum."""
    dtype = FLOAT32 if word.dtype is UINT32 else FLOAT64
    spare, one = dtype.bits - dtype.precision + 1, constant(1, dtype).bits()
    high, low = (word >> spare | one).view(dtype), (word & (1 << spare) - 1 | one).view(dtype)
    return high, fma(low, 2.0**-spare, 2.0 ** -(dtype.bits + 1) - 2.0**-spare)


def uniform(word: Value, less: float = 0) -> Value:
    """(word + 1/2) / 2^width - less, rounded once. That may round it up to 1."""
    high, low = _in_parts(word)
    return high - (1 + less) + low


def log_uniform(word: Value) -> Value:
    """With all its digits at either end, and never 0."""
    high, low = _in_parts(word)
    return log_of_fraction(high - 1 + low, high - 2 + low)


def sin_of_turn(word: Value) -> Value:
    """sin(2 pi `uniform(word)`). The first two bits are the quadrant."""
    is_falling = (word << 1).view(signed(word.dtype)) < 0
    within = (word ^ all_bits(is_falling, word.dtype)) & word.dtype.highest >> 2
    return flipped(sin_of_reduced(uniform(within) * (2 * math.pi)), word)


def normal(radius: Value, turn: Value) -> Value:
    return sqrt(-2 * log_uniform(radius)) * sin_of_turn(turn)


def _wide_product(x: Value, y: Value) -> tuple[Value, Value]:
    """The high and the low word."""
    if x.dtype is UINT32:
        return apply("high_product", x, y), x * y
    first = apply("low_product", x, y)
    second = apply("low_product", x >> 32, y) + (first >> 32)
    third = apply("low_product", x, y >> 32) + (second & UINT32.highest)
    high = apply("low_product", x >> 32, y >> 32) + (second >> 32) + (third >> 32)
    return high, third << 32 | first & UINT32.highest


def below(word: Value, count: Value) -> tuple[Value, Value]:
    """An integer under `count`, and whether to reject it. The count may be as much as 2^width.

    Where that wraps to 0 in the count's dtype, 0 stands for it.
    """
    if count.dtype is word.dtype:
        chosen, rest = _wide_product(word, count)
        chosen |= word & all_bits(count == 0, word.dtype)
    else:
        whole = apply("low_product", wide := cast(word, UINT64), count - 1) + wide
        chosen, rest = whole >> 32, whole & UINT32.highest
    others = -count & word.dtype.highest
    surplus = others - others / larger(count, 1) * count
    return chosen, rarely(rest < count, rest < surplus, constant(0, BOOL))

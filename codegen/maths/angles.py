"""Takes whole multiples of pi or pi / 2 from an angle, however large, and keeps every digit."""

from collections.abc import Sequence
from fractions import Fraction

from ndforge.codegen.maths.floats import power_of_two, round_even, rounder, split_normal
from ndforge.codegen.maths.pairs import Pair, exact_product, exact_sum, parts, times_constant
from ndforge.codegen.trace.values import Value, constant, fma, where
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64

_MODERATE = {FLOAT32: 2.0**17, FLOAT64: 2.0**32}
_WINDOW = 5


def is_huge(size: Value) -> Value:
    """Whether three floats hold too little of pi to reduce it."""
    return size > _MODERATE[size.dtype]


def _nearest(size: Value, unit: Fraction, offset: float) -> tuple[Value, Value]:
    """For the whole k that puts (k - offset) units nearest: k - offset, and k's last bit on top."""
    whole, per_unit = rounder(size.dtype), float(1 / unit)
    shifted = fma(size, per_unit, offset) + whole if offset else fma(size, per_unit, whole)
    k = shifted - whole
    return k - offset if offset else k, shifted.bits() << size.dtype.bits - 1


def remainder(size: Value, unit: Fraction, offset: float) -> tuple[Value, Value]:
    """r, and k's last bit in the place of a sign, where size = (k - offset) units + r."""
    count, parity = _nearest(size, unit, offset)
    for part in parts(unit, size.dtype, 3):
        size = fma(count, -part, size)
    return size, parity


def long_remainder(size: Value, unit: Fraction) -> tuple[Pair, Value]:
    """As `remainder`, with what rounding r lost."""
    count, parity = _nearest(size, unit, 0)
    first, second, third = parts(unit, size.dtype, 3)
    rough = fma(count, -first, size)  # exact
    taken, lost = exact_product(count, second)
    r = rough - taken
    return (r, ((rough - r) - taken) - fma(count, third, lost)), parity


def _window(size: Value, per_unit: Fraction) -> tuple[Value, list[Value]]:
    """Payne and Hanek's idea: the leading bits of `per_unit` add only even numbers to the product.

    Gives the words of it that matter, and `size`, scaled in opposite ways to keep them in range.
    """
    dtype, width = size.dtype, size.dtype.precision
    steps = [1 << k for k in reversed(range((dtype.max_exponent // width).bit_length()))]
    words = [
        constant(int(per_unit * 2 ** (width * k)) % 2**width, dtype)
        for k in range(sum(steps) + _WINDOW)
    ]
    significand, exponent = split_normal(size, 1)
    for step in steps:
        skips = exponent >= width * step
        exponent = where(skips, exponent - width * step, exponent)
        words = [where(skips, *both) for both in zip(words[step:], words, strict=False)]
    scaled = significand * power_of_two(exponent + width)
    return scaled, [word * 2.0 ** (-width * k) for k, word in enumerate(words, 1)]


def _distilled(terms: Sequence[Value]) -> list[Value]:
    """Terms with exactly the same sum, nearly all of which is in the first."""
    total, errors = terms[0], []
    for term in terms[1:]:
        total, error = exact_sum(total, term)
        errors.append(error)
    return [total, *errors]


def huge_remainder(size: Value, unit: Fraction, offset: float) -> tuple[Pair, Value]:
    """As `long_remainder`, for any size from 1. An infinite one gives NaN."""
    scaled, words = _window(size, 1 / unit)
    terms = [part for word in words for part in exact_product(scaled, word)][:-1]
    terms[:3] = [fma(round_even(term * 0.5), -2, term) for term in terms[:3]]
    rough, *errors = _distilled([*terms, size * 0 + offset])
    shifted = rough + rounder(size.dtype)
    fraction, *errors = _distilled([rough - (shifted - rounder(size.dtype)), *errors])
    r = times_constant(exact_sum(fraction, sum(errors[1:], errors[0])), unit)
    return r, shifted.bits() << size.dtype.bits - 1

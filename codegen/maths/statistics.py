"""Means, norms and variances that stay in range.

Each takes one quick pass. A slice whose sums overflowed, underflowed or cancelled is done again,
scaled by a power of two, which changes no digits.
"""

import math
from typing import NamedTuple

from ndforge.codegen.trace.slices import Reducer, length, reduce, spread, total
from ndforge.codegen.trace.values import (
    Value,
    constant,
    fma,
    is_finite,
    larger,
    rarely,
    sqrt,
    where,
)


def _shrink(x: Value) -> float:
    """Scaled by this, the squares of 2^30 floats can be summed."""
    return 2.0 ** -(x.dtype.max_exponent * 5 // 8)


def _grow(x: Value) -> float:
    """Scaled by this, the square of the least subnormal is normal."""
    return 2.0 ** (x.dtype.max_exponent * 3 // 4)


def _is_too_small(squares: Value) -> Value:
    """Whether terms that underflowed could matter to this sum."""
    return squares < 2.0 ** -(squares.dtype.max_exponent * 5 // 8)


def _either(condition: Value, factor: float, like: Value) -> Value:
    return where(condition, constant(factor, like.dtype), 1)


def mean(x: Value) -> Value:
    n, summed = length(x.dtype), total(x)
    return rarely(~is_finite(summed), total(x * _shrink(x)) / n / _shrink(x), summed / n)


class Squares(NamedTuple):
    """The sum of the squares of x * scale."""

    total: Value
    scale: Value


def squares(x: Value) -> Squares:
    plain = total(x * x)
    is_large, is_small = plain == math.inf, _is_too_small(plain)
    scale = _either(is_large, _shrink(x), x) * _either(is_small, _grow(x), x)
    scaled = x * scale
    return Squares(rarely(is_large | is_small, total(scaled * scaled), plain), scale)


def norm(x: Value) -> Value:
    summed, scale = squares(x)
    return sqrt(summed) / scale


class Spread(NamedTuple):
    """A slice about its mean. Its deviations are ((x * down - centre) * up - offset)."""

    down: Value
    centre: Value
    up: Value
    offset: Value
    squares: Value
    """The sum of the deviations' squares."""

    def deviation(self, x: Value) -> Value:
        """x - mean, times the scale."""
        return fma(fma(x, self.down, -self.centre), self.up, -self.offset)

    def deviation_times(self, x: Value, factor: Value) -> Value:
        """The deviation times a number for each slice, in as few steps as the deviation alone."""
        # Only a constant slice can overflow if it is scaled up before it is centred.
        is_constant = self.squares == 0
        up, factor = where(is_constant, 1, self.up), where(is_constant, 0, factor)
        return fma(fma(x, self.down * up, -self.centre * up), factor, -self.offset * factor)

    def scale(self) -> Value:
        return self.down * self.up

    def mean(self) -> Value:
        return (self.centre + self.offset / self.up) / self.down

    def variance(self, divisor: Value) -> Value:
        return self.squares / divisor / self.scale() / self.scale()


def _sample_mean(x: Value) -> Value:
    both = Reducer((0, 0), lambda a, b: (a[0] + b[0], a[1] + b[1]), is_sample=True)
    summed, count = reduce(both, x, spread(constant(1, x.dtype)))
    return summed / count


def spread_of(x: Value) -> Spread:
    """Sums about a guess at the mean, corrected by how far off the guess was.

    The correction costs at most one bit, or the slice is done again about its true mean. It also
    makes the deviations of a constant slice exactly 0.
    """
    guess = _sample_mean(x)
    gap = x - guess
    return _corrected(x, guess, total(gap), total(gap * gap))


def spread_near_zero(x: Value) -> Spread:
    """Takes 0 for its guess, and so saves the sample. A slice far from 0 costs one more pass."""
    first, second = total(x), total(x * x)
    is_far = _is_poor(first, second)
    guess = where(is_far, first / length(x.dtype), 0)
    gap = x - guess
    sums = rarely(is_far, total(gap), first), rarely(is_far, total(gap * gap), second)
    return _corrected(x, guess, *sums)


def _is_poor(first: Value, second: Value) -> Value:
    """Whether the guess is more than a standard deviation from the mean."""
    return first / length(first.dtype) * first > 0.5 * second


def _corrected(x: Value, guess: Value, first: Value, second: Value) -> Spread:
    """`first` and `second` are the sums of x - guess and of its square."""
    n, is_poor = length(x.dtype), _is_poor(first, second)
    is_large, is_small = ~is_finite(second), _is_too_small(second)
    down, up = _either(is_large, _shrink(x), x), _either(is_small, _grow(x), x)
    start = where(is_large, 0, guess)
    true_mean = start + total(fma(x, down, -start)) / n
    gap = fma(x, down, -true_mean) * up

    redo = is_large | is_small | is_poor
    first, second = rarely(redo, total(gap), first), rarely(redo, total(gap * gap), second)
    centre = rarely(redo, true_mean, guess)
    offset = where(is_finite(centre), first / n, 0)
    return Spread(down, centre, up, offset, larger(0, fma(-offset, first, second)))

"""The arithmetic that a kernel is taken to work in, when its error is bounded."""

from functools import lru_cache
from typing import NamedTuple

import gmpy2
from gmpy2 import mpfr

from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.tensor import Number


@lru_cache(maxsize=4096)
def power_of_two(exponent: int) -> Number:
    return mpfr(2) ** exponent


class Habits(NamedTuple):
    """What a kernel's author declares about its arithmetic. The defaults are ndforge's own."""

    sums_in_order: bool = False
    """Otherwise its sums are pairwise, or blocked in runs of up to 32."""
    accumulator: DType | None = None
    """What it sums in, if not the working dtype."""
    flushes_subnormals: bool = False
    rounds_places: bool = False
    """Whether it finds where to interpolate, and with what weights, in the working dtype."""

    def sum_roundings(self, terms: int) -> int:
        """The most additions that one term goes through."""
        return terms - 1 if self.sums_in_order else min(terms - 1, 5 * (terms - 1).bit_length())


class Precision(NamedTuple):
    """A working dtype, the op's `full_range`, and the kernel's habits."""

    dtype: DType
    full_range: bool
    habits: Habits = Habits()

    def ulp(self, magnitude: Number) -> Number:
        """The spacing of floats at `magnitude`, which stops shrinking among the subnormals."""
        if not gmpy2.is_regular(magnitude):
            return magnitude
        exponent = gmpy2.get_exp(magnitude)
        if self.habits.flushes_subnormals and exponent <= self.dtype.min_exponent:
            return power_of_two(self.dtype.min_exponent)
        if not self.full_range:
            exponent = max(exponent, self.dtype.min_exponent + 1)
        return power_of_two(exponent - self.dtype.precision)

    def overflows(self, magnitude: Number) -> bool:
        return bool(
            not self.full_range
            and gmpy2.is_regular(magnitude)
            and gmpy2.get_exp(magnitude) > self.dtype.max_exponent
        )

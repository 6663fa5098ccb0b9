"""Numbers with about twice the digits of a kernel's dtype, for the special functions.

A float32 becomes a float64, and a float64 a pair of them. So one formula serves both dtypes.
"""

from fractions import Fraction
from typing import TypeAlias

from ndforge.codegen.maths import logarithms, pairs
from ndforge.codegen.maths.exponentials import exp, exp_in_parts
from ndforge.codegen.maths.floats import scale
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, constant, fma, where
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType

Operand: TypeAlias = "Long | Value | Fraction | float"

_ZERO = constant(0, FLOAT64)


def _plus(x: Value, y: Value) -> Value:
    return y if x is _ZERO else x if y is _ZERO else x + y


def _plus_product(x: Value, low: Value, factor: Value) -> Value:
    return x if low is _ZERO else fma(low, factor, x)


class Long:
    """high + low, for a result in `dtype`. It goes on the left of an operator.

    In a pair, an infinity soon becomes NaN.
    """

    def __init__(self, dtype: DType, high: Value, low: Value = _ZERO) -> None:
        self.dtype, self.high, self.low = dtype, high, low
        self.is_pair = dtype is not FLOAT32

    @staticmethod
    def of(x: Value) -> "Long":
        return Long(x.dtype, cast(x, FLOAT64))

    def like(self, other: Operand) -> "Long":
        if isinstance(other, Long):
            return other
        if isinstance(other, Value):
            return Long(self.dtype, other)
        high, low = pairs.parts(Fraction(other), FLOAT64)
        kept = constant(low, FLOAT64) if low and self.is_pair else _ZERO
        return Long(self.dtype, constant(high, FLOAT64), kept)

    def rounded(self) -> Value:
        """As one float64."""
        return _plus(self.high, self.low)

    def only_if(self, condition: Value, otherwise: Operand) -> "Long":
        other = self.like(otherwise)
        low = _ZERO if self.low is other.low is _ZERO else where(condition, self.low, other.low)
        return Long(self.dtype, where(condition, self.high, other.high), low)

    def __neg__(self) -> "Long":
        return Long(self.dtype, -self.high, _ZERO if self.low is _ZERO else -self.low)

    def __add__(self, operand: Operand) -> "Long":
        other = self.like(operand)
        if not self.is_pair:
            return self.like(self.high + other.high)
        high, lost = pairs.exact_sum(self.high, other.high)
        if (low := _plus(self.low, other.low)) is not _ZERO:
            high, lost = pairs.ordered_sum(high, lost + low)
        return Long(self.dtype, high, lost)

    def __sub__(self, operand: Operand) -> "Long":
        return self + -self.like(operand)

    def __mul__(self, operand: Operand) -> "Long":
        other = self.like(operand)
        if not self.is_pair:
            return self.like(self.high * other.high)
        high, lost = pairs.exact_product(self.high, other.high)
        lost = _plus_product(_plus_product(lost, self.low, other.high), other.low, self.high)
        return Long(self.dtype, high, lost)

    def __truediv__(self, divisor: Value) -> "Long":
        high = self.high / divisor
        if not self.is_pair:
            return self.like(high)
        return Long(self.dtype, high, _plus(fma(-high, divisor, self.high), self.low) / divisor)

    def log(self) -> "Long":
        """Of a positive finite number. A pair's is good to about 66 bits."""
        if not self.is_pair:
            return self.like(logarithms.log_of_normal(self.high))
        high, low = logarithms.long_log(self.high)
        return Long(self.dtype, high, low if self.low is _ZERO else low + self.low / self.high)

    def exp(self) -> Value:
        return exp(self.high, self.low if self.is_pair else None)

    def exp_times(self, factor: Value) -> Value:
        """e^self * factor, even if e^self is out of range."""
        m, k = exp_in_parts(self.high, self.low if self.is_pair else None)
        return scale(m * factor, k)

"""exp and its relatives. Each writes x as k log(2) + r, and takes a polynomial of the small r."""

import math

from ndforge.codegen.maths.coefficients import EXPM1
from ndforge.codegen.maths.floats import bias, polynomial, rounder, scale
from ndforge.codegen.trace.values import (
    Value,
    constant,
    copy_sign,
    fma,
    larger,
    rarely,
    smaller,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64

# log(2) in two parts; the first is short enough to multiply by any exponent exactly.
LOG_2 = {
    FLOAT32: (float.fromhex("0x1.62e4p-1"), float.fromhex("0x1.7f7d1cp-20")),
    FLOAT64: (float.fromhex("0x1.62e42fefa38p-1"), float.fromhex("0x1.ef35793c7673p-45")),
}


def _nearest_power(x: Value, factor: float, extra_bias: int) -> tuple[Value, Value]:
    """For the whole k nearest x * factor: k + extra_bias in the exponent's bits, and k itself."""
    offset = rounder(x.dtype) + extra_bias
    shifted = fma(x, factor, offset)
    return shifted.bits() << x.dtype.precision - 1, shifted - offset


def _reduce(x: Value, extra_bias: int = 0) -> tuple[Value, Value, Value]:
    """As `_nearest_power` for k, and then r."""
    high, low = LOG_2[x.dtype]
    exponent, k = _nearest_power(x, 1 / math.log(2), extra_bias)
    return exponent, k, fma(k, -low, fma(k, -high, x))


def _exp_of_reduced(r: Value) -> Value:
    return polynomial(r, (1, 1, *EXPM1[r.dtype]))


def _usual_limit(x: Value) -> float:
    """Up to here, e^x and e^-x are normal floats."""
    return (bias(x.dtype) - 2) * math.log(2)


def exp_in_parts(x: Value, tail: Value | None = None) -> tuple[Value, Value]:
    """(m, k) with e^(x + tail) = m 2^k, for any x."""
    limit = 1.5 * _usual_limit(x)  # far past both overflow and underflow
    _, k, r = _reduce(smaller(limit, larger(-limit, x)))
    return _exp_of_reduced(r if tail is None else r + where(abs(x) < limit, tail, 0)), k


def is_in_exp_range(x: Value) -> Value:
    return abs(x) < _usual_limit(x)


def exp_in_range(x: Value, tail: Value | None = None) -> Value:
    """As `exp`, where `is_in_exp_range`."""
    exponent, _, r = _reduce(x)
    return (_exp_of_reduced(r if tail is None else r + tail).bits() + exponent).view(x.dtype)


def exp(x: Value, tail: Value | None = None) -> Value:
    """e^x; or e^(x + tail), for a tail of a few of x's last places."""
    return rarely(~is_in_exp_range(x), scale(*exp_in_parts(x, tail)), exp_in_range(x, tail))


def _boost(x: Value) -> int:
    """Times 2 to this power, an e^x too small to show is still a normal float."""
    return x.dtype.precision + 6


def _reduce_boosted(x: Value, is_difference: bool) -> tuple[Value, Value]:
    """(2^k boosted, r) for an x <= 0, with no special case: past the tail, the power is 0.

    For a difference one log(2) is enough: its error is a small part of what rounding that has cost.
    """
    extra_bias = bias(x.dtype) + _boost(x)
    x = larger(-extra_bias * math.log(2), x)
    exponent, k, r = _reduce(x, extra_bias)
    return exponent.view(x.dtype), fma(k, -math.log(2), x) if is_difference else r


def _unboosted(power: Value, r: Value) -> Value:
    return polynomial(r, [c * 2.0 ** -_boost(r) for c in (1, 1, *EXPM1[r.dtype])]) * power


def exp_nonpositive(x: Value) -> Value:
    """e^x, sooner, where x is known not to be above 0."""
    return _unboosted(*_reduce_boosted(x, is_difference=False))


def exp_of_difference(x: Value) -> Value:
    """e^x, sooner still, for a rounded difference x <= 0."""
    return _unboosted(*_reduce_boosted(x, is_difference=True))


def boosted_exp(x: Value) -> Value:
    """As `exp_of_difference`, times a fixed power of two: for ratios, clear of the subnormals."""
    power, r = _reduce_boosted(x, is_difference=True)
    return _exp_of_reduced(r) * power


def _expm1_of_reduced(r: Value) -> Value:
    return fma(r * r, polynomial(r, EXPM1[r.dtype]), r)


def decay(large: Value, small: Value, boost: int) -> tuple[Value, Value]:
    """(power, growth) with e^(small - large) 2^boost = power (1 + growth), the power being of two.

    The difference is not rounded, nor is 1 + growth. The boost must keep the power normal.
    """
    dtype = large.dtype
    exponent, k = _nearest_power(small - large, 1 / math.log(2), bias(dtype) + boost)
    high, low = LOG_2[dtype]
    return exponent.view(dtype), _expm1_of_reduced(fma(k, -low, small) - fma(k, high, large))


def gaussian_growth(x: Value, boost: int) -> tuple[Value, Value]:
    """(power, growth) with e^(-x^2 / 2) 2^boost = power / (1 + growth), as for `decay`."""
    dtype, half = x.dtype, x * 0.5
    exponent, k = _nearest_power(half * x, -1 / math.log(2), bias(dtype) + boost)
    high, low = LOG_2[dtype]
    return exponent.view(dtype), _expm1_of_reduced(fma(k, low, fma(half, x, k * high)))


def _expm1_in_range(x: Value) -> Value:
    exponent, _, r = _reduce(x, bias(x.dtype))
    power = exponent.view(x.dtype)
    return fma(power, _expm1_of_reduced(r), power - 1)


def _negligible(x: Value) -> float:
    """Beyond this, 1 is lost beside e^x, and e^-x beside 1."""
    return (x.dtype.precision + 3) * math.log(2)


def expm1(x: Value) -> Value:
    usual = copy_sign(_expm1_in_range(larger(-_negligible(x), x)), x)  # the sign is for -0
    return rarely(x > _usual_limit(x), exp(x), usual)


def _half_sum(size: Value, is_odd: bool) -> Value:
    """cosh(size), or sinh(size) if `is_odd`, by the addition formula for k log(2) and r."""
    dtype = size.dtype
    exponent, _, r = _reduce(size, bias(dtype) - 1)
    up, down = exponent.view(dtype), (constant(0.5, dtype).bits() * 2 - exponent).view(dtype)
    same, other = (up - down, up + down) if is_odd else (up + down, up - down)
    z = r * r
    even, odd = (polynomial(z, EXPM1[dtype][first::2]) for first in (0, 1))
    slope = other * r
    usual = fma(z, fma(slope, odd, same * even), fma(other, r, same))
    m, k = exp_in_parts(size)
    return rarely(size > _usual_limit(size) - 1, scale(m, k - 1), usual)


def sinh(x: Value) -> Value:
    return copy_sign(_half_sum(abs(x), is_odd=True), x)


def cosh(x: Value) -> Value:
    return _half_sum(abs(x), is_odd=False)


def tanh(x: Value) -> Value:
    """(e^2r - 2^-k) / (e^2r + 2^-k), where 2|x| = k log(2) + 2r; above and below are halved."""
    dtype = x.dtype
    size = smaller(_negligible(x) / 2, abs(x))
    exponent, minus_k = _nearest_power(size, -2 / math.log(2), bias(dtype) - 1)
    r = fma(minus_k, math.log(2) / 2, size)  # where k is large enough to err, the result is flat
    grown = fma(r * r, polynomial(r, [c * 2.0 ** (n + 1) for n, c in enumerate(EXPM1[dtype])]), r)
    small = exponent.view(dtype)
    above = grown + (0.5 - small)
    return copy_sign(above / fma(small, 2, above), x)


def sigmoid(x: Value) -> Value:
    """Through e^-|x|, which cannot overflow, so that the lower tail keeps its digits.

    Both sides of the ratio are boosted as in `boosted_exp`, so there is no special case.
    """
    power, r = _reduce_boosted(-abs(x), is_difference=False)
    small, one = _exp_of_reduced(r) * power, 2.0 ** _boost(x)
    return where(x < 0, small, one) / (one + small)


def half_sech(x: Value) -> Value:
    """1 / (e^x + e^-x)"""
    small = exp_nonpositive(-abs(x))
    return small / fma(small, small, 1)

"""x^y, as an exponential of y times a logarithm that has more digits than the dtype."""

import math

from ndforge.codegen.maths.coefficients import INVERSE_ROOTS
from ndforge.codegen.maths.exponentials import exp_in_parts, exp_in_range, is_in_exp_range
from ndforge.codegen.maths.floats import polynomial, round_even, scale, smallest_normal
from ndforge.codegen.maths.logarithms import (
    is_unusual,
    log,
    long_log,
    long_log_of_normal,
    with_limits,
)
from ndforge.codegen.maths.pairs import exact_product
from ndforge.codegen.trace.values import (
    Value,
    apply,
    fma,
    is_finite,
    larger,
    often,
    rarely,
    signed,
    smaller,
    sqrt,
    where,
)
from ndforge.reference.core.dtypes import FLOAT32

_INVERSE_FOURTH_ROOT = 0x4F582000
"""Less a quarter of a float32's bits, these are the bits of its power of -1/4, to within 3%."""


def _times(y: Value, high: Value, low: Value) -> tuple[Value, Value]:
    product, error = exact_product(high, y)
    return product, fma(low, y, error)


def _power_of_size(size: Value, y: Value) -> tuple[Value, Value, Value]:
    """(whether it is hard, the power in any case, the power if it is not hard).

    It has no branch before its end, so that the long chain of arithmetic stays in registers.
    """
    high, low = long_log_of_normal(size)
    exponent, tail = _times(y, high, low)
    usual = exp_in_range(exponent, tail)
    is_hard = is_unusual(size) | ~is_in_exp_range(exponent)
    extreme = scale(*exp_in_parts(with_limits(size, high) * y, tail))
    of_subnormal = scale(*exp_in_parts(*_times(y, *long_log(size))))
    hard = rarely((size > 0) & (size < smallest_normal(size.dtype)), of_subnormal, extreme)
    return is_hard, rarely(is_hard, hard, usual), usual


def power(x: Value, y: Value) -> Value:
    """C's pow; for integers, with y not negative."""
    if not x.dtype.is_float:
        return apply("power", x, y)
    is_hard, magnitude, usual = _power_of_size(abs(x), y)

    is_whole = round_even(y) == y
    is_odd = is_whole & (round_even(y * 0.5) != y * 0.5)
    signed_power = where(is_odd & (x.view(signed(x.dtype)) < 0), -magnitude, magnitude)
    has_no_root = (x < 0) & is_finite(x) & ~is_whole
    is_one = (y == 0) | (x == 1) | ((x == -1) & (abs(y) == math.inf))
    special = where(is_one, 1, where(has_no_root, math.nan, signed_power))

    is_special = is_hard | (x < 0)
    # The commonest exponents need no logarithm.
    square, root = x * x, where(x == -math.inf, math.inf, sqrt(x) + 0)
    if y.operation == "constant":
        return {2: square, 3: square * x, 0.5: root}.get(
            y.detail, rarely(is_special, special, usual)
        )
    is_simple = (y == 2) | (y == 3) | (y == 0.5)
    simple = where(y == 2, square, where(y == 3, square * x, root))
    other = rarely(is_special, where(is_simple, simple, special), simple)
    general = rarely(is_special | is_simple, other, usual)
    return often(y != 2, often(y != 3, general, square * x), square)


def power_over_base(x: Value, y: Value) -> Value:
    """x^(y - 1). Rounding y - 1 costs digits, so x^y is divided by x wherever it is in range."""
    size = abs(x)
    fits = abs(y * log(size)) < -0.99 * math.log(smallest_normal(x.dtype))
    lowered = _power_of_size(size, where(fits, y, y - 1))[1] / where(fits, size, 1)
    lowered = where((y == 1) | (size == 1), 1, lowered)
    is_whole, is_even = round_even(y) == y, round_even(y * 0.5) == y * 0.5
    return where(x < 0, where(is_whole, where(is_even, -lowered, lowered), math.nan), lowered)


def inverse_three_quarters(x: Value) -> Value:
    """x^(-3/4). A float32 corrects a guess, which is sooner than two roots and a division."""
    tiny = smallest_normal(x.dtype)  # keeps clear of 0 / 0 and inf / inf
    by_roots = smaller(1 / tiny, larger(tiny, sqrt(sqrt(x)))) / x
    if x.dtype is not FLOAT32:
        return by_roots
    guess = (_INVERSE_FOURTH_ROOT - (x.bits() >> 2)).view(FLOAT32)
    cube = guess * guess * guess
    error = fma(-(x * guess), cube, 1)
    corrected = fma(cube * error, polynomial(error, INVERSE_ROOTS[FLOAT32]), cube)
    return rarely(is_unusual(x), by_roots, corrected)

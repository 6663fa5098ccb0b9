"""Wide numbers: MPFR floats that behave as IEEE's do, with far more range and precision."""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import gmpy2
from gmpy2 import mpfr

from ndforge.reference.core import special
from ndforge.reference.core.dtypes import BOOL, DType
from ndforge.reference.core.tensor import Number

PRECISION = 192
_INTEGER_MODULUS = 1 << 64  # every integer dtype's wrapping divides this


def arithmetic() -> Any:
    """The context that wide numbers must be used in."""
    return gmpy2.context(precision=PRECISION)


def _are_integers(*values: Number) -> bool:
    return all(isinstance(value, int) for value in values)


def _power(x: Number, y: Number) -> Number:
    if _are_integers(x, y):
        return pow(x, y, _INTEGER_MODULUS)
    if y == -0.5 and x > 0:  # the same number, far sooner
        return gmpy2.rec_sqrt(mpfr(x))
    return mpfr(x) ** mpfr(y)


def _total(*terms: Number) -> Number:
    return sum(terms) if _are_integers(*terms) else gmpy2.fsum(terms)


def _product(*factors: Number) -> Number:
    if not _are_integers(*factors):
        return math.prod(factors)
    result = 1
    for factor in factors:
        result = result * factor % _INTEGER_MODULUS
    return result


def _extreme(choose: Callable[..., Number], of_none: float) -> Callable[..., Number]:
    def extreme(*values: Number) -> Number:
        has_nan = any(value != value for value in values)
        return gmpy2.nan() if has_nan else choose(values, default=mpfr(of_none))

    return extreme


FUNCTIONS: dict[str, Callable[..., Number]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda x, y: mpfr(x) / y,
    "negative": operator.neg,
    "absolute": abs,
    "random": operator.pos,
    "less": operator.lt,
    "less_equal": operator.le,
    "equal": operator.eq,
    "not_equal": operator.ne,
    "and": operator.and_,
    "or": operator.or_,
    "is_nan": lambda x: x != x,
    "where": lambda condition, if_true, if_false: if_true if condition else if_false,
    "maximum": _extreme(max, -math.inf),
    "minimum": _extreme(min, math.inf),
    "total": _total,
    "extend_total": operator.add,
    "product": _product,
    "power": _power,
    "exp": gmpy2.exp,
    "expm1": gmpy2.expm1,
    "log": gmpy2.log,
    "log1p": gmpy2.log1p,
    "sqrt": gmpy2.sqrt,
    "tanh": gmpy2.tanh,
    "sin": gmpy2.sin,
    "cos": gmpy2.cos,
    "tan": gmpy2.tan,
    "asin": gmpy2.asin,
    "acos": gmpy2.acos,
    "atan": gmpy2.atan,
    "sinh": gmpy2.sinh,
    "cosh": gmpy2.cosh,
    "asinh": gmpy2.asinh,
    "acosh": gmpy2.acosh,
    "atanh": gmpy2.atanh,
    "erf": gmpy2.erf,
    "erfc": gmpy2.erfc,
    "atan2": gmpy2.atan2,
    "lgamma": special.lgamma,
    "digamma": special.digamma,
    "polygamma": special.polygamma,
    "zeta": special.zeta,
    "igamma": lambda a, x: special.gamma_tails(a, x)[0],
    "igammac": lambda a, x: special.gamma_tails(a, x)[1],
    "betainc": special.betainc,
    "floor": gmpy2.rint_floor,  # `floor` gives an integer, which has no NaN or -0
    "trunc": gmpy2.rint_trunc,
    "rint": gmpy2.rint,
    "round_to": lambda x, bits: mpfr(x, bits),
    "fmod": gmpy2.fmod,
}


@cache
def _rounder(dtype: DType) -> Callable[[Number], Number]:
    # MPFR's exponents go with a significand in [0.5, 1), and its emin is the last subnormal's.
    emin = dtype.min_exponent - dtype.precision + 2
    context = gmpy2.context(
        precision=dtype.precision, emin=emin, emax=dtype.max_exponent, subnormalize=True
    )
    rounder: Callable[[Number], Number] = context.plus
    return rounder


def convert(value: Number, dtype: DType) -> Any:
    """The Python number that `dtype` holds for `value`: what every store and every cast does.

    Floats round to nearest, ties to even. Integers wrap. A float that becomes an integer is
    truncated and saturates, and NaN gives 0.
    """
    if dtype.is_float:
        return float(_rounder(dtype)(mpfr(value)))
    if dtype is BOOL:
        return bool(value != 0)
    if isinstance(value, int):
        return (value - dtype.lowest) % (1 << dtype.bits) + dtype.lowest
    if value != value:
        return 0
    return int(gmpy2.trunc(mpfr(min(max(value, dtype.lowest), dtype.highest))))

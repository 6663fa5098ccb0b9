"""The error allowed to the special functions that no kernel keeps within 3.5 ULP everywhere."""

from collections.abc import Callable
from typing import NamedTuple

import gmpy2

from ndforge.reference.core.special import lgamma
from ndforge.reference.core.tensor import Number


class Allowance(NamedTuple):
    ulps: float
    cancelled: Callable[..., Number] = lambda *_: 0
    """The size of the terms that cancel near a root. No smaller number's ULP is counted."""


def _reflected_digamma(x: Number) -> Number:
    return gmpy2.log(3 - x) if x < 0 else 0


def _both_sides_of_zero(s: Number, q: Number) -> Number:
    """Odd powers have opposite signs there."""
    return gmpy2.exp2(s) if q < 0 and s % 2 == 1 else 0


def _reflected_polygamma(n: Number, x: Number) -> Number:
    if n == 0:
        return _reflected_digamma(x)
    terms = _both_sides_of_zero(n + 1, x)
    return terms and terms * gmpy2.exp(lgamma(n + 1))


ALLOWANCES = {
    "lgamma": Allowance(3.5, lambda x: int(x < -2)),
    "digamma": Allowance(3.5, _reflected_digamma),
    "polygamma": Allowance(8, _reflected_polygamma),
    "zeta": Allowance(8, _both_sides_of_zero),
    "igamma": Allowance(32),
    "igammac": Allowance(64),
    "betainc": Allowance(32),
}

"""What each polynomial of coefficients.py stands for, in wide numbers."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import gmpy2
from gmpy2 import mpfr, sqrt

from ndforge.codegen.maths.gamma import DIGAMMA_ROOT
from ndforge.codegen.maths.gaussian import (
    ERF_END,
    ERFC_END,
    ERFC_PIVOT,
    GELU_DIVISOR,
    GELU_END,
    GELU_PIVOT,
)
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType

T = TypeVar("T")


class Target(NamedTuple):
    formula: str
    low: float
    high: float | dict[DType, float]
    function: Callable[[Any], Any]
    weight: Callable[[Any], Any]
    """Turns the polynomial's error into the relative error of the whole formula."""
    terms: dict[DType, int]


def _atanh_tail(z: Any) -> Any:
    s = sqrt(z)
    return 2 * (gmpy2.atanh(s) - s) / (s * z)


def _odd(name: str, function: Callable[[Any], Any], high: float, terms: tuple[int, int]) -> Target:
    """An odd function with a slope of 1 at 0, for x up to `high`."""
    return Target(
        f"{name}(x) = x + x^3 P(x^2)",
        0,
        high**2,
        lambda z: (function(sqrt(z)) / sqrt(z) - 1) / z,
        lambda z: z * sqrt(z) / function(sqrt(z)),
        _each(*terms),
    )


def _each(float32: T, float64: T) -> dict[DType, T]:
    return {FLOAT32: float32, FLOAT64: float64}


def _tail(
    name: str,
    scaled: Callable[[Any], Any],
    pivot: float,
    ends: dict[DType, float],
    terms: dict[DType, int],
) -> Target:
    """For `scaled`, which is 1 at 0 and stays near it."""
    return Target(
        f"log({name}) = t P(t - 1/2), with t = x / (x + {pivot})",
        -0.5,
        {dtype: end / (end + pivot) - 0.5 for dtype, end in ends.items()},
        lambda q: gmpy2.log(scaled(pivot * (0.5 + q) / (0.5 - q))) / (q + 0.5),
        lambda q: q + 0.5,
        terms,
    )


def _erfcx(x: Any) -> Any:
    return gmpy2.erfc(x) * gmpy2.exp(x * x)


def _gelu_divisor(x: Any) -> Any:
    return sum(mpfr(c, FLOAT32.precision) * x**k for k, c in enumerate(GELU_DIVISOR))


def _stirling(z: Any) -> Any:
    x = 1 / sqrt(z)
    return x * (
        gmpy2.lngamma(x + 1) - x * (gmpy2.log(x) - 1) - gmpy2.log(2 * gmpy2.const_pi() * x) / 2
    )


def _far_digamma(z: Any) -> Any:
    x = 1 / sqrt(z)
    return (gmpy2.log(x) - 1 / (2 * x) - gmpy2.digamma(x)) / z


def _digamma_over_root(d: Any) -> Any:
    return gmpy2.digamma(1.5 + d) / (1.5 + d - mpfr(DIGAMMA_ROOT))


_REDUCED = 0.3467  # a little over log(2) / 2
_SQUARED = 0.02944  # a little over ((sqrt(2) - 1) / (sqrt(2) + 1))^2

TARGETS = {
    "EXPM1": Target(
        "expm1(r) = r + r^2 P(r)",
        -_REDUCED,
        _REDUCED,
        lambda r: (gmpy2.expm1(r) - r) / r**2,
        lambda r: abs(r**2 / gmpy2.expm1(r)),
        {FLOAT32: 5, FLOAT64: 10},
    ),
    "INVERSE_ROOTS": Target(
        "(1 - e)^(-3/4) = 1 + e P(e)",
        -0.125,
        0.125,
        lambda e: ((1 - e) ** -0.75 - 1) / e,
        lambda e: abs(e) * (1 - e) ** 0.75,
        {FLOAT32: 6},
    ),
    "LOG": Target(
        "2 atanh(s) = 2s + s^3 P(s^2)",
        0,
        _SQUARED,
        _atanh_tail,
        lambda z: z / 2,
        {FLOAT32: 3, FLOAT64: 7},
    ),
    "LONG_LOG": Target(
        "2 atanh(s) = 2s + 2s^3/3 + s^5 P(s^2)",
        0,
        _SQUARED,
        lambda z: (_atanh_tail(z) - mpfr(2) / 3) / z,
        lambda z: z * z / 2,
        {FLOAT32: 3, FLOAT64: 8},
    ),
    "SIN": _odd("sin", gmpy2.sin, 1.59, (4, 8)),
    "ASIN": _odd("asin", gmpy2.asin, 0.5, (5, 12)),
    "ATAN": _odd("atan", gmpy2.atan, 1, (8, 20)),
    "ATANH": _odd("atanh", gmpy2.atanh, 0.202, (3, 7)),
    "ERF": Target(
        "erf(x) = x + x P(x^2)",
        0,
        1,
        lambda z: gmpy2.erf(sqrt(z)) / sqrt(z) - 1,
        lambda z: sqrt(z) / gmpy2.erf(sqrt(z)),
        _each(7, 12),
    ),
    "FAR_ERF": Target(
        "erf(1 + t) = 1 - P(t)^4",
        0,
        {dtype: end - 1 for dtype, end in ERF_END.items()},
        lambda t: gmpy2.erfc(1 + t) ** 0.25,
        lambda t: 4 * gmpy2.erfc(1 + t) ** 0.75,
        _each(9, 21),
    ),
    "ERFC": _tail(
        "(1 + 4x / 3) erfc(x) e^(x^2)",
        lambda x: (1 + 4 * x / 3) * _erfcx(x),
        ERFC_PIVOT,
        ERFC_END,
        _each(10, 25),
    ),
    "GELU": _tail(
        "(1 + x) erfc(x / sqrt(2)) e^(x^2 / 2)",
        lambda x: (1 + x) * _erfcx(x / sqrt(2)),
        GELU_PIVOT,
        GELU_END,
        {FLOAT64: 25},
    ),
    "GELU_RATIO": Target(
        "erfc(x / sqrt(2)) e^(x^2 / 2) = 1 / (1 + x + x P(x) / GELU_DIVISOR(x))",
        0,
        GELU_END,
        lambda x: (1 / _erfcx(x / sqrt(2)) - 1 - x) / x * _gelu_divisor(x),
        lambda x: x * _erfcx(x / sqrt(2)) / _gelu_divisor(x),
        {FLOAT32: 5},
    ),
    "LGAMMA": Target(
        "lgamma(2 + d) = d P(d)",
        -0.5,
        0.5,
        lambda d: gmpy2.lngamma(2 + d) / d,
        lambda d: d / gmpy2.lngamma(2 + d),
        {FLOAT64: 19},
    ),
    "STIRLING": Target(
        "x! = sqrt(2 pi x) (x / e)^x exp(P(1 / x^2) / x)", 0, 0.16, _stirling, sqrt, {FLOAT64: 14}
    ),
    "DIGAMMA": Target(
        "digamma(x) = (x - root) P(x - 3/2)",
        -0.5,
        0.5,
        _digamma_over_root,
        lambda d: 1 / _digamma_over_root(d),
        {FLOAT64: 23},
    ),
    "FAR_DIGAMMA": Target(
        "digamma(x) = log(x) - 1 / (2x) - P(1 / x^2) / x^2",
        0,
        1 / 9,
        _far_digamma,
        lambda z: z,
        {FLOAT64: 12},
    ),
}

"""Fits the vector functions' polynomials: `python -m ndforge.codegen.maths.fit` prints
coefficients.py.

Each is a weighted minimax fit by Lawson's iteration. Coefficients are rounded to the dtype one at a
time, lowest order first, and the rest are fitted again to make up for it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import gmpy2
import numpy as np
from gmpy2 import mpfr

from ndforge.reference.core import wide
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, DType
from ndforge.reference.core.operand import Array

_POINTS, _ROUNDS = 600, 300


class Target(NamedTuple):
    formula: str
    low: float
    high: float
    function: Callable[[Any], Any]
    weight: Callable[[Any], Any]
    """Turns the polynomial's error into the relative error of the whole formula."""
    terms: dict[DType, int]


def _atanh_tail(z: Any) -> Any:
    s = gmpy2.sqrt(z)
    return 2 * (gmpy2.atanh(s) - s) / (s * z)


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
}


def _minimax(basis: Array, values: Array) -> Array:
    emphasis = np.ones(len(values))
    for _ in range(_ROUNDS):
        root = np.sqrt(emphasis)
        solution: Array = np.linalg.lstsq(basis * root[:, None], values * root)[0]
        emphasis *= np.abs(basis @ solution - values)
        emphasis = emphasis / emphasis.max() + 1e-12
    return solution


def fit(target: Target, dtype: DType) -> tuple[list[float], float]:
    """The coefficients, and the largest weighted error."""
    nodes = (1 - np.cos(np.pi * (np.arange(_POINTS) + 0.5) / _POINTS)) / 2
    points = [mpfr(target.low + (target.high - target.low) * node) for node in nodes]
    exact = [(x, target.function(x), target.weight(x)) for x in points]
    powers = range(target.terms[dtype])
    basis = np.array([[float(w * (x / target.high) ** k) for k in powers] for x, _, w in exact])
    coefficients = [mpfr(0) for _ in powers]

    def errors() -> Array:
        return np.array(
            [
                float(w * (y - sum(c * x**k for k, c in enumerate(coefficients))))
                for x, y, w in exact
            ]
        )

    for first in powers:
        # Fitting only what is left over lets float64 algebra reach beyond float64.
        for _ in range(2):
            for k, change in enumerate(_minimax(basis[:, first:], errors()), first):
                coefficients[k] += mpfr(change) / mpfr(target.high) ** k
        coefficients[first] = mpfr(wide.convert(coefficients[first], dtype))
    return [float(c) for c in coefficients], float(np.abs(errors()).max())


def main() -> None:
    print('"""Polynomials, lowest order first, as printed by fit.py."""\n')
    print("from ndforge.reference.core.dtypes import FLOAT32, FLOAT64")
    with wide.arithmetic():
        for name, target in TARGETS.items():
            print(f"\n# {target.formula}\n{name} = {{")
            for dtype in target.terms:
                coefficients, error = fit(target, dtype)
                print(f"    {dtype.name.upper()}: (  # relative error {error:.1e}")
                print("".join(f"        {c!r},\n" for c in coefficients), end="    ),\n")
            print("}")


if __name__ == "__main__":
    main()

"""Fits the vector functions' polynomials: `python -m ndforge.codegen.maths.fit` prints
coefficients.py, or just the polynomials that it is given the names of.

Each is a weighted minimax fit by Lawson's iteration. Coefficients are rounded to the dtype one at a
time, lowest order first, and the rest are fitted again to make up for it.
"""

import sys

import numpy as np
from gmpy2 import mpfr
from numpy.polynomial import chebyshev
from numpy.polynomial.polynomial import polyval

from ndforge.codegen.maths.targets import TARGETS, Target
from ndforge.reference.core import wide
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Array

_POINTS, _ROUNDS = 300, 60


def _minimax(basis: Array, values: Array) -> Array:
    emphasis = np.ones(len(values))
    for _ in range(_ROUNDS):
        root = np.sqrt(emphasis)
        solution: Array = np.linalg.lstsq(basis * root[:, None], values * root)[0]
        emphasis *= np.abs(basis @ solution - values)
        emphasis = emphasis / emphasis.max() + 1e-12
    return solution


def _chebyshev_in_powers(low: float, high: float, count: int) -> Array:
    """Row k has the exact coefficients of the interval's kth Chebyshev polynomial."""
    slope, shift = 2 / (mpfr(high) - low), (mpfr(low) + high) / (mpfr(low) - high)
    rows = np.zeros((count, count), object)
    rows[0, 0], rows[1, :2] = 1, (shift, slope)
    for k in range(2, count):
        rows[k] = 2 * (shift * rows[k - 1] + slope * np.roll(rows[k - 1], 1)) - rows[k - 2]
    return rows


def fit(target: Target, dtype: DType) -> tuple[list[float], float]:
    """The coefficients, and the largest weighted error."""
    count = target.terms[dtype]
    low, high = target.low, target.high[dtype] if isinstance(target.high, dict) else target.high
    nodes = chebyshev.chebpts1(_POINTS)
    points = np.array([low + (mpfr(high) - low) * (mpfr(node) + 1) / 2 for node in nodes])
    values, weights = (np.array(list(map(f, points))) for f in (target.function, target.weight))
    # Powers of x are too much alike for float64 algebra to tell apart.
    basis, in_powers = (
        chebyshev.chebvander(nodes, count - 1),
        _chebyshev_in_powers(low, high, count),
    )
    coefficients = np.array([mpfr(0)] * count)

    def errors() -> Array:
        return np.array(weights * (values - polyval(points, coefficients)), float)

    for first in range(count):
        free = count - first
        weighted = basis[:, :free] * np.array(weights * points**first, float)[:, None]
        # Fitting only what is left over lets float64 algebra reach beyond float64.
        for _ in range(1 if first else 2):
            coefficients[first:] += _minimax(weighted, errors()) @ in_powers[:free, :free]
        coefficients[first] = mpfr(wide.convert(coefficients[first], dtype))
    return [float(c) for c in coefficients], float(np.abs(errors()).max())


def main() -> None:
    print('"""Polynomials, lowest order first, as printed by fit.py."""\n')
    print("from ndforge.reference.core.dtypes import FLOAT32, FLOAT64")
    with wide.arithmetic():
        for name in sys.argv[1:] or TARGETS:
            target = TARGETS[name]
            print(f"\n# {target.formula}\n{name} = {{")
            for dtype in target.terms:
                coefficients, error = fit(target, dtype)
                print(f"    {dtype.name.upper()}: (  # relative error {error:.1e}")
                print("".join(f"        {c!r},\n" for c in coefficients), end="    ),\n")
            print("}")


if __name__ == "__main__":
    main()

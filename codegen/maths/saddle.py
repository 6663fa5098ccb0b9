"""The densities of the gamma and beta distributions, and their tails near the peak.

The tails are from Temme's uniform expansion. With e^(-size t^2 / 2) for the powers in the density,
what is left of it is a power series f(t), which is integrated by parts.
"""

import math
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from ndforge.codegen.maths.floats import polynomial
from ndforge.codegen.maths.gamma import LARGE
from ndforge.codegen.maths.gaussian import erfc_of_root
from ndforge.codegen.maths.long import Long
from ndforge.codegen.trace.values import Term, Value, constant, fma, sqrt, where
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64

LEAST_SIZE = 20
_FARTHEST = 0.7
_TERMS = {FLOAT32: 14, FLOAT64: 26}
_UNDERFLOW = 750


def log_powers(a: Value, x: Long, gap: Long) -> Long:
    """log(x^a e^-x), over (a / e)^a if a is above LARGE. `gap` is x - a. NaN means underflow."""
    is_large = a > LARGE
    general = (x / where(is_large, a, 1)).log() * a - gap.only_if(is_large, x)
    u = gap / a
    # a (log(1 + u) - u), whose two terms nearly cancel.
    higher = u.high * polynomial(u.high, [(-1) ** k / (k + 3) for k in range(6)])
    near = gap * u * (x.like(higher) - 0.5)
    return near.only_if(is_large & (abs(u.high) < 2.0**-9), general)


def is_near_peak(size: Value, log_height: Long) -> Value:
    depth = -log_height.high
    return (size >= LEAST_SIZE) & (depth < size * (_FARTHEST**2 / 2)) & (depth < _UNDERFLOW)


@cache
def _series(count: int) -> list[Polynomial]:
    """f = t / w, where w w' = t (1 + skew w - (1 - skew^2) w^2 / 4). Its terms, by the skew."""
    skew, zero = Polynomial([0, 1]), Polynomial([0])
    w = [zero, Polynomial([1])]

    def of_square(n: int, least: int = 1) -> Polynomial:
        return sum((w[k] * w[n - k] for k in range(least, n + 1 - least)), zero)

    f = [w[1]]
    for n in range(2, count + 2):
        right = skew * w[n - 1] - (1 - skew * skew) / 4 * of_square(n - 1)
        w.append(right / (n + 1) - of_square(n + 1, least=2) / 2)
        f.append(-sum((w[k + 1] * f[n - 1 - k] for k in range(1, n)), zero))
    return f


def _terms(count: int, skew: Value | None) -> list[Term]:
    if skew is None:
        return [float(term(1)) for term in _series(count)]
    square = skew * skew
    halves = [
        np.pad(f.coef, (0, n))[n % 2 : n + 1 : 2].tolist() for n, f in enumerate(_series(count))
    ]
    return [polynomial(square, c) * (skew if n % 2 else 1) for n, c in enumerate(halves)]


def tail_near_peak(
    size: Value, log_height: Long, is_lower: Value, skew: Value | None = None
) -> Value:
    """The smaller tail. For beta, size is ab / (a + b) and skew (b - a) / (a + b); for gamma, a."""
    depth = -log_height
    inverse, sign = 1 / size, where(is_lower, -1, constant(1, FLOAT64))
    t = sign * sqrt(abs(depth.high + depth.high) * inverse)
    f = _terms(_TERMS[depth.dtype], skew)
    total = last = before = constant(0, FLOAT64)
    for m in range(len(f) - 1, 0, -1):
        last, before = fma(before, inverse * (m + 1), f[m]), last
        total = fma(total, t, last)
    whole = fma(before, inverse, 1) * sqrt(size) * math.sqrt(math.tau)
    return fma(
        erfc_of_root((depth.high, depth.low)), 0.5, log_height.exp() * (sign * total / whole)
    )

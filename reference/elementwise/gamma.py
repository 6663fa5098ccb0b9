"""The gamma function's logarithm and its derivatives, and the sum of powers that gives those.

Outside a function's domain the result is NaN, where libnd4j refuses the whole array. Two arrays
broadcast, but not in libnd4j or `execute`. The series behind them are in core/special.py.
"""

import math

import numpy as np

from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Arguments, Libnd4j, alike_in
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import broadcast, indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import floor, where
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import (
    mapped,
    one_array,
    real_function,
    real_function_of,
)


def order_and_point(n: Operand, x: Operand) -> Outcome:
    return real_function_of(n, x)


def power_and_start(x: Operand, q: Operand) -> Outcome:
    return real_function_of(x, q)


def array_and_poles(draw: Draw) -> Arguments:
    return one_array(draw) | {"infinite_poles": draw.chance(0.3)}


def orders_and_points(draw: Draw) -> Arguments:
    shape = draw.shape()
    n = mapped(draw, draw.broadcastable(shape), lambda n: np.round(2 * abs(n)))
    return {"n": n, "x": mapped(draw, shape, draw.choice(np.abs, np.abs, np.positive))}


def powers_and_starts(draw: Draw) -> Arguments:
    shape = draw.shape()
    if draw.chance(0.2):  # a whole power allows any start
        x = mapped(draw, draw.broadcastable(shape), lambda x: np.round(2 + 2 * abs(x)))
        return {"x": x, "q": draw.array(shape)}
    x = mapped(draw, draw.broadcastable(shape), lambda x: 1 + 2 * abs(x))
    return {"x": x, "q": mapped(draw, shape, np.abs)}


def with_infinite_poles(arguments: Arguments) -> None:
    arguments["infinite_poles"] = True


POLYGAMMA = Libnd4j(synonyms="polyGamma PolyGamma", adapt=alike_in("shape", "n x"), dtypes_of="n")
ZETA = Libnd4j(synonyms="Zeta", adapt=alike_in("shape", "x q"), dtypes_of="x")


@op(real_function, one_array, FLOATS)
def lgamma(z: Tensor, /, x: Tensor) -> None:
    """z = log |gamma(x)|, which is log((x - 1)!) for a whole x, and infinite at 0, -1, -2...

    In float64, for x < -2, where it has roots, the error is in ULP of max(|z|, 1): the worst
    measured is 2.1. Everywhere else it is within 3.5 ULP of z.

    NumPy: `scipy.special.gammaln(x)`
    PyTorch: `torch.lgamma(x)`

    >>> nf.lgamma([0.5, 1.0, 4.0, -2.0])
    array([0.57236494, 0.        , 1.79175947,        inf])
    """
    for i in indices(x.shape):
        z[i] = scalar.lgamma(x[i])


@op(real_function, array_and_poles, FLOATS, Libnd4j(adapt=with_infinite_poles))
def digamma(z: Tensor, /, x: Tensor, *, infinite_poles: bool = False) -> None:
    """z = the derivative of lgamma(x). It is -inf at 0, and NaN at -1, -2...

    With `infinite_poles`, as in libnd4j and so in `execute`, it is inf at all of those.

    In float64, for x < 0, where it has roots, the error is in ULP of max(|z|, log(3 - x)): the
    worst measured is 2.5. Everywhere else it is within 3.5 ULP of z.

    NumPy: `scipy.special.digamma(x)`
    PyTorch: `torch.digamma(x)`

    >>> nf.digamma([1.0, 0.5, 0.0, -1.0])
    array([-0.57721566, -1.96351003,        -inf,         nan])
    """
    for i in indices(x.shape):
        z[i] = scalar.digamma(x[i])
        if infinite_poles:
            z[i] = where((x[i] <= 0) & (floor(x[i]) == x[i]), math.inf, z[i])


@op(order_and_point, orders_and_points, FLOATS, POLYGAMMA)
def polygamma(z: Tensor, /, n: Tensor, x: Tensor) -> None:
    """z = the nth derivative of digamma(x): (-1)^(n + 1) * n! * zeta(n + 1, x) from n = 1.

    It is NaN unless n is 0, 1, 2...

    In float64 the worst error measured, for n up to 4,096, is 3.5 ULP, and 8 are allowed. For an
    even n and x < 0, where it has roots, those are ULP of max(|z|, n! * 2^(n + 1)).

    NumPy: `scipy.special.polygamma(n, x)`
    PyTorch: `torch.polygamma(int(n), x)` if `n.ndim == 0 and (x > 0).all()`. It takes one n.

    >>> nf.polygamma([0, 1, 2], 1.0)
    array([-0.57721566,  1.64493407, -2.40411381])
    """
    for i, j, k in broadcast(n, x, z):
        z[k] = scalar.polygamma(n[i], x[j])


@op(power_and_start, powers_and_starts, FLOATS, ZETA)
def zeta(z: Tensor, /, x: Tensor, q: Tensor) -> None:
    """z = q^-x + (q + 1)^-x + (q + 2)^-x + ..., Hurwitz's zeta function. Riemann's has q = 1.

    It is NaN for x < 1, and infinite at x = 1 or q = 0, -1, -2... Other negative q need a whole x.

    In float64 the worst error measured is 4 ULP, and 8 are allowed. For an odd x and q < 0, where
    it has roots, those are ULP of max(|z|, 2^x).

    NumPy: `scipy.special.zeta(x, q)`
    PyTorch: `torch.special.zeta(x, q)`

    >>> nf.zeta([2.0, 4.0, 1.0], 1.0)
    array([1.64493407, 1.08232323,        inf])
    """
    for i, j, k in broadcast(x, q, z):
        z[k] = scalar.zeta(x[i], q[j])

"""The two tails of the gamma distribution. The series behind them are in core/special.py."""

import numpy as np

from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import mapped, real_function_of

TAIL = Libnd4j(keeps_legacy_empty=True, dtypes_of="a")


def shape_and_point(a: Operand, x: Operand) -> Outcome:
    return real_function_of(a, x)


def shapes_and_points(draw: Draw) -> Arguments:
    shape, scale = draw.shape(), draw.choice(1, 4, 40)
    a = mapped(draw, draw.broadcastable(shape), lambda a: scale * np.abs(a))
    return {"a": a, "x": mapped(draw, shape, lambda x: scale * np.abs(x))}


@op(shape_and_point, shapes_and_points, FLOATS, TAIL)
def igamma(z: Tensor, /, a: Tensor, x: Tensor) -> None:
    """z = P(a, x), the integral of t^(a - 1) * e^-t from 0 to x, over gamma(a).

    It is the chance that a gamma variable of shape a is below x, and NaN if either is negative.

    In float64 the worst error measured, for parameters of any size, is 10 ULP, and 32 are allowed.

    NumPy: `scipy.special.gammainc(a, x)`
    PyTorch: `torch.igamma(a, x)` if `(a < 20).all()`. Beyond that it has about nine digits.

    >>> nf.igamma([1.0, 2.0, 1e6], [1.0, 1.0, 1e6])
    array([0.63212056, 0.26424112, 0.50013298])
    """
    for i, j, k in broadcast(a, x, z):
        z[k] = scalar.igamma(a[i], x[j])


@op(shape_and_point, shapes_and_points, FLOATS, TAIL)
def igammac(z: Tensor, /, a: Tensor, x: Tensor) -> None:
    """z = Q(a, x) = 1 - igamma(a, x), with all its digits where that rounds to 1.

    In float64 the worst error measured, for parameters of any size, is 25 ULP, and 64 are allowed.
    It is worst for a small a and x near 1.2.

    NumPy: `scipy.special.gammaincc(a, x)`
    PyTorch: `torch.igammac(a, x)` if `(a < 20).all()`. Beyond that it has about nine digits.

    >>> nf.igammac(1.0, [0.0, 1.0, 100.0])
    array([1.00000000e+00, 3.67879441e-01, 3.72007598e-44])
    """
    for i, j, k in broadcast(a, x, z):
        z[k] = scalar.igammac(a[i], x[j])

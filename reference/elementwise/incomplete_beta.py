"""The lower tail of the beta distribution. Its continued fraction is in core/special.py."""

import numpy as np

from ndforge.reference.core import scalar
from ndforge.reference.core.convention import Arguments, Libnd4j, alike_in
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import broadcast
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import mapped, real_function_of

BETAINC = Libnd4j(synonyms="BetaInc betaInc", adapt=alike_in("shape", "a b x"), dtypes_of="a")


def shapes_and_point(a: Operand, b: Operand, x: Operand) -> Outcome:
    return real_function_of(a, b, x)


def shapes_and_points(draw: Draw) -> Arguments:
    shape, scale = draw.shape(), draw.choice(1, 4, 100)
    a, b = (mapped(draw, draw.broadcastable(shape), lambda p: scale * np.abs(p)) for _ in "ab")
    return {"a": a, "b": b, "x": mapped(draw, shape, lambda x: np.abs(x) % 1)}


@op(shapes_and_point, shapes_and_points, FLOATS, BETAINC)
def betainc(z: Tensor, /, a: Tensor, b: Tensor, x: Tensor) -> None:
    """z = the integral of t^(a - 1) * (1 - t)^(b - 1) from 0 to x, over that from 0 to 1.

    It is the chance that a beta variable of shapes a and b is below x. It is NaN if a or b is
    negative or x is outside [0, 1], where libnd4j refuses the whole array. The arrays broadcast,
    but not in libnd4j or `execute`.

    In float64 the worst error measured, for parameters of any size, is 14 ULP, and 32 are allowed.

    NumPy: `scipy.special.betainc(a, b, x)`
    PyTorch: none

    >>> nf.betainc(2.0, 3.0, [0.0, 0.5, 1.0])
    array([0.    , 0.6875, 1.    ])
    """
    for i, j, k, at in broadcast(a, b, x, z):
        z[at] = scalar.betainc(a[i], b[j], x[k])

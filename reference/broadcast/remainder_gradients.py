"""Gradients of whole quotients and remainders, away from the jumps.

Between two jumps the quotient is a constant, and the remainder is x - quotient * y.
"""

from ndforge.reference.broadcast.gradients import GRADIENTS, collect, gradients, two_arrays_and_grad
from ndforge.reference.broadcast.remainders import (
    floored_quotient,
    truncate_always,
    truncate_integers,
)
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.scalar import trunc
from ndforge.reference.core.tensor import Number, Tensor


def with_grad_either_way(draw: Draw) -> Arguments:
    return two_arrays_and_grad(draw) | {"truncate": draw.chance(0.3)}


def whole_quotient(x: Number, y: Number, truncate: bool) -> Number:
    return trunc(x / y) if truncate else floored_quotient(x, y)


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def floordiv_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of floor(x / y): grad_x = 0, grad_y = 0

    >>> nf.floordiv_bp([7.0, -7.0], 2.0, [1.0, 10.0])
    (array([0., 0.]), array(0.))
    """
    for result in (grad_x, grad_y):
        for i in indices(result.shape):
            result[i] = 0


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def floormod_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of floormod(x, y): grad_x = grad, grad_y = -grad * floor(x / y)

    libnd4j's grad_y is grad * floormod(x, y), which is not the derivative.

    >>> nf.floormod_bp([7.0, -7.0], 2.0, [1.0, 10.0])
    (array([ 1., 10.]), array(37.))
    """
    mod_bp.loops(grad_x, grad_y, x, y, grad)


@op(gradients, with_grad_either_way, FLOATS, GRADIENTS._replace(adapt=truncate_integers))
def mod_bp(
    grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor, *, truncate: bool = False
) -> None:
    """Gradients of mod(x, y): grad_x = grad, grad_y = -grad * the whole quotient of x by y

    libnd4j gives zeros for both, which is not the derivative.

    >>> nf.mod_bp([7.0, -7.0], 2.0, [1.0, 10.0], truncate=True)
    (array([ 1., 10.]), array(27.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: g)
    collect(grad_y, x, y, grad, lambda x, y, g: -g * whole_quotient(x, y, truncate))


@op(gradients, with_grad_either_way, FLOATS, GRADIENTS._replace(adapt=truncate_always))
def reversemod_bp(
    grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor, *, truncate: bool = False
) -> None:
    """Gradients of mod(y, x): grad_x = -grad * the whole quotient of y by x, grad_y = grad

    libnd4j gives zeros for both, which is not the derivative.

    >>> nf.reversemod_bp(2.0, [7.0, -7.0], [1.0, 10.0])
    (array(37.), array([ 1., 10.]))
    """
    mod_bp.loops(grad_y, grad_x, y, x, grad, truncate=truncate)

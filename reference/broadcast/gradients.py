"""Gradients of the broadcast ops.

`grad` is the gradient of the forward op's result. An element that broadcasting used several times
gets the sum of what each use earns.
"""

from collections.abc import Callable

from ndforge.reference.broadcast.arithmetic import add
from ndforge.reference.broadcast.division import pow
from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import copies, indices, source
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, broadcast_shapes, float_type, require_shape
from ndforge.reference.core.scalar import log, power, total, where
from ndforge.reference.core.tensor import Number, Tensor

GRADIENTS = Libnd4j(dtypes_of="x y")


def gradients(x: Operand, y: Operand, grad: Operand) -> Outcome:
    require_shape("grad", grad, broadcast_shapes(x.shape, y.shape))
    dtype = float_type(x, y, grad)
    return Outcome([(x.shape, dtype), (y.shape, dtype)], dtype)


two_arrays_and_grad = with_grad(add)


def lower_power(x: Number, y: Number) -> Number:
    """x^(y - 1). The sign comes from y itself, since a rounded y - 1 may be whole, or even."""
    return power(abs(x), y - 1) * where(x < 0, -power(-1.0, y), 1)


def collect(
    result: Tensor, x: Tensor, y: Tensor, grad: Tensor, share: Callable[..., Number]
) -> None:
    """Give each element of `result` the total of `share(x, y, g)` over the places it was used."""
    for i in indices(result.shape):
        result[i] = total(
            share(x[source(k, x.shape)], y[source(k, y.shape)], grad[k])
            for k in copies(i, result.shape, grad.shape)
        )


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def add_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of x + y: grad_x = grad, grad_y = grad

    >>> nf.add_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ 1., 10.]), array(11.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: g)
    collect(grad_y, x, y, grad, lambda x, y, g: g)


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def subtract_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of x - y: grad_x = grad, grad_y = -grad

    >>> nf.subtract_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ 1., 10.]), array(-11.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: g)
    collect(grad_y, x, y, grad, lambda x, y, g: -g)


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def reversesubtract_bp(
    grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor
) -> None:
    """Gradients of y - x: grad_x = -grad, grad_y = grad

    >>> nf.reversesubtract_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ -1., -10.]), array(11.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: -g)
    collect(grad_y, x, y, grad, lambda x, y, g: g)


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def squaredsubtract_bp(
    grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor
) -> None:
    """Gradients of (x - y)^2: grad_x = 2 * (x - y) * grad, grad_y = 2 * (y - x) * grad

    >>> nf.squaredsubtract_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([-2., 20.]), array(-18.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: (x - y) * g * 2)
    collect(grad_y, x, y, grad, lambda x, y, g: (y - x) * g * 2)


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def multiply_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of x * y: grad_x = grad * y, grad_y = grad * x

    >>> nf.multiply_bp([2.0, 4.0], 3.0, [1.0, 10.0])
    (array([ 3., 30.]), array(42.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: g * y)
    collect(grad_y, x, y, grad, lambda x, y, g: g * x)


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def divide_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of x / y: grad_x = grad / y, grad_y = -grad * x / y^2

    libnd4j's grad_y is wrong where y is a scalar and x is not.

    >>> nf.divide_bp([2.0, 4.0], 2.0, [1.0, 1.0])
    (array([0.5, 0.5]), array(-1.5))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: g / y)
    collect(grad_y, x, y, grad, lambda x, y, g: -(g / y) * (x / y))


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def realdiv_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of x / y, the same as `divide_bp` gives.

    >>> nf.realdiv_bp([2.0, 4.0], 2.0, [1.0, 1.0])
    (array([0.5, 0.5]), array(-1.5))
    """
    divide_bp.loops(grad_x, grad_y, x, y, grad)


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def reversedivide_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of y / x: grad_x = -grad * y / x^2, grad_y = grad / x

    libnd4j's grad_y is wrong where y is a scalar and x is not.

    >>> nf.reversedivide_bp([2.0, 4.0], 2.0, [1.0, 1.0])
    (array([-0.5  , -0.125]), array(0.75))
    """
    divide_bp.loops(grad_y, grad_x, y, x, grad)


@op(gradients, with_grad(pow), FLOATS, GRADIENTS._replace(name="Pow_bp"))
def pow_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of x^y: grad_x = grad * y * x^(y - 1), grad_y = grad * x^y * log(x)

    x^0 is constant, so grad_x is 0 where y is 0. Where x is not positive and has no logarithm,
    grad_y is 0.

    PyTorch: autograd if `np.all(x > 0)`. Its grad_y is NaN where x is negative.

    >>> nf.pow_bp([3.0, -2.0, 0.0], 2.0, [1.0, 1.0, 1.0])
    (array([ 6., -4.,  0.]), array(9.8875106))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: g * where(y == 0, 0, y * lower_power(x, y)))
    collect(grad_y, x, y, grad, lambda x, y, g: g * where(x <= 0, 0, power(x, y) * log(x)))


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def maximum_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of max(x, y): the larger input gets grad, and on a tie both do.

    libnd4j's grad_y is wrong where the shapes differ.

    PyTorch: autograd. On a tie, each input gets half of grad.

    >>> nf.maximum_bp([1.0, 2.0, 3.0], 2.0, [10.0, 20.0, 30.0])
    (array([ 0., 20., 30.]), array(30.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: where(x >= y, g, 0))
    collect(grad_y, x, y, grad, lambda x, y, g: where(y >= x, g, 0))


@op(gradients, two_arrays_and_grad, FLOATS, GRADIENTS)
def minimum_bp(grad_x: Tensor, grad_y: Tensor, /, x: Tensor, y: Tensor, grad: Tensor) -> None:
    """Gradients of min(x, y): the smaller input gets grad, and on a tie both do.

    libnd4j's grad_y is wrong where the shapes differ.

    PyTorch: autograd. On a tie, each input gets half of grad.

    >>> nf.minimum_bp([1.0, 2.0, 3.0], 2.0, [10.0, 20.0, 30.0])
    (array([10., 20.,  0.]), array(50.))
    """
    collect(grad_x, x, y, grad, lambda x, y, g: where(x <= y, g, 0))
    collect(grad_y, x, y, grad, lambda x, y, g: where(y <= x, g, 0))

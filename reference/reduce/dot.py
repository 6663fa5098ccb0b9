"""Dot products along axes, and their gradient."""

from ndforge.reference.core.convention import Arguments, alike_in
from ndforge.reference.core.dtypes import FLOATS, NUMBERS
from ndforge.reference.core.indexing import copies, indices, source
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import (
    Outcome,
    broadcast_shapes,
    float_type,
    reduced_shape,
    require_shape,
    result_type,
    settle_axes,
)
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._pairs import PAIRS, two_arrays, zipped_lanes
from ndforge.reference.reduce._shared import GRADIENT, adapt_gradient, joint_reduction, summed_dtype


def sum_of_products(x: Operand, y: Operand, axis: Axes, keepdims: bool) -> Outcome:
    return joint_reduction([x, y], axis, keepdims, summed_dtype(result_type(x, y)))


def two_gradients(x: Operand, y: Operand, grad: Operand, axis: Axes, keepdims: bool) -> Outcome:
    shape = broadcast_shapes(x.shape, y.shape)
    axis, dtype = settle_axes(axis, len(shape)), float_type(x, y, grad)
    require_shape("grad", grad, reduced_shape(shape, axis, keepdims))
    return Outcome([(x.shape, dtype), (y.shape, dtype)], dtype, {"axis": axis})


def _adapt_gradient(arguments: Arguments) -> None:
    """A grad of one element is that of the whole sum, whatever the axes."""
    alike_in("shape", "x y")(arguments)
    if arguments["grad"].size == 1:
        arguments["axis"] = ()
    adapt_gradient(arguments)


DOT_GRADIENT = GRADIENT._replace(inputs="x y grad axis?", adapt=_adapt_gradient, dtypes_of="x y")


@op(sum_of_products, two_arrays, NUMBERS, PAIRS)
def reduce_dot(
    z: Tensor, /, x: Tensor, y: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """z = sum(x * y) over `axis`. x and y broadcast, and integers multiply and add in 64 bits.

    NumPy: `np.sum(x * y, axis, keepdims=keepdims)`
    PyTorch: `torch.sum(x * y, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_dot([[1, 2], [3, 4]], [10, 1], axis=1)
    array([12, 34])
    """
    for k, pairs in enumerate(zipped_lanes(axis, x, y)):
        z.flat[k] = total(a * b for a, b in pairs)


@op(two_gradients, with_grad(reduce_dot), FLOATS, DOT_GRADIENT)
def reduce_dot_bp(
    grad_x: Tensor,
    grad_y: Tensor,
    /,
    x: Tensor,
    y: Tensor,
    grad: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
) -> None:
    """Gradient of the dot product: grad_x = grad * y and grad_y = grad * x

    Each is summed over the axes along which its input was broadcast.

    >>> nf.reduce_dot_bp([1.0, 2.0], [3.0, 4.0], 10.0)
    (array([30., 40.]), array([10., 20.]))
    """
    shape = broadcast_shapes(x.shape, y.shape)
    grad = grad.reshaped(reduced_shape(shape, settle_axes(axis, len(shape)), keepdims=True))
    for result, other in ((grad_x, y), (grad_y, x)):
        for i in indices(result.shape):
            result[i] = total(
                grad[source(j, grad.shape)] * other[source(j, other.shape)]
                for j in copies(i, result.shape, shape)
            )

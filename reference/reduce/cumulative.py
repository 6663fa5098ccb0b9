"""Running sums and products, and their gradients.

Along several axes, each slice is summed in C order. With `exclusive`, an element is left out of its
own sum; with `reverse`, the sums run from the far end. With no axis, `execute` keeps the shape of x
where these functions flatten it.
"""

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.dtypes import ALL, FLOAT64, FLOATS, DType, from_numpy
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.rules import Outcome, gradient_of, settle_axes
from ndforge.reference.core.scalar import product, running_totals, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.reduce._shared import accumulation, adapt_reduction


def _scanned_shape(x: Operand, axis: Axes) -> Shape:
    return (x.size,) if axis is None else x.shape


def running(x: Operand, axis: Axes, dtype: DType | None) -> Outcome:
    summed = accumulation(x, axis, False, dtype)
    return summed._replace(outputs=[(_scanned_shape(x, axis), summed.dtype)])


def running_gradient(x: Operand, grad: Operand, axis: Axes) -> Outcome:
    settled = settle_axes(axis, x.ndim)
    return gradient_of(x, grad, _scanned_shape(x, axis), axis=settled)


def array_and_direction(draw: Draw) -> Arguments:
    shape = draw.shape()
    direction = {"exclusive": draw.chance(), "reverse": draw.chance()}
    return {"x": draw.array(shape), "axis": draw.axes(len(shape))} | direction


def with_lasting_products(arrays: Drawing) -> Drawing:
    """Products of ordinary values soon leave the range, and those of factors near 1 do not."""

    def draw_factors(draw: Draw) -> Arguments:
        arguments = arrays(draw)
        if draw.dtype.is_float and draw.values in ("normal", "offset"):
            exponents = draw.uniform(arguments["x"].shape, -1, 1, FLOAT64)
            arguments["x"] = draw.lay_out(2 ** (exponents / max(exponents.size, 1) ** 0.5))
        return arguments

    return draw_factors


def _adapt_axes(arguments: Arguments) -> None:
    adapt_reduction(arguments)
    arguments.setdefault("axis", tuple(range(arguments["x"].ndim)))


def _adapt(arguments: Arguments) -> None:
    _adapt_axes(arguments)
    arguments["dtype"] = from_numpy(arguments["x"].dtype)


def _adapt_gradient(arguments: Arguments) -> None:
    """The axes, if they are an input, come before grad, and get a "gradient" of ones."""
    grad = arguments.pop("grad")
    if "last" in arguments:
        arguments["axis"], grad = grad, arguments.pop("last")
        arguments["placeholder"] = np.ones(arguments["axis"].shape, arguments["axis"].dtype.name)
    _adapt_axes(arguments)
    arguments["grad"] = grad


RUNNING = Libnd4j(inputs="x axis?", i_args="exclusive reverse axis*", adapt=_adapt)
RUNNING_GRADIENT = RUNNING._replace(inputs="x grad last?", adapt=_adapt_gradient, dtypes_of="x")


def sum_along(lane: list[Index], x: Tensor, z: Tensor, exclusive: bool) -> None:
    sums = [0, *running_totals(x[i] for i in lane)]
    for count, i in enumerate(lane, start=0 if exclusive else 1):
        z[i] = sums[count]


@op(running, array_and_direction, ALL, RUNNING)
def cumsum(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    dtype: DType | None = None,
) -> None:
    """z[i] = x[0] + ... + x[i] along `axis`; with no axis, along the flattened array.

    `exclusive` leaves out x[i], and `reverse` sums from the far end. Integer sums are 64-bit.
    Rounding errors do not build up along the axis, as they do in a plain running sum.

    NumPy: `np.cumsum(x, axis)`
    PyTorch: `torch.cumsum(x, axis)` if `axis is not None`

    >>> nf.cumsum([[1, 2, 3], [4, 5, 6]], axis=1)
    array([[ 1,  3,  6],
           [ 4,  9, 15]])
    >>> nf.cumsum([1, 2, 3], exclusive=True, reverse=True)
    array([5, 3, 0])
    """
    for lane in lanes(x.shape, axis):
        sum_along(lane[::-1] if reverse else lane, x, z.reshaped(x.shape), exclusive)


@op(running_gradient, with_grad(cumsum), FLOATS, RUNNING_GRADIENT)
def cumsum_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    axis: Axes = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
) -> None:
    """Gradient of the running sum: grad_x = the running sum of grad, in the other direction

    Where the axes are an input, `execute` also returns a placeholder of ones for their gradient.

    >>> nf.cumsum_bp(np.zeros(3), [1.0, 10.0, 100.0])
    array([111., 110., 100.])
    """
    for lane in lanes(x.shape, axis):
        sum_along(lane if reverse else lane[::-1], grad.reshaped(x.shape), grad_x, exclusive)


def multiply_along(lane: list[Index], x: Tensor, z: Tensor, exclusive: bool) -> None:
    so_far = 1
    for i in lane:
        before, so_far = so_far, product((so_far, x[i]))
        z[i] = before if exclusive else so_far


def scaled(factor: Number, slope: Number) -> Number:
    """Nothing passes through a zero factor, not even a slope that has overflowed."""
    return where(factor == 0, 0, factor * slope)


@op(running, with_lasting_products(array_and_direction), ALL, RUNNING)
def cumprod(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
    dtype: DType | None = None,
) -> None:
    """z[i] = x[0] * ... * x[i] along `axis`; with no axis, along the flattened array.

    `exclusive` leaves out x[i], and `reverse` multiplies from the far end. Integer products are
    64-bit. Floats are multiplied in order, so nothing overflows unless a result does.

    NumPy: `np.cumprod(x, axis)`
    PyTorch: `torch.cumprod(x, axis)` if `axis is not None`
    TensorFlow: `tf.math.cumprod(x, axis, exclusive, reverse)` if `type(axis) is int`

    >>> nf.cumprod([[1, 2, 3], [4, 5, 6]], axis=1)
    array([[  1,   2,   6],
           [  4,  20, 120]])
    >>> nf.cumprod([2, 3, 4], exclusive=True, reverse=True)
    array([12,  4,  1])
    """
    for lane in lanes(x.shape, axis):
        multiply_along(lane[::-1] if reverse else lane, x, z.reshaped(x.shape), exclusive)


@op(running_gradient, with_lasting_products(with_grad(cumsum)), FLOATS, RUNNING_GRADIENT)
def cumprod_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    axis: Axes = None,
    *,
    exclusive: bool = False,
    reverse: bool = False,
) -> None:
    """Gradient of the running product: grad_x[i] = x[0] * ... * x[i - 1] * slope[i]

    slope[i] = grad[i] + x[i + 1] * slope[i + 1] is the gradient by the product up to x[i]. Nothing
    is divided, so zeros in x are no special case; libnd4j divides each term by its own x, which is
    not the gradient. Where the axes are an input, `execute` also returns a placeholder of ones.

    >>> nf.cumprod_bp([3.0, 0.0, 5.0], [1.0, 1.0, 1.0])
    array([ 1., 18.,  0.])
    """
    grad, before = grad.reshaped(x.shape), Tensor(x.shape, x.dtype)
    for lane in lanes(x.shape, axis):
        multiply_along(lane[::-1] if reverse else lane, x, before, exclusive=True)
        from_later = 0
        for i in lane if reverse else lane[::-1]:
            slope = from_later if exclusive else from_later + grad[i]
            grad_x[i] = scaled(before[i], slope)
            from_later = scaled(x[i], slope) + grad[i] if exclusive else scaled(x[i], slope)

"""The leaky relu whose slopes are learnt."""

import math

from ndforge.reference.activation.rectifiers import lrelu_gradient, lrelu_of
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import copies, indices, source
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_ints
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    require_broadcast,
    require_shape,
    settle_axes,
)
from ndforge.reference.core.scalar import total, where
from ndforge.reference.core.tensor import Tensor


def slopes_shape(x: Shape, alpha: Shape, shared_axes: Ints | None) -> Shape:
    """The shape that alpha is read in."""
    if shared_axes is None:
        return alpha
    return tuple(1 if axis in (0, *shared_axes) else size for axis, size in enumerate(x))


def with_slopes(x: Operand, alpha: Operand, shared_axes: Ints | None) -> Outcome:
    if shared_axes is None:
        require_broadcast("alpha", alpha, x.shape)
    else:
        shared_axes = settle_axes(shared_axes, x.ndim)
        shape = slopes_shape(x.shape, alpha.shape, shared_axes)
        if alpha.size != math.prod(shape):
            raise ValueError(f"alpha has shape {alpha.shape}; expected as many elements as {shape}")
    dtype = float_type(x, alpha)
    return Outcome([(x.shape, dtype)], dtype, {"shared_axes": shared_axes})


def two_gradients(x: Operand, alpha: Operand, grad: Operand, shared_axes: Ints | None) -> Outcome:
    require_shape("grad", grad, x.shape)
    settled = with_slopes(x, alpha, shared_axes).settled
    dtype = float_type(x, alpha, grad)
    return Outcome([(x.shape, dtype), (alpha.shape, dtype)], dtype, settled)


def array_and_slopes(draw: Draw) -> Arguments:
    shape = draw.shape()
    if draw.chance(0.7):
        return {"x": draw.array(shape), "alpha": draw.array(draw.broadcastable(shape))}
    shared = tuple(axis for axis in range(1, len(shape)) if draw.chance())
    slopes = slopes_shape(shape, (), shared)
    alpha = draw.array(draw.choice(slopes[1:], slopes[::-1], (math.prod(slopes),)))
    return {"x": draw.array(shape), "alpha": alpha, "shared_axes": shared}


def _adapt(arguments: Arguments) -> None:
    """Axes may repeat. The last is 0, the one before it -1, and so on."""
    given, last = read_ints(arguments.get("shared_axes", ())), arguments["x"].ndim - 1
    if last < 1:
        raise ValueError(f"x has shape {arguments['x'].shape}; expected at least two axes")
    if not all(-last < axis <= last for axis in given):
        raise ValueError(f"shared_axes is {given}; expected numbers from {1 - last} to {last}")
    arguments["shared_axes"] = sorted({axis if axis > 0 else axis + last for axis in given})


SHARING = Libnd4j(i_args="shared_axes*", adapt=_adapt, dtypes_of="x alpha")


@op(with_slopes, array_and_slopes, FLOATS, SHARING)
def prelu(z: Tensor, /, x: Tensor, alpha: Tensor, shared_axes: Ints | None = None) -> None:
    """The parametric relu: z = alpha * x where x < 0, and x elsewhere

    alpha is broadcast to the shape of x. With `shared_axes` it may instead have any shape, and
    holds, in C order, one slope for each position along the axes that are neither shared nor 0.
    `execute` always reads it so, and numbers the last axis 0, the one before it -1, and so on.

    NumPy: `np.where(x < 0, alpha * x, x)`
    PyTorch: `torch.where(x < 0, alpha * x, x)`. `F.prelu` has its slopes along axis 1.

    >>> nf.prelu([[-4.0, -4.0], [3.0, -8.0]], [0.5, 0.25])
    array([[-2., -1.],
           [ 3., -2.]])
    """
    alpha = alpha.reshaped(slopes_shape(x.shape, alpha.shape, shared_axes))
    for i in indices(x.shape):
        z[i] = lrelu_of(x[i], alpha[source(i, alpha.shape)])


@op(two_gradients, with_grad(prelu), FLOATS, SHARING)
def prelu_bp(
    grad_x: Tensor,
    grad_alpha: Tensor,
    /,
    x: Tensor,
    alpha: Tensor,
    grad: Tensor,
    shared_axes: Ints | None = None,
) -> None:
    """Gradients of prelu: grad_x as for lrelu, and grad_alpha = sum(grad * x) where x < 0

    Each slope's sum is over the elements that share it.

    >>> nf.prelu_bp([[-4.0, -4.0], [3.0, -8.0]], [0.5, 0.25], np.ones((2, 2)))[1]
    array([ -4., -12.])
    """
    shape = slopes_shape(x.shape, alpha.shape, shared_axes)
    for k, slope in enumerate(indices(shape)):
        sharers = list(copies(slope, shape, x.shape))
        for i in sharers:
            grad_x[i] = lrelu_gradient(x[i], alpha.flat[k], grad[i])
        grad_alpha.flat[k] = total(where(x[i] < 0, grad[i] * x[i], 0) for i in sharers)

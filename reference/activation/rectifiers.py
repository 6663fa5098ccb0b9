"""Relatives of relu that are made of straight lines.

Each `_gradient` function gives `grad` times the slope, and so the slope itself by default.
"""

from ndforge.reference.activation._shared import GRADIENT
from ndforge.reference.activation.pointwise import (
    array_and_cutoff,
    cutoff_in_dtype_of_x,
    floored,
    relu_gradient,
)
from ndforge.reference.activation.softmax import scores
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS, NUMBERS
from ndforge.reference.core.indexing import indices, lanes, replaced
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome, floating, gradient_of, settle_axis
from ndforge.reference.core.scalar import maximum, minimum, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise._shared import gradient, one_array, real_function


def array_and_alpha(draw: Draw) -> Arguments:
    return one_array(draw) | {"alpha": draw.choice(0.01, 1.0, 0.2, 3, -0.5)}


def array_and_threshold(draw: Draw) -> Arguments:
    return one_array(draw) | {"threshold": draw.choice(0.0, 1, 0.3, -2.0)}


def _doubled(shape: Shape, axis: int) -> Shape:
    axis = settle_axis(axis, len(shape))
    return replaced(shape, axis, 2 * shape[axis])


def both_signs(x: Operand, axis: int) -> Outcome:
    dtype = floating(x.dtype)
    return Outcome([(_doubled(x.shape, axis), dtype)], dtype, {"axis": axis % x.ndim})


def both_signs_gradient(x: Operand, grad: Operand, axis: int) -> Outcome:
    return gradient_of(x, grad, _doubled(x.shape, axis), axis=axis % x.ndim)


def lrelu_of(x: Number, alpha: Number) -> Number:
    return where(x < 0, alpha * x, x)


def lrelu_gradient(x: Number, alpha: Number, grad: Number = 1) -> Number:
    return where(x < 0, alpha * grad, grad)


def thresholdedrelu_of(x: Number, threshold: Number) -> Number:
    return where(x <= threshold, 0, x)


@op(floored, array_and_cutoff, NUMBERS, Libnd4j(t_args="cutoff?", adapt=cutoff_in_dtype_of_x))
def relu6(z: Tensor, /, x: Tensor, cutoff: Scalar = 0) -> None:
    """z = min(max(x, cutoff), 6). NaN stays NaN.

    NumPy: `np.clip(x, cutoff, 6)`
    PyTorch: `torch.clamp(x, cutoff, 6)`. `F.relu6` has no cutoff.

    >>> nf.relu6([-1.0, 2.0, 9.0])
    array([0., 2., 6.])
    """
    for i in indices(x.shape):
        z[i] = minimum(maximum(x[i], cutoff), 6)


@op(gradient, with_grad(relu6), FLOATS, GRADIENT)
def relu6_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, cutoff: Scalar = 0) -> None:
    """Gradient of relu6 at its input x: grad_x = grad where cutoff < x < 6, and 0 elsewhere.

    PyTorch: autograd. At either end `clamp` passes grad on, and `F.relu6` gives 0 too.

    >>> nf.relu6_bp([0.0, 2.0, 6.0], [5.0, 6.0, 7.0])
    array([0., 6., 0.])
    """
    for i in indices(x.shape):
        grad_x[i] = where(x[i] < 6, relu_gradient(x[i], cutoff, grad[i]), 0)


@op(real_function, array_and_alpha, FLOATS, Libnd4j(t_args="alpha?"))
def lrelu(z: Tensor, /, x: Tensor, alpha: Scalar = 0.01) -> None:
    """The leaky relu: z = alpha * x where x < 0, and x elsewhere

    NumPy: `np.where(x < 0, alpha * x, x)`
    PyTorch: `F.leaky_relu(x, alpha)`

    >>> nf.lrelu([-2.0, 3.0], 0.25)
    array([-0.5,  3. ])
    """
    for i in indices(x.shape):
        z[i] = lrelu_of(x[i], alpha)


@op(gradient, with_grad(lrelu), FLOATS, GRADIENT._replace(t_args="alpha?"))
def lrelu_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, alpha: Scalar = 0.01) -> None:
    """Gradient of lrelu at its input x: grad_x = alpha * grad where x < 0, and grad elsewhere

    PyTorch: autograd. Its slope at 0 is alpha.

    >>> nf.lrelu_bp([-2.0, 0.0, 3.0], [8.0, 8.0, 8.0], 0.25)
    array([2., 8., 8.])
    """
    for i in indices(x.shape):
        grad_x[i] = lrelu_gradient(x[i], alpha, grad[i])


@op(real_function, array_and_threshold, FLOATS, Libnd4j(t_args="threshold?"))
def thresholdedrelu(z: Tensor, /, x: Tensor, threshold: Scalar = 0.0) -> None:
    """z = 0 where x <= threshold, and x elsewhere

    NaN stays NaN here, and becomes 0 in libnd4j.

    NumPy: `np.where(x <= threshold, 0, x)`
    PyTorch: `F.threshold(x, threshold, 0)`

    >>> nf.thresholdedrelu([0.5, 1.0, 1.5], 1.0)
    array([0. , 0. , 1.5])
    """
    for i in indices(x.shape):
        z[i] = thresholdedrelu_of(x[i], threshold)


@op(gradient, with_grad(thresholdedrelu), FLOATS, GRADIENT._replace(t_args="threshold?"))
def thresholdedrelu_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, threshold: Scalar = 0.0) -> None:
    """Gradient of thresholdedrelu: grad_x = grad where x > threshold, and 0 elsewhere

    >>> nf.thresholdedrelu_bp([0.5, 1.0, 1.5], [5.0, 6.0, 7.0], 1.0)
    array([0., 0., 7.])
    """
    for i in indices(x.shape):
        grad_x[i] = relu_gradient(x[i], threshold, grad[i])


@op(both_signs, scores, FLOATS)
def crelu(z: Tensor, /, x: Tensor, axis: int = -1) -> None:
    """The concatenated relu: z is max(x, 0) followed by max(-x, 0) along `axis`, which doubles

    NumPy: `np.maximum(np.concatenate([x, -x], axis), 0)`
    PyTorch: `torch.cat([x, -x], axis).relu()`

    >>> nf.crelu([1.0, -2.0])
    array([1., 0., 0., 2.])
    """
    for lane, doubled in zip(lanes(x.shape, axis), lanes(z.shape, axis), strict=True):
        for k, i in enumerate(lane):
            z[doubled[k]] = maximum(x[i], 0)
            z[doubled[len(lane) + k]] = maximum(-x[i], 0)


@op(both_signs_gradient, with_grad(crelu), FLOATS, Libnd4j(dtypes_of="x"))
def crelu_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: int = -1) -> None:
    """Gradient of crelu: the first half of grad where x > 0, and minus the second where x < 0

    >>> nf.crelu_bp([1.0, -2.0], [5.0, 6.0, 7.0, 8.0])
    array([ 5., -8.])
    """
    for lane, doubled in zip(lanes(x.shape, axis), lanes(grad.shape, axis), strict=True):
        for k, i in enumerate(lane):
            first, second = grad[doubled[k]], grad[doubled[len(lane) + k]]
            grad_x[i] = where(x[i] > 0, first, where(x[i] < 0, -second, 0))

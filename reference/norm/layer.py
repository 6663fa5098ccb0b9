"""Lanes brought to a mean of 0 and a variance of 1, and then given a gain and a bias."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import copies, indices, lanes, source
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Axes, Scalar
from ndforge.reference.core.scalar import quotient, sqrt, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.norm._layer_arguments import (
    LAYER,
    LAYER_BP,
    STANDARDIZE,
    STANDARDIZE_BP,
    array_and_epsilon,
    array_gain_and_bias,
    layer,
    layer_gradients,
)
from ndforge.reference.norm._shared import epsilon_is_not_negative, gradient_over_lanes, over_lanes
from ndforge.reference.reduce.spread import variance_of
from ndforge.reference.reduce.totals import mean_of


def inverse_spread(x: Tensor, lane: list[Index], epsilon: Number) -> Number:
    """1 / sqrt(variance + epsilon), or 0 if there is nothing to divide by."""
    spread = sqrt(variance_of(x, lane) + epsilon)
    return where(spread == 0, 0, 1 / spread)


def aligned(array: Tensor, x: Tensor, channel_axis: int | None) -> Tensor:
    """A gain or a bias, in a shape that broadcasts to that of x."""
    if channel_axis is None:
        return array
    return array.reshaped(array.shape + (1,) * (x.ndim - 1 - channel_axis))


@op(
    over_lanes,
    array_and_epsilon,
    FLOATS,
    STANDARDIZE,
    check=epsilon_is_not_negative,
    full_range=True,
)
def standardize(z: Tensor, /, x: Tensor, axis: Axes = (-1,), epsilon: Scalar = 0.0) -> None:
    """z = (x - mean) / sqrt(variance + epsilon) over `axis`. The variance has divisor n.

    A constant lane gives zeros, even with no epsilon. A lane that holds NaN or inf is NaN
    throughout. libnd4j gets its zeros by adding 1e-12 to the standard deviation and replacing NaN
    with 0, so it shrinks tiny data and hides NaN; `execute` does neither.

    NumPy: `(x - np.mean(x, axis, keepdims=True))
        / np.sqrt(np.var(x, axis, keepdims=True) + epsilon)` if `epsilon > 0`
    PyTorch: `F.layer_norm(x, x.shape[-1:], eps=epsilon)` if `epsilon > 1e-6`

    >>> nf.standardize([[1.0, 5.0], [3.0, 3.0]])
    array([[-1.,  1.],
           [ 0.,  0.]])
    """
    for lane in lanes(x.shape, axis):
        mean, factor = mean_of(x, lane), inverse_spread(x, lane, epsilon)
        for i in lane:
            z[i] = (x[i] - mean) * factor


@op(
    gradient_over_lanes,
    with_grad(standardize),
    FLOATS,
    STANDARDIZE_BP,
    check=epsilon_is_not_negative,
)
def standardize_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = (-1,), epsilon: Scalar = 0.0
) -> None:
    """Gradient of z = standardize(x):
    grad_x = (grad - mean(grad) - z * mean(grad * z)) / sqrt(variance + epsilon)

    Shifting or stretching a lane leaves z as it is, so those two parts of grad are lost.
    With no epsilon, a constant lane has no derivative and gets zeros.

    >>> nf.standardize_bp([-1.0, -1.0, 1.0, 1.0], [4.0, 0.0, 1.0, 1.0])
    array([ 2., -2.,  0.,  0.])
    """
    z = Tensor(x.shape, x.dtype)
    standardize.loops(z, x, axis, epsilon)
    for lane in lanes(x.shape, axis):
        shift = mean_of(grad, lane)
        stretch = quotient(total(grad[i] * z[i] for i in lane), len(lane))
        factor = inverse_spread(x, lane, epsilon)
        for i in lane:
            grad_x[i] = (grad[i] - shift - z[i] * stretch) * factor


@op(layer, array_gain_and_bias, FLOATS, LAYER, check=epsilon_is_not_negative)
def layer_norm(
    z: Tensor,
    /,
    x: Tensor,
    gain: Tensor | None = None,
    bias: Tensor | None = None,
    axis: Axes = (-1,),
    epsilon: Scalar = 1e-5,
    *,
    channel_axis: int | None = None,
) -> None:
    """z = standardize(x, axis, epsilon) * gain + bias

    gain and bias are broadcast to the shape of x. With a `channel_axis`, they are vectors along it.
    In `execute` that is axis 1, or the last if nchw is false, and epsilon is 0.

    NumPy: `(x - np.mean(x, axis, keepdims=True))
        / np.sqrt(np.var(x, axis, keepdims=True) + epsilon) * gain + bias`
        if `epsilon > 0 and gain is not None and bias is not None`
    PyTorch: `F.layer_norm(x, x.shape[-1:], gain, bias, epsilon)`
        if `epsilon > 1e-6 and np.shape(gain) == np.shape(bias) == x.shape[-1:]`

    >>> nf.layer_norm([1.0, 5.0], gain=[2.0, 3.0], bias=[10.0, 10.0], epsilon=0)
    array([ 8., 13.])
    """
    standardize.loops(z, x, axis, epsilon)
    gain, bias = (given and aligned(given, x, channel_axis) for given in (gain, bias))
    for i in indices(x.shape):
        if gain:
            z[i] = z[i] * gain[source(i, gain.shape)]
        if bias:
            z[i] = z[i] + bias[source(i, bias.shape)]


@op(layer_gradients, with_grad(layer_norm), FLOATS, LAYER_BP, check=epsilon_is_not_negative)
def layer_norm_bp(
    grad_x: Tensor,
    grad_gain: Tensor,
    grad_bias: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    gain: Tensor | None = None,
    bias: Tensor | None = None,
    axis: Axes = (-1,),
    epsilon: Scalar = 1e-5,
    *,
    channel_axis: int | None = None,
) -> None:
    """Gradients of layer_norm: grad_x = standardize_bp(x, grad * gain),
    grad_gain = sum(grad * standardize(x)) and grad_bias = sum(grad)

    Each sum is over the elements that share the gain or the bias. One that is not given has no
    gradient among the results.

    >>> nf.layer_norm_bp([1.0, 5.0], [3.0, 4.0], gain=[1.0, 1.0], bias=[0.0, 0.0], epsilon=0)
    (array([0., 0.]), array([-3.,  4.]), array([3., 4.]))
    """
    standard, grad_standard = Tensor(x.shape, x.dtype), Tensor(x.shape, x.dtype, grad.flat)
    standardize.loops(standard, x, axis, epsilon)
    if gain:
        shape = aligned(gain, x, channel_axis).shape
        for k, at in enumerate(indices(shape)):
            sharers = list(copies(at, shape, x.shape))
            grad_gain.flat[k] = total(grad[i] * standard[i] for i in sharers)
            for i in sharers:
                grad_standard[i] = grad[i] * gain.flat[k]
    if bias:
        shape = aligned(bias, x, channel_axis).shape
        for k, at in enumerate(indices(shape)):
            grad_bias.flat[k] = total(grad[i] for i in copies(at, shape, x.shape))
    standardize_bp.loops(grad_x, x, grad_standard, axis, epsilon)

"""Each channel normalised by a mean and a variance that hold for the whole batch."""

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Ints, Scalar
from ndforge.reference.core.rules import other_axes
from ndforge.reference.core.scalar import quotient, sqrt, total
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.norm._batch_arguments import (
    BATCH,
    BATCH_BP,
    FUSED,
    batch,
    batch_and_statistics,
    batch_gradients,
    batch_scale_and_offset,
    fused,
)
from ndforge.reference.norm._shared import epsilon_is_not_negative
from ndforge.reference.norm.layer import layer_norm
from ndforge.reference.reduce.spread import variance_of
from ndforge.reference.reduce.totals import mean_of


@op(batch, batch_and_statistics, FLOATS, BATCH, check=epsilon_is_not_negative)
def batchnorm(
    z: Tensor,
    /,
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    gamma: Tensor | None = None,
    beta: Tensor | None = None,
    axis: Ints = (-1,),
    epsilon: Scalar = 1e-5,
) -> None:
    """z = (x - mean) * gamma / sqrt(variance + epsilon) + beta

    `axis` is the axis of the channels, or several. The other arrays have one value for each
    channel: the shape of x along `axis`, with or without a size of 1 for each other axis.

    NumPy: `(x - mean) * (gamma / np.sqrt(variance + epsilon)) + beta`
        if `gamma is not None and beta is not None`
    PyTorch: `(x - mean) * (gamma / torch.sqrt(variance + epsilon)) + beta`
        if `gamma is not None and beta is not None`. `F.batch_norm` has its channels on axis 1.

    >>> nf.batchnorm([[3.0, 10.0]], mean=[1.0, 0.0], variance=[4.0, 25.0], epsilon=0)
    array([[1., 2.]])
    """
    for c, channel in enumerate(lanes(x.shape, other_axes(x.ndim, axis))):
        factor = (gamma.flat[c] if gamma else 1) / sqrt(variance.flat[c] + epsilon)
        for i in channel:
            z[i] = (x[i] - mean.flat[c]) * factor + (beta.flat[c] if beta else 0)


def batch_and_grad(draw: Draw) -> Arguments:
    return with_grad(batchnorm)(draw) | {"training": draw.chance()}


@op(batch_gradients, batch_and_grad, FLOATS, BATCH_BP, check=epsilon_is_not_negative)
def batchnorm_bp(
    grad_x: Tensor,
    grad_mean: Tensor,
    grad_variance: Tensor,
    grad_gamma: Tensor,
    grad_beta: Tensor,
    /,
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    grad: Tensor,
    gamma: Tensor | None = None,
    beta: Tensor | None = None,
    axis: Ints = (-1,),
    epsilon: Scalar = 1e-5,
    *,
    training: bool = False,
) -> None:
    """Gradients of batchnorm by x, the mean, the variance, and gamma and beta where they are given

    With `training`, the mean and the variance are taken to be those of x itself. Their gradients
    then flow on into grad_x, and are returned as 0. `execute` always sets it.

    >>> x, grad = [[-1.0], [-1.0], [1.0], [1.0]], [[4.0], [0.0], [1.0], [1.0]]
    >>> nf.batchnorm_bp(x, [0.0], [1.0], grad, epsilon=0)[1:]
    (array([-6.]), array([1.]))
    >>> nf.batchnorm_bp(x, [0.0], [1.0], grad, epsilon=0, training=True)[0].ravel()
    array([ 2., -2.,  0.,  0.])
    """
    for c, channel in enumerate(lanes(x.shape, other_axes(x.ndim, axis))):
        padded, n = variance.flat[c] + epsilon, len(channel)
        factor = (gamma.flat[c] if gamma else 1) / sqrt(padded)
        gap = {i: x[i] - mean.flat[c] for i in channel}
        summed, along = total(grad[i] for i in channel), total(grad[i] * gap[i] for i in channel)
        by_mean, by_variance = -factor * summed, -factor * (along / padded) / 2
        mean_gap = quotient(total(gap.values()), n)
        for i in channel:
            grad_x[i] = factor * grad[i]
            if training:  # x[i] moves the mean by 1 / n, and the variance by 2 * its deviation / n
                grad_x[i] = grad_x[i] + by_mean / n + by_variance / n * 2 * (gap[i] - mean_gap)
        grad_mean.flat[c], grad_variance.flat[c] = (0, 0) if training else (by_mean, by_variance)
        if gamma:
            grad_gamma.flat[c] = along / sqrt(padded)
        if beta:
            grad_beta.flat[c] = summed


@op(fused, batch_scale_and_offset, FLOATS, FUSED, check=epsilon_is_not_negative)
def fused_batch_norm(
    z: Tensor,
    batch_mean: Tensor,
    batch_variance: Tensor,
    /,
    x: Tensor,
    scale: Tensor,
    offset: Tensor,
    mean: Tensor | None = None,
    variance: Tensor | None = None,
    axis: int = -1,
    epsilon: Scalar = 0.001,
) -> None:
    """z = (x - mean) * scale / sqrt(variance + epsilon) + offset, for the channels along `axis`

    Without a mean and a variance, as in training, it uses and returns those of the batch. z uses
    the divisor n, and batch_variance has n - 1, or 1 for one element. With them, it is `batchnorm`,
    and the other two results are 0.

    `execute` takes only four axes, and raises epsilon to at least 1.001e-5.

    NumPy: `((x - (m := np.mean(x, a := tuple(range(x.ndim - 1)))))
        * (scale / np.sqrt((v := np.var(x, a)) + epsilon)) + offset,
        m, v * (x.size / (x.size - m.size)))` if `x.size > x.shape[-1]`
    PyTorch: `(F.batch_norm(x.flatten(0, -2), m := 0 * scale, v := 0 * scale, scale, offset, True,
        1.0, epsilon).view(x.shape), m, v)` if `x.size > x.shape[-1]`

    >>> z, mean, variance = nf.fused_batch_norm([[1.0], [5.0]], [3.0], [10.0], epsilon=0)
    >>> z.ravel(), mean, variance
    (array([ 7., 13.]), array([3.]), array([8.]))
    """
    others, is_training = other_axes(x.ndim, (axis,)), mean is None
    if is_training:
        layer_norm.loops(z, x, scale, offset, others, epsilon, channel_axis=axis)
    else:
        batchnorm.loops(z, x, mean, variance, scale, offset, (axis,), epsilon)
    for c, channel in enumerate(lanes(x.shape, others)):
        ddof = 1 if len(channel) > 1 else 0
        batch_mean[c] = mean_of(x, channel) if is_training else 0
        batch_variance[c] = variance_of(x, channel, ddof) if is_training else 0

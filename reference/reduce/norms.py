"""Norms. They are floats, and 0 for an empty lane."""

from ndforge.reference.core.dtypes import FLOATS, DType
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.scalar import largest, maximum, sign, sqrt, total, where
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.reduce._shared import (
    GRADIENT,
    REDUCTION,
    array_and_axes,
    gradient,
    statistic,
)
from ndforge.reference.reduce.extremes import first_position


def norm_of(x: Tensor, lane: list[Index]) -> Number:
    return sqrt(total(x[i] * x[i] for i in lane))


@op(statistic, array_and_axes, FLOATS, REDUCTION)
def reduce_norm1(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = sum(|x|) over `axis`

    NumPy: `np.linalg.vector_norm(x, ord=1, axis=axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x, 1, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_norm1([3.0, -4.0])
    array(7.)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = total(abs(x[i]) for i in lane)


@op(gradient, with_grad(reduce_norm1), FLOATS, GRADIENT)
def reduce_norm1_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the sum of magnitudes: grad_x = grad * sign(x), where the sign of 0 is 0.

    >>> nf.reduce_norm1_bp([3.0, 0.0, -4.0], 2.0)
    array([ 2.,  0., -2.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        for i in lane:
            grad_x[i] = grad.flat[k] * sign(x[i])


@op(statistic, array_and_axes, FLOATS, REDUCTION, full_range=True)
def reduce_norm2(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = sqrt(sum(x^2)) over `axis`. The squares neither overflow nor underflow.

    NumPy: `np.linalg.vector_norm(x, axis=axis, keepdims=keepdims)`. Its squares can overflow and
        underflow.
    PyTorch: `torch.linalg.vector_norm(x, 2, axis, keepdims)` if `axis != ()`. Its squares can
        overflow and underflow.

    >>> nf.reduce_norm2([3e200, 4e200])
    array(5.e+200)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = norm_of(x, lane)


@op(gradient, with_grad(reduce_norm2), FLOATS, GRADIENT, full_range=True)
def reduce_norm2_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the Euclidean norm: grad_x = grad * x / norm

    A lane of zeros has no derivative, and gets zeros.

    >>> nf.reduce_norm2_bp([3e200, 4e200], 1.0)
    array([0.6, 0.8])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        norm = norm_of(x, lane)
        for i in lane:
            grad_x[i] = grad.flat[k] * where(norm == 0, 0, x[i] / norm)


@op(statistic, array_and_axes, FLOATS, REDUCTION)
def reduce_norm_max(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = max(|x|) over `axis`

    NumPy: `np.abs(x).max(axis, keepdims=keepdims)`
    PyTorch: `torch.linalg.vector_norm(x, torch.inf, axis, keepdims)` if `axis != ()`

    >>> nf.reduce_norm_max([3.0, -4.0])
    array(4.)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = maximum(0, largest(abs(x[i]) for i in lane))


@op(gradient, with_grad(reduce_norm_max), FLOATS, GRADIENT)
def reduce_norm_max_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the largest magnitude: the first such x, or the first NaN, gets grad * sign(x).

    PyTorch: autograd. Equal magnitudes share grad evenly.

    >>> nf.reduce_norm_max_bp([3.0, -4.0, 4.0], 2.0)
    array([ 0., -2.,  0.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        magnitudes = [abs(x[i]) for i in lane]
        winner = first_position(magnitudes, largest(magnitudes))
        for at, i in enumerate(lane):
            grad_x[i] = where(winner == at, grad.flat[k] * sign(x[i]), 0)


@op(statistic, array_and_axes, FLOATS, REDUCTION)
def reduce_sqnorm(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = sum(x^2) over `axis`

    NumPy: `np.square(x).sum(axis, keepdims=keepdims)`
    PyTorch: `torch.square(x).sum(axis, keepdims)` if `axis != ()`

    >>> nf.reduce_sqnorm([3.0, -4.0])
    array(25.)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = total(x[i] * x[i] for i in lane)


@op(gradient, with_grad(reduce_sqnorm), FLOATS, GRADIENT)
def reduce_sqnorm_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the sum of squares: grad_x = 2 * x * grad

    >>> nf.reduce_sqnorm_bp([3.0, -4.0], 1.0)
    array([ 6., -8.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        for i in lane:
            grad_x[i] = x[i] * grad.flat[k] * 2

"""Sums, means and products, and their gradients.

`axis` is one axis, several, or None for all. Integer sums and products are 64-bit and wrap; integer
means are float64. With `dtype=`, x is cast to it first.
"""

from ndforge.reference.core.dtypes import ALL, FLOATS, DType
from ndforge.reference.core.indexing import lanes
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.parameters import Axes
from ndforge.reference.core.scalar import product, quotient, total
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.reduce._shared import (
    GRADIENT,
    LINEAR_GRADIENT,
    REDUCTION,
    REDUCTION_IN_DTYPE,
    accumulation,
    array_and_axes,
    gradient,
    statistic,
)


def mean_of(x: Tensor, lane: list[Index]) -> Number:
    return quotient(total(x[i] for i in lane), len(lane))


def multiply_by_others(grad_x: Tensor, x: Tensor, lane: list[Index], grad: Number) -> None:
    """grad times the elements before each one, and then those after it. Nothing is divided out."""
    before, after = grad, 1
    for i in lane:
        grad_x[i], before = before, before * x[i]
    for i in reversed(lane):
        grad_x[i], after = grad_x[i] * after, after * x[i]


@op(accumulation, array_and_axes, ALL, REDUCTION_IN_DTYPE)
def reduce_sum(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = sum(x) over `axis`

    NumPy: `np.sum(x, axis, keepdims=keepdims)`
    PyTorch: `torch.sum(x, axis, keepdims)` if `axis != ()`. Given no axes, it sums over them all.

    >>> nf.reduce_sum([[1, 2, 3], [4, 5, 6]], axis=1)
    array([ 6, 15])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = total(x[i] for i in lane)


@op(gradient, with_grad(reduce_sum), FLOATS, LINEAR_GRADIENT)
def reduce_sum_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the sum: grad_x = grad, repeated over `axis`

    >>> nf.reduce_sum_bp(np.zeros((2, 3)), [1.0, 2.0], axis=1)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        for i in lane:
            grad_x[i] = grad.flat[k]


@op(statistic, array_and_axes, ALL, REDUCTION, full_range=True)
def reduce_mean(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = sum(x) / n over `axis`, or NaN where n is 0.

    NumPy: `np.mean(x, axis, keepdims=keepdims)`
    PyTorch: `torch.mean(x, axis, keepdims)` if `axis != ()`. It refuses integers.

    >>> nf.reduce_mean([[1, 2], [4, 8]], axis=0)
    array([2.5, 5. ])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = mean_of(x, lane)


@op(gradient, with_grad(reduce_mean), FLOATS, LINEAR_GRADIENT)
def reduce_mean_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the mean: grad_x = grad / n

    >>> nf.reduce_mean_bp(np.zeros(4), 2.0)
    array([0.5, 0.5, 0.5, 0.5])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        for i in lane:
            grad_x[i] = grad.flat[k] / len(lane)


@op(accumulation, array_and_axes, ALL, REDUCTION_IN_DTYPE, full_range=True)
def reduce_prod(
    z: Tensor,
    /,
    x: Tensor,
    axis: Axes = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> None:
    """z = the product of x over `axis`. No partial product overflows or underflows.

    NumPy: `np.prod(x, axis, keepdims=keepdims)`. Its partial products can overflow.
    PyTorch: `torch.prod(x, axis, keepdims)`. It takes one axis.

    >>> nf.reduce_prod([2.0**900, 2.0**900, 2.0**-900, 2.0**-900, 3.0])
    array(3.)
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        z.flat[k] = product(x[i] for i in lane)


@op(gradient, with_grad(reduce_prod), FLOATS, GRADIENT, full_range=True)
def reduce_prod_bp(
    grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None, keepdims: bool = False
) -> None:
    """Gradient of the product: grad_x = grad * the product of the other elements

    libnd4j divides the whole product by x, which gives NaN at a zero.

    >>> nf.reduce_prod_bp([3.0, 0.0, 5.0], 1.0)
    array([ 0., 15.,  0.])
    """
    for k, lane in enumerate(lanes(x.shape, axis)):
        multiply_by_others(grad_x, x, lane, grad.flat[k])

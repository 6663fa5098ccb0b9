"""Gradients of the sorted segment ops. They need only that each id names a row of grad."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.scalar import largest, smallest
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._segment_rules import (
    SORTED_BP,
    SORTED_TIES,
    ids_in_grad,
    rows_and_grad,
    rows_grad_and_ties,
    sorted_gradient,
)
from ndforge.reference.index._segments import Ties, give_to_extremes, members
from ndforge.reference.reduce.totals import multiply_by_others


@op(sorted_gradient, rows_and_grad, FLOATS, SORTED_BP, check=ids_in_grad)
def segment_sum_bp(grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor) -> None:
    """Gradient of the segments' sums: grad_x[k] = grad[ids[k]]

    `execute` also returns zeros for the ids, as it does for every segment gradient.

    NumPy: `grad.take(ids, 0)`

    >>> nf.segment_sum_bp(np.zeros(3), [0, 1, 1], [5.0, 8.0])
    array([5., 8., 8.])
    """
    for i, segment in members(x, ids, grad.shape[0]):
        for k in segment:
            grad_x[k] = grad[i]


@op(sorted_gradient, rows_and_grad, FLOATS, SORTED_BP, check=ids_in_grad)
def segment_mean_bp(grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor) -> None:
    """Gradient of the segments' means: grad_x[k] = grad[ids[k]] / n, for a segment of n rows

    NumPy: `(grad.T / np.bincount(ids.ravel().astype(int),
        minlength=len(grad)).clip(1).astype(grad.dtype)).T.take(ids, 0)`

    >>> nf.segment_mean_bp(np.zeros(3), [0, 1, 1], [5.0, 8.0])
    array([5., 4., 4.])
    """
    for i, segment in members(x, ids, grad.shape[0]):
        for k in segment:
            grad_x[k] = grad[i] / len(segment)


@op(sorted_gradient, rows_and_grad, FLOATS, SORTED_BP, check=ids_in_grad)
def segment_prod_bp(grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor) -> None:
    """Gradient of the segments' products: grad times the product of the segment's other rows

    libnd4j divides the whole product by x, which gives NaN at a zero.

    >>> nf.segment_prod_bp([7.0, 0.0, 3.0], [0, 1, 1], [1.0, 2.0])
    array([1., 6., 0.])
    """
    for i, segment in members(x, ids, grad.shape[0]):
        multiply_by_others(grad_x, x, segment, grad[i])


@op(sorted_gradient, rows_grad_and_ties, FLOATS, SORTED_TIES, check=ids_in_grad)
def segment_max_bp(
    grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor, *, ties: Ties = "first"
) -> None:
    """Gradient of the segments' maxima: the first maximum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.segment_max_bp([1.0, 7.0, 7.0], [0, 1, 1], [5.0, 8.0])
    array([5., 8., 0.])
    """
    give_to_extremes(grad_x, x, ids, grad, largest, ties)


@op(sorted_gradient, rows_grad_and_ties, FLOATS, SORTED_TIES, check=ids_in_grad)
def segment_min_bp(
    grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor, *, ties: Ties = "first"
) -> None:
    """Gradient of the segments' minima: the first minimum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal minima share grad evenly.

    >>> nf.segment_min_bp([1.0, 7.0, 7.0], [0, 1, 1], [5.0, 8.0])
    array([5., 8., 0.])
    """
    give_to_extremes(grad_x, x, ids, grad, smallest, ties)

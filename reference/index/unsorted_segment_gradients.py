"""Gradients of the unsorted segment ops."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.scalar import largest, smallest, sqrt
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._segment_rules import (
    UNSORTED_BP,
    UNSORTED_TIES,
    gradient,
    ids_in_grad,
    rows_and_grad,
    rows_grad_and_ties,
)
from ndforge.reference.index._segments import Ties, give_to_extremes, members
from ndforge.reference.reduce.totals import multiply_by_others


@op(gradient, rows_and_grad, FLOATS, UNSORTED_BP, check=ids_in_grad)
def unsorted_segment_sum_bp(
    grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor, num_segments: int | None = None
) -> None:
    """Gradient of the segments' sums: grad_x[k] = grad[ids[k]]

    `execute` also returns zeros for the ids, as it does for every segment gradient.

    NumPy: `grad.take(ids, 0)`

    >>> nf.unsorted_segment_sum_bp(np.zeros(3), [1, 0, 1], [5.0, 8.0])
    array([8., 5., 8.])
    """
    for i, segment in members(x, ids, grad.shape[0]):
        for k in segment:
            grad_x[k] = grad[i]


@op(gradient, rows_and_grad, FLOATS, UNSORTED_BP, check=ids_in_grad)
def unsorted_segment_mean_bp(
    grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor, num_segments: int | None = None
) -> None:
    """Gradient of the segments' means: grad_x[k] = grad[ids[k]] / n, for a segment of n rows

    NumPy: `(grad.T / np.bincount(ids.ravel().astype(int),
        minlength=len(grad)).clip(1).astype(grad.dtype)).T.take(ids, 0)`

    >>> nf.unsorted_segment_mean_bp(np.zeros(3), [1, 0, 1], [5.0, 8.0])
    array([4., 5., 4.])
    """
    for i, segment in members(x, ids, grad.shape[0]):
        for k in segment:
            grad_x[k] = grad[i] / len(segment)


@op(gradient, rows_and_grad, FLOATS, UNSORTED_BP, check=ids_in_grad)
def unsorted_segment_sqrt_n_bp(
    grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor, num_segments: int | None = None
) -> None:
    """Gradient of the scaled sums: grad_x[k] = grad[ids[k]] / sqrt(n), for a segment of n rows

    NumPy: `(grad.T / np.sqrt(np.bincount(ids.ravel().astype(int), minlength=len(grad)).clip(1),
        dtype=grad.dtype)).T.take(ids, 0)`

    >>> nf.unsorted_segment_sqrt_n_bp(np.zeros(5), [1, 0, 1, 1, 1], [5.0, 8.0])
    array([4., 5., 4., 4., 4.])
    """
    for i, segment in members(x, ids, grad.shape[0]):
        for k in segment:
            grad_x[k] = grad[i] / sqrt(len(segment))


@op(gradient, rows_and_grad, FLOATS, UNSORTED_BP, check=ids_in_grad)
def unsorted_segment_prod_bp(
    grad_x: Tensor, /, x: Tensor, ids: Indices, grad: Tensor, num_segments: int | None = None
) -> None:
    """Gradient of the segments' products: grad times the product of the segment's other rows

    libnd4j divides the whole product by x, which gives NaN at a zero.

    >>> nf.unsorted_segment_prod_bp([0.0, 7.0, 3.0], [1, 0, 1], [1.0, 2.0])
    array([6., 1., 0.])
    """
    for i, segment in members(x, ids, grad.shape[0]):
        multiply_by_others(grad_x, x, segment, grad[i])


@op(gradient, rows_grad_and_ties, FLOATS, UNSORTED_TIES, check=ids_in_grad)
def unsorted_segment_max_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    ids: Indices,
    grad: Tensor,
    num_segments: int | None = None,
    *,
    ties: Ties = "first",
) -> None:
    """Gradient of the segments' maxima: the first maximum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal maxima share grad evenly.

    >>> nf.unsorted_segment_max_bp([7.0, 1.0, 7.0], [1, 0, 1], [5.0, 8.0])
    array([8., 5., 0.])
    """
    give_to_extremes(grad_x, x, ids, grad, largest, ties)


@op(gradient, rows_grad_and_ties, FLOATS, UNSORTED_TIES, check=ids_in_grad)
def unsorted_segment_min_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    ids: Indices,
    grad: Tensor,
    num_segments: int | None = None,
    *,
    ties: Ties = "first",
) -> None:
    """Gradient of the segments' minima: the first minimum, or the first NaN, gets all of grad.

    With `ties="all"`, as in libnd4j and `execute`, so does every element that equals it.

    PyTorch: autograd. Equal minima share grad evenly.

    >>> nf.unsorted_segment_min_bp([7.0, 1.0, 7.0], [1, 0, 1], [5.0, 8.0])
    array([8., 5., 0.])
    """
    give_to_extremes(grad_x, x, ids, grad, smallest, ties)
